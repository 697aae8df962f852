//! What a US keyboard has in the place of a key.

/// The usual Cyrillic and Greek layouts, and what a US keyboard has in the same places.
const LAYOUTS: [(&str, &str); 2] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// `base` is kitty's base-layout key. Without it, the usual layout is assumed.
pub(super) fn latin(letter: char, base: Option<char>) -> char {
    let usual = |(own, us): (&str, &str)| us.chars().nth(own.chars().position(|c| c == letter)?);
    if letter.is_ascii() {
        return letter;
    }
    base.or_else(|| LAYOUTS.into_iter().find_map(usual)).unwrap_or(letter)
}

/// The letter of the key with this PC scan code.
pub(crate) fn place_of(scan_code: u8) -> Option<char> {
    let rows = [(16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")];
    rows.into_iter().find_map(|(first, row)| row.chars().nth(scan_code.checked_sub(first)?.into()))
}

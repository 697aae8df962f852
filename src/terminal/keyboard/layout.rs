//! The Latin letter that shares a key with one of another alphabet.

/// The usual Cyrillic and Greek layouts, and what a US keyboard has in the same places.
const LAYOUTS: [(&str, &str); 2] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// `base` is the terminal's own word on it, which kitty gives. Without that, the layout is taken
/// to be the usual one.
pub(super) fn latin(letter: char, base: Option<char>) -> char {
    let usual = |(own, us): (&str, &str)| us.chars().nth(own.chars().position(|c| c == letter)?);
    if letter.is_ascii() {
        return letter;
    }
    base.or_else(|| LAYOUTS.into_iter().find_map(usual)).unwrap_or(letter)
}

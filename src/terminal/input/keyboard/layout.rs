//! The Latin letter that shares a key with one of another alphabet.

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

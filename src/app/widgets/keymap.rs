use crate::terminal::{Key, KeyCode};

/// Keys and what they do. A row with no key is a note.
pub type Help = Vec<(String, String)>;

/// Key bindings, and their line of help.
type Row<A> = (&'static [(&'static str, A)], &'static str);

/// One table that both maps keys and documents them, so that the two cannot drift apart.
///
/// A key is written as it is shown, with `^` for Ctrl, or as a range such as `0-9`. Further names
/// after a space work too, and are not shown. Nor is a row with no text.
pub struct KeyMap<A: 'static>(pub &'static [Row<A>]);

fn name_of(key: Key) -> String {
    match key.code {
        KeyCode::Char(letter) if key.ctrl => format!("^{}", letter.to_ascii_uppercase()),
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        KeyCode::PageUp => "PgUp".into(),
        KeyCode::PageDown => "PgDn".into(),
        KeyCode::BackTab => "BackTab".into(),
        // crossterm has other names for these on macOS.
        KeyCode::Enter => "Enter".into(),
        KeyCode::Delete => "Del".into(),
        KeyCode::Backspace => "Backspace".into(),
        code => code.to_string(),
    }
}

fn first_name(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

impl<A: Copy + PartialEq> KeyMap<A> {
    fn keys(&self) -> impl Iterator<Item = (&'static str, A)> {
        self.0.iter().flat_map(|row| row.0).copied()
    }

    pub fn find(&self, key: Key) -> Option<A> {
        let pressed = name_of(key);
        let is_pressed = |name: &str| match (name.as_bytes(), pressed.as_bytes()) {
            (&[first, b'-', last], [letter]) => (first..=last).contains(letter),
            _ => name == pressed,
        };
        self.keys().find(|(names, _)| names.split(' ').any(is_pressed)).map(|entry| entry.1)
    }

    /// The key that is shown for `action`.
    pub fn key_for(&self, action: A) -> &'static str {
        self.keys().find(|entry| entry.1 == action).map_or("", |entry| first_name(entry.0))
    }

    pub fn help(&self) -> Help {
        let line = |(keys, text): &Row<A>| {
            let names: Vec<_> = keys.iter().map(|entry| first_name(entry.0)).collect();
            let short = names.iter().all(|name| name.chars().count() == 1);
            (names.join(if short { " " } else { ", " }), text.to_string())
        };
        self.0.iter().filter(|row| !row.1.is_empty()).map(line).collect()
    }
}

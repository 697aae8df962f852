use std::time::Duration;

use crossterm::event::KeyCode;

use super::{PressKind, layout};
use crate::terminal::input::KeyEvent;

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// Which key. Letters are in lower case, because Shift and Caps Lock can change mid-hold. With
    /// Ctrl they are Latin, so that shortcuts work on any layout.
    pub code: KeyCode,
    /// The same, but for a letter of another alphabet the Latin one on its key: `ф` is `a`.
    pub latin: KeyCode,
    /// Whether Shift was down, or the letter was a capital.
    pub shift: bool,
    /// Whether Ctrl was down.
    pub ctrl: bool,
    /// Whether the key is known to have been down already. Where holds are not known, repeats come
    /// as ordinary presses.
    pub repeat: bool,
    /// When it arrived, on the clock of [`Keyboard::now`](super::Keyboard::now).
    pub at: Duration,
    pub(crate) kind: PressKind,
    /// What a US keyboard has in its place, if that is known.
    pub(crate) place: Option<char>,
}

impl Key {
    /// A plain press.
    pub const fn new(code: KeyCode, at: Duration) -> Self {
        let (latin, kind) = (code, PressKind::New);
        Self { code, latin, shift: false, ctrl: false, repeat: false, at, kind, place: None }
    }

    pub(crate) fn from_event(
        KeyEvent { code, base, shift, ctrl, .. }: KeyEvent,
        at: Duration,
    ) -> Self {
        let KeyCode::Char(typed) = code else { return Self { shift, ctrl, ..Self::new(code, at) } };
        let letter = typed.to_lowercase().next().unwrap_or(typed);
        let latin = KeyCode::Char(layout::latin(letter, base));
        let code = if ctrl { latin } else { KeyCode::Char(letter) };
        let shift = shift || typed.is_uppercase();
        Self { latin, shift, ctrl, place: base, ..Self::new(code, at) }
    }

    /// A key that went down with AltGr may come up under another name.
    pub(crate) fn is_same_key(self, other: Self) -> bool {
        self.latin == other.latin || (self.place.is_some() && self.place == other.place)
    }
}

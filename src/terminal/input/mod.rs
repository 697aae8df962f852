//! What a terminal sends: keys, the mouse, pastes, and replies to queries. It does no I/O.
//!
//! crossterm's parser is not used on Unix. It drops the base-layout key of kitty's protocol,
//! swallows the keys that follow an unknown reply, and reads an arrow that arrives in two pieces as
//! Esc.

#[cfg(any(windows, test))]
pub(super) mod burst;
pub(super) mod keyboard;
mod mouse;
#[cfg(any(unix, test))]
mod parser;
#[cfg(any(unix, test))]
mod sequence;
#[cfg(test)]
mod tests;

use crossterm::event::{KeyCode, KeyEventKind};
pub use keyboard::{Key, Keyboard};
pub use mouse::{Mouse, MouseAction};
#[cfg(any(unix, test))]
pub(crate) use parser::Parser;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum InputEvent {
    Key(KeyEvent),
    Mouse(Mouse),
    FocusLost,
    Paste(String),
    #[cfg_attr(all(windows, not(test)), allow(dead_code, reason = "Windows is never queried"))]
    Reply(Reply),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows is never queried"))]
pub(crate) enum Reply {
    /// It has processed all output up to a status query.
    Status,
    /// It speaks kitty's keyboard protocol, with releases switched on or not.
    KeyboardFlags { releases: bool },
    /// Its name and version.
    Version(String),
}

/// A key as the terminal reported it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyEvent {
    pub code: KeyCode,
    /// What the same key is on a US keyboard, if that is known.
    pub base: Option<char>,
    pub shift: bool,
    pub ctrl: bool,
    pub kind: KeyEventKind,
}

impl InputEvent {
    /// A key going down with no modifiers.
    pub const fn press(code: KeyCode) -> Self {
        Self::Key(KeyEvent::press(code))
    }
}

impl KeyEvent {
    pub const fn press(code: KeyCode) -> Self {
        Self { code, base: None, shift: false, ctrl: false, kind: KeyEventKind::Press }
    }
}

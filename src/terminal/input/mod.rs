//! What a terminal sends: keys, the mouse, pastes, and answers to our questions.
//!
//! crossterm's reader is not used on Unix. It drops the base-layout key of kitty's protocol, swallows
//! the keys that follow an answer which it does not know, and takes an arrow that arrives in two
//! pieces for Esc.

#[cfg(windows)]
mod console;
#[cfg(any(unix, test))]
mod parser;
#[cfg(any(unix, test))]
mod sequence;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod tty;

#[cfg(windows)]
pub(super) use console::listen;
use crossterm::event::KeyCode;
#[cfg(test)]
pub(crate) use parser::Parser;
#[cfg(unix)]
pub(super) use tty::listen;

use super::Mouse;

/// One thing that the terminal has said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Key(Stroke),
    Mouse(Mouse),
    FocusLost,
    Paste(String),
    #[cfg_attr(all(windows, not(test)), allow(dead_code, reason = "Windows is asked nothing"))]
    Answer(Answer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows is asked nothing"))]
pub(crate) enum Answer {
    /// It has got this far through our output.
    Status,
    /// It speaks kitty's keyboard protocol, with releases switched on or not.
    Keyboard { releases: bool },
    /// What it calls itself.
    Name(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Press,
    Repeat,
    Release,
}

/// A key as the terminal reported it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub code: KeyCode,
    /// What the same key is on a US keyboard, if the terminal says.
    pub base: Option<char>,
    pub shift: bool,
    pub ctrl: bool,
    pub motion: Motion,
}

impl Stroke {
    pub const fn press(code: KeyCode) -> Self {
        Self { code, base: None, shift: false, ctrl: false, motion: Motion::Press }
    }
}

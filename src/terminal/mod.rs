//! The terminal as a game console: a fixed-timestep game loop, held keys, and cheap frames.
//!
//! Implement [`Game`] and call [`run`]. However the program ends or is suspended, the terminal is
//! left as it was found. A [`Rig`] runs the same loop in a test, with no terminal.

mod driver;
mod game;
mod host;
mod input;
mod output;
mod rig;

pub use crossterm::event::KeyCode;
pub use game::{Exit, Frame, Game, Options, Status};
#[cfg(feature = "app")]
pub(crate) use host::child::{Launcher, run_with_commands};
pub use host::{TerminalError, run};
#[cfg(test)]
pub(crate) use input::Parser;
pub use input::{Key, Keyboard, Mouse, MouseAction};
pub use output::{ColorDepth, Encoder};
pub use rig::Rig;
#[cfg(feature = "app")]
pub(crate) use {
    host::{environment::Detected, environment::Environment, queries, tty::Tty},
    input::keyboard::repeat::{REPEAT_TIMEOUT, RepeatDetector},
    input::keyboard::{PressKind, ReleaseSource, Trust},
    input::{InputEvent, Reply},
};

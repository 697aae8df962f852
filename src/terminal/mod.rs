//! The terminal as a game console: a fixed-step loop, held keys, and frames that cost few bytes.
//!
//! Implement [`Game`] and call [`run`]. However the program ends or is suspended, the terminal is
//! left as it was found. A [`Rig`] runs the same game in a test, with no terminal.

mod clock;
mod color;
#[cfg(unix)]
mod display;
mod encoder;
mod environment;
mod game;
mod inbox;
pub(crate) mod input;
mod jobs;
mod keyboard;
mod link;
mod pen;
mod questions;
mod rig;
mod run;
mod session;
mod survey;
mod watcher;

pub use color::ColorDepth;
pub use crossterm::event::KeyCode;
pub use encoder::Encoder;
pub(crate) use environment::{Environment, Finding, Repertoire};
pub use game::{Exit, Frame, Game, Mouse, MouseAction, Options, Status};
pub use keyboard::{Key, Keyboard};
pub(crate) use keyboard::{Novelty, REPEATS_OVER, Repeats, Witness};
pub use rig::Rig;
pub use run::{TerminalError, run};
pub(crate) use survey::Survey;

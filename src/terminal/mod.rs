//! The terminal as a game console: a fixed-step loop, held keys, and frames that cost few bytes.
//!
//! Implement [`Game`] and call [`run`]. However the program ends or is suspended, the terminal is
//! left as it was found. `examples/platformer.rs` is a whole game on this module.

mod clock;
mod color;
mod encoder;
mod game;
mod inbox;
mod keyboard;
mod link;
mod run;
mod session;

pub use color::ColorDepth;
pub use crossterm::event::KeyCode;
pub use encoder::Encoder;
pub use game::{Exit, Frame, Game, Mouse, MouseAction, Options, Status};
pub use keyboard::{Key, Keyboard};
pub use run::{TerminalError, run};

//! From a ratatui buffer to escape sequences, and how fast to send them. It does no I/O.

mod ansi;
mod color;
mod encoder;
mod groups;
mod pacing;
mod screen;

pub use color::ColorDepth;
pub use encoder::Encoder;
pub(super) use pacing::Pacer;

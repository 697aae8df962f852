//! Small parts that know nothing of the game.

pub mod ansi;
pub mod encoding;
pub mod flood_fill;
pub mod hash;
#[cfg(feature = "app")]
pub mod job;
pub mod text;
pub mod units;

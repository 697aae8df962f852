//! A game and its picture, whoever is steering.

mod level;
mod playback;
mod round;

pub use level::LevelView;
pub use playback::{Playback, View};
pub use round::RoundView;

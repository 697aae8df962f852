//! A game and its picture, whoever is steering.

mod level;
mod round;

pub use level::LevelView;
pub use round::RoundView;

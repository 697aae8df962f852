//! A game and its picture, whoever is steering.

mod glyphs;
mod level;
mod playback;
mod round;

pub use glyphs::{SAMPLE_ROWS, draw_glyph_samples};
pub use level::LevelView;
pub use playback::{Playback, View};
pub use round::RoundView;

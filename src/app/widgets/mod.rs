//! The parts that screens are made of. None of them knows a screen.

mod buttons;
mod fold;
mod keymap;
mod menu;
mod pause;
mod prompt;
mod text;
mod viewport;

pub use buttons::Buttons;
pub use fold::{ascii_for, fold};
pub use keymap::{Help, KeyMap};
pub use menu::Menu;
pub use pause::{Pause, PauseItem};
pub use prompt::Prompt;
pub use text::*;
pub use viewport::Viewport;

//! The parts that screens are made of. None of them knows a screen.

mod ascii;
mod buttons;
mod keymap;
mod menu;
mod pause;
mod prompt;
mod text;
mod viewport;

pub use ascii::{ascii_for, replace_symbols};
pub use buttons::Buttons;
pub use keymap::{Help, KeyMap};
pub use menu::Menu;
pub use pause::{PauseItem, PauseMenu};
pub use prompt::Prompt;
pub use text::*;
pub use viewport::Viewport;

//! The screens: both games, the editor, the playground, and the menus around them.

mod demo;
mod editor;
mod ending;
mod keepsake;
mod levels;
mod play;
mod playground;
mod prizes;
mod replay;
mod results;
mod settings;
mod slice;
mod slice_menu;
#[cfg(test)]
mod tests;
mod timeline;
mod title;
mod tracer;

pub(super) use editor::Editor;
pub(super) use play::Play;
pub(super) use playground::{Playground, SCENES};
pub(super) use replay::Replay;
pub(super) use slice::{Slice, Tosses};
pub(super) use title::Title;

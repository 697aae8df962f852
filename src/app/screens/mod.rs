//! The screens: both games, and the menus around them.

mod demo;
mod ending;
mod keepsake;
mod levels;
mod play;
mod prizes;
mod replay;
mod results;
mod settings;
mod slice;
mod slice_menu;
#[cfg(test)]
mod tests;
mod title;
mod tracer;

pub(super) use play::Play;
pub(super) use replay::Replay;
pub(super) use slice::{Slice, Tosses};
pub(super) use title::Title;

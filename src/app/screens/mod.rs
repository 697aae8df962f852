//! The screens: both games, and the menus around them.

mod daily_menu;
mod demo;
mod ending;
mod levels;
mod play;
mod replay;
mod results;
mod save_run;
mod settings;
mod slice;
mod slice_menu;
#[cfg(test)]
mod tests;
mod title;
mod trace_writer;
mod unlocks;

pub(super) use play::Play;
pub(super) use replay::Replay;
pub(super) use slice::{SeedChoice, Slice};
pub(super) use title::Title;

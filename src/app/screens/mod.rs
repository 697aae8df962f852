//! The screens of the two games, and the menus around them.

mod ending;
mod level_view;
mod levels;
mod play;
mod replay;
mod results;
mod round_view;
mod settings;
mod slice;
mod slice_menu;
mod timeline;
mod title;

pub(super) use level_view::LevelView;
pub(super) use play::Play;
pub(super) use replay::Replay;
pub(super) use slice::Slice;
pub(super) use slice_menu::daily_seed;
pub(super) use title::Title;
#[cfg(test)]
pub(super) use {ending::Ending, levels::Levels, settings::SettingsMenu, slice_menu::SliceMenu};

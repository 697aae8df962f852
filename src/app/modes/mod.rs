//! Game modes: which level comes next, and which results are saved.

mod daily;
mod endless;
mod full_run;
mod mode;
mod odometer;
mod pending;
mod playlist;
mod race;

pub use daily::{Daily, Timing};
pub use endless::Endless;
pub use full_run::FullRun;
pub use mode::{GameMode, NextLevel};
pub use playlist::Playlist;
pub use race::Race;

//! What is played after what, and what is kept of it.

mod course;
mod daily;
mod endless;
mod full_run;
mod order;
mod playlist;

pub use course::{Course, Onward};
pub use daily::Daily;
pub use endless::Endless;
pub use full_run::FullRun;
pub use playlist::Playlist;

//! What is on disk.

mod day;
pub mod files;
mod home;
pub mod library;
mod recorder;
mod recovery;
pub mod save;
pub mod scores;
pub mod settings;
mod target;
mod wardrobe;
pub mod watch;
mod whole;

pub use day::Day;
pub use home::Home;
pub use recorder::Recorder;
pub use recovery::Recovery;
pub use target::{Over, Target};
pub use wardrobe::Wardrobe;

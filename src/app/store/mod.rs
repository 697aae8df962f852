//! What is on disk.

pub mod files;
mod home;
pub mod library;
mod recorder;
mod recovery;
pub mod save;
pub mod settings;
mod target;
pub mod watch;
mod whole;

pub use home::Home;
pub use recorder::Recorder;
pub use recovery::Recovery;
pub use target::{Over, Target};

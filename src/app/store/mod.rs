//! What is on disk.

pub mod files;
mod home;
pub mod library;
mod recorder;
pub mod save;
pub mod settings;
pub mod watch;

pub use home::Home;
pub use recorder::Recorder;

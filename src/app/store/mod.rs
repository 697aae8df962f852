//! What is on disk.

pub mod files;
pub mod library;
pub mod save;
pub mod settings;
pub mod watch;

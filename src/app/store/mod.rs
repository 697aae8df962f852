//! What is on disk.

pub mod archive;
mod atomic_write;
mod day;
mod entry;
pub mod files;
mod fingerprint;
mod home;
pub mod library;
mod manifest;
mod output_file;
pub mod pack;
mod recorder;
mod recovery;
pub mod save;
pub mod scores;
pub mod settings;
mod source;
mod subject;
mod text_file;
mod totals;
mod unlocks;
pub mod watch;
mod watermark;

pub use day::{Day, random_seed};
pub use entry::{BrokenFile, LevelEntry, error_summary};
pub use home::Home;
pub use output_file::{OutputFile, Overwrite};
pub use pack::Pack;
pub use recorder::Recorder;
pub use recovery::Recovery;
pub use source::{FileSource, normalize};
pub use subject::{RunSubject, is_better_proof};
pub use text_file::TextFile;
pub use totals::Totals;
pub use unlocks::Unlocks;
pub use watermark::watermark;

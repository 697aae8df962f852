//! What is on disk.

pub mod archive;
mod day;
mod entry;
pub mod files;
mod fingerprint;
mod home;
pub mod library;
mod manifest;
mod mark;
pub mod pack;
mod recorder;
mod recovery;
pub mod save;
pub mod scores;
pub mod settings;
mod shelf;
mod standing;
mod subject;
mod target;
mod text_file;
mod wardrobe;
pub mod watch;
mod whole;

pub use day::{Day, any_seed};
pub use entry::{BrokenFile, Entry, summary};
pub use home::Home;
pub use mark::mark;
pub use pack::Pack;
pub use recorder::Recorder;
pub use recovery::Recovery;
pub use shelf::tidy;
pub use standing::Standing;
pub use subject::{Subject, is_better_proof};
pub use target::{Over, Target};
pub use text_file::TextFile;
pub use wardrobe::Wardrobe;

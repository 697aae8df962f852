use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use super::files;

const INTERVAL: Duration = Duration::from_millis(60);
/// Up to this size the contents are compared at every poll. No stamp is as sure: times can be coarse.
const ALWAYS_COMPARED: u64 = 64 << 10;

/// What changes when a file does, and costs far less to read than its contents.
#[derive(Clone, Copy, PartialEq)]
pub struct FileStamp {
    size: u64,
    modified: Option<SystemTime>,
    /// The inode and the time of its last change, which `cp -p` and a retargeted link cannot keep.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok()?;
        Some(Self {
            size: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

/// Reads files, and notices when one of them changes. It polls their paths, which works alike for
/// saves in place and by rename, on every system and over a network.
#[derive(Default)]
pub struct Watch {
    files: Vec<Watched>,
    last_poll: Option<Instant>,
}

struct Watched {
    path: PathBuf,
    limit: usize,
    stamp: Option<FileStamp>,
    contents: Option<Vec<u8>>,
}

impl Watch {
    /// A file that is missing, or is no file, is watched too.
    pub fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let result = files::read_regular(path, limit);
        let contents = result.as_ref().ok().cloned();
        self.files.push(Watched { path: path.into(), limit, stamp: None, contents });
        result
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| file.path.clone())
    }

    /// Each file that has been read, with what it held.
    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        self.files.into_iter().filter_map(|file| Some((file.path, file.contents?)))
    }

    /// Whether a file is no longer as it was read.
    pub fn changed(&mut self) -> bool {
        if self.last_poll.is_some_and(|last_poll| last_poll.elapsed() < INTERVAL) {
            return false;
        }
        self.last_poll = Some(Instant::now());
        self.files.iter_mut().any(Watched::changed)
    }
}

impl Watched {
    fn changed(&mut self) -> bool {
        let stamp = FileStamp::of(&self.path);
        let is_large = stamp.is_some_and(|stamp| stamp.size > ALWAYS_COMPARED);
        let is_unchanged = std::mem::replace(&mut self.stamp, stamp) == stamp && is_large;
        !is_unchanged && files::read_regular(&self.path, self.limit).ok() != self.contents
    }
}

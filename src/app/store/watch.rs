use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use super::files;

const INTERVAL: Duration = Duration::from_millis(60);
/// Up to this size the contents are compared at every poll. No stamp is as sure: times can be coarse.
const ALWAYS_COMPARED: u64 = 64 << 10;

/// What changes when a file does, and costs far less to read than its contents.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Debug, Default)]
pub struct Watch {
    files: BTreeMap<PathBuf, Watched>,
    last_poll: Option<Instant>,
}

/// A file as it was read.
#[derive(Clone, Debug)]
struct Watched {
    limit: usize,
    stamp: Option<FileStamp>,
    contents: Option<Arc<[u8]>>,
}

impl Watch {
    /// A file that is missing, or is no file, is watched too.
    pub fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        // The stamp comes first, so that a change during the read is noticed.
        let (stamp, result) = (FileStamp::of(path), files::read_regular(path, limit));
        let contents = result.as_deref().ok().map(Arc::from);
        self.files.insert(path.into(), Watched { limit, stamp, contents });
        result
    }

    /// Whether the files of `earlier` are still as it read them. If so, they are watched here too,
    /// and large ones are not read again.
    pub fn adopt(&mut self, earlier: &Self) -> bool {
        let mut files = earlier.files.clone();
        let is_unchanged = !files.iter_mut().any(|(path, file)| file.changed(path));
        self.files.extend(files.into_iter().filter(|_| is_unchanged));
        is_unchanged
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().cloned()
    }

    /// Each file that has been read, with what it held.
    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        self.files.into_iter().filter_map(|(path, file)| Some((path, file.contents?.to_vec())))
    }

    /// Whether a file is no longer as it was read.
    pub fn changed(&mut self) -> bool {
        if self.last_poll.is_some_and(|last_poll| last_poll.elapsed() < INTERVAL) {
            return false;
        }
        self.last_poll = Some(Instant::now());
        self.files.iter_mut().any(|(path, file)| file.changed(path))
    }
}

impl Watched {
    fn changed(&mut self, path: &Path) -> bool {
        let stamp = FileStamp::of(path);
        let is_large = stamp.is_some_and(|stamp| stamp.size > ALWAYS_COMPARED);
        let is_unchanged = std::mem::replace(&mut self.stamp, stamp) == stamp && is_large;
        !is_unchanged
            && files::read_regular(path, self.limit).ok().as_deref() != self.contents.as_deref()
    }
}

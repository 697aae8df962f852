use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use super::files;

const INTERVAL: Duration = Duration::from_millis(60);
/// Some file systems keep time so coarsely that two saves this close together look alike.
const MTIME_RESOLUTION: Duration = Duration::from_secs(2);
const SMALL: u64 = 64 << 10;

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
    stamp: Option<(SystemTime, u64)>,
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
        let stamp =
            fs::metadata(&self.path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let trusted = stamp.is_some_and(|(time, size)| {
            size > SMALL || time.elapsed().is_ok_and(|age| age > MTIME_RESOLUTION)
        });
        let is_unchanged = std::mem::replace(&mut self.stamp, stamp) == stamp && trusted;
        !is_unchanged && files::read_regular(&self.path, self.limit).ok() != self.contents
    }
}

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use super::files;
use crate::level::MAX_BYTES;

const INTERVAL: Duration = Duration::from_millis(60);
/// Some file systems keep time so coarsely that two saves this close together look alike.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);
const SMALL: u64 = 64 << 10;

/// Notices when a file changes. It polls the path, which works alike for saves in place and by
/// rename, on every system and over a network.
pub struct Watch {
    path: PathBuf,
    looked: Instant,
    stamp: Option<(SystemTime, u64)>,
    contents: Option<Vec<u8>>,
}

impl Watch {
    /// Watches a file that was last seen to hold `contents`. A pipe cannot be read twice, and is
    /// not watched.
    pub fn new(path: &Path, contents: Vec<u8>) -> Option<Self> {
        path.is_file().then(|| Self {
            path: path.into(),
            looked: Instant::now(),
            stamp: None,
            contents: Some(contents),
        })
    }

    /// The new contents, or why there are none, once for each change.
    pub fn changed(&mut self) -> Option<io::Result<Vec<u8>>> {
        if self.looked.elapsed() < INTERVAL {
            return None;
        }
        self.looked = Instant::now();
        let stamp =
            fs::metadata(&self.path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let trusted = stamp.is_some_and(|(time, size)| {
            size > SMALL || time.elapsed().is_ok_and(|age| age > COARSEST_CLOCK)
        });
        if std::mem::replace(&mut self.stamp, stamp) == stamp && trusted {
            return None;
        }
        let contents = files::read(&self.path, MAX_BYTES);
        (contents.as_ref().ok() != self.contents.as_ref()).then(|| {
            self.contents = contents.as_ref().ok().cloned();
            contents
        })
    }
}

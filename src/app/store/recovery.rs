//! Copies of unsaved work, for recovery after a crash.
//!
//! Each editor has a copy of its own, `LEVEL-BASE-N.toml`, and holds a lock on `LEVEL-BASE-N.lock`
//! for as long as it lives. LEVEL is a hash of the level's path, and BASE one of the file that the
//! work began from. The first release wrote `LEVEL.toml`.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Home, OutputFile, Overwrite, files};
use crate::level::MAX_BYTES;
use crate::util::encoding::decode;
use crate::util::hash::StableHash;

/// A copy that belongs to this editor until it is dropped.
pub struct Recovery {
    path: PathBuf,
    _lock: File,
}

fn hash(text: &str) -> String {
    format!("{:016x}", StableHash::default().text(text).finish())
}

/// The path prefix of a level's copies. The user's folder is preferred: the level's may be unwritable.
fn stem(home: &Home, level: &Path) -> PathBuf {
    let beside = || files::parent(level).join(".dotdash-recovery");
    let folder = home.data.as_ref().map_or_else(beside, |folder| folder.join("recovery"));
    folder.join(hash(&std::path::absolute(level).unwrap_or_default().to_string_lossy()))
}

impl Recovery {
    /// Locks a copy, unless a running editor holds it.
    fn claim(path: PathBuf) -> Option<Self> {
        let lock = files::open_lock(&path.with_extension("lock")).ok()?;
        // Without lock support, an unlocked copy is better than none.
        (!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
            .then(|| Self { path, _lock: lock })
    }

    /// A new copy, for work that began from the text `base`.
    pub fn begin(home: &Home, level: &Path, base: &str) -> Result<Self> {
        let stem = stem(home, level);
        let failure = || format!("cannot write in {}", files::parent(&stem).display());
        fs::create_dir_all(files::parent(&stem)).with_context(failure)?;
        let prefix = format!("{}-{}", stem.display(), hash(base));
        let names = (1..1000).map(|number| PathBuf::from(format!("{prefix}-{number}.toml")));
        names.filter(|path| !path.exists()).find_map(Self::claim).with_context(failure)
    }

    /// The newest abandoned copy, and its text. Copies equal to `saved` are deleted.
    pub fn find(home: &Home, level: &Path, saved: &str) -> Option<(Self, String)> {
        let stem = stem(home, level);
        let mut paths: Vec<_> =
            fs::read_dir(files::parent(&stem)).ok()?.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            path.to_string_lossy().starts_with(&*stem.to_string_lossy())
                && path.extension().is_some_and(|extension| extension == "toml")
        });
        paths.sort_by_key(|path| modified(path));
        paths.into_iter().rev().filter_map(Self::claim).find_map(|copy| {
            let text = decode(&files::read_regular(&copy.path, 2 * MAX_BYTES).ok()?);
            if text == saved {
                copy.discard();
                return None;
            }
            Some((copy, text))
        })
    }

    /// Whether the level's file, which now holds `text`, has been changed since this work began.
    pub fn is_stale(&self, level: &Path, text: &str) -> bool {
        match self.path.file_name().unwrap_or_default().to_string_lossy().split('-').nth(1) {
            Some(base) => level.exists() && base != hash(text),
            None => modified(level) >= modified(&self.path),
        }
    }

    pub fn save(&self, text: &str) -> Result<()> {
        OutputFile::with_folder(&self.path, Overwrite::OwnFile)?.write(text.as_bytes())
    }

    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn modified(path: &Path) -> Option<std::time::SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

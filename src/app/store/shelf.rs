//! Where files are: on disk, or in memory, as those of a zip and of the binary are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::watch::Watch;

/// Folders are searched no deeper than this.
const MAX_DEPTH: usize = 8;

pub type Archive = BTreeMap<PathBuf, Cow<'static, [u8]>>;

#[derive(Clone, Debug)]
pub enum Shelf {
    Disk,
    Memory(Arc<Archive>),
}

/// The path without `.`, and with each `..` taken back where it can be.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// What systems and editors leave lying about.
pub fn is_litter(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

impl Shelf {
    pub fn read(&self, path: &Path, limit: usize, watch: &mut Watch) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk => watch.read(path, limit),
            Self::Memory(files) => files
                .get(&tidy(path))
                .map(|it| it.to_vec())
                .ok_or_else(|| io::Error::other("the pack has no such file")),
        }
    }

    /// For a path that a file has named, which may be a pipe that nobody will ever write to.
    pub fn read_named(&self, path: &Path, limit: usize, watch: &mut Watch) -> io::Result<Vec<u8>> {
        match self {
            Self::Disk if path.exists() && !path.is_file() => {
                Err(io::Error::other("it is not a file"))
            }
            _ => self.read(path, limit, watch),
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(files) => files.contains_key(&tidy(path)),
        }
    }

    /// The files in a folder, by name, and then those below it.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        match self {
            Self::Disk => gather(folder, 0, &mut paths)?,
            Self::Memory(files) => {
                paths.extend(files.keys().filter(|path| path.starts_with(folder)).cloned())
            }
        }
        paths.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
        Ok(paths)
    }
}

/// It does not follow links to folders, which may go round in a circle.
fn gather(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| !is_litter(&entry.file_name())) {
        if entry.path().is_file() {
            paths.push(entry.path());
        } else if depth < MAX_DEPTH && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // One folder that cannot be read must not hide the others.
            let _ = gather(&entry.path(), depth + 1, paths);
        }
    }
    Ok(())
}

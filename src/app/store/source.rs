//! Where files are: on disk, or in memory, as those of a zip and of the binary are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

use super::files;
use super::watch::Watch;

/// Folders are searched no deeper than this.
pub const MAX_DEPTH: usize = 8;

pub type Archive = BTreeMap<PathBuf, Cow<'static, [u8]>>;

#[derive(Clone, Debug)]
pub enum FileSource {
    Disk,
    Memory(Arc<Archive>),
}

/// The path without `.`, and with each `..` taken back where it can be.
pub fn normalize(path: &Path) -> PathBuf {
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
pub fn is_junk(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

impl FileSource {
    /// `path` may be spelled as [`find`](Self::find) allows.
    pub fn read(&self, path: &Path, limit: usize, watch: &mut Watch) -> io::Result<Vec<u8>> {
        let path = self.find(path).unwrap_or(path.into());
        match self {
            Self::Disk => watch.read(&path, limit),
            Self::Memory(files) => files
                .get(&normalize(&path))
                .map(|it| it.to_vec())
                .ok_or_else(|| io::Error::other("the pack has no such file")),
        }
    }

    /// The file at `path`, or else the only one whose name differs from that just in case or in
    /// Unicode form. To macOS and Windows, where it may have been written, that is the same name.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::Disk => find_on_disk(path),
            Self::Memory(_) if self.has(path) => Some(path.into()),
            Self::Memory(files) => {
                let wanted = normalize(path);
                only(files.keys().filter(|other| is_alike(other.as_os_str(), wanted.as_os_str())))
                    .cloned()
            }
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(files) => files.contains_key(&normalize(path)),
        }
    }

    /// The files in a folder, by name, and then those up to `depth` folders below it. Hidden ones
    /// are left out.
    pub fn list(&self, folder: &Path, depth: usize) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        match self {
            Self::Disk => gather(folder, depth, &mut paths)?,
            Self::Memory(files) => {
                let is_shown =
                    |name: &Path| !name.iter().any(is_junk) && name.iter().count() <= depth + 1;
                paths.extend(
                    files.keys().filter(|it| it.strip_prefix(folder).is_ok_and(is_shown)).cloned(),
                )
            }
        }
        paths.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
        Ok(paths)
    }
}

fn find_on_disk(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() || path.symlink_metadata().is_ok() {
        return Some(path.into());
    }
    let (folder, name) = (find_on_disk(path.parent()?)?, path.file_name()?);
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    let names =
        fs::read_dir(files::parent(&folder.join(name))).ok()?.flatten().map(|it| it.file_name());
    only(names.filter(|other| is_alike(other, name))).map(|name| folder.join(name))
}

fn is_alike(one: &OsStr, other: &OsStr) -> bool {
    let folded = |name: &OsStr| String::from_iter(name.to_string_lossy().to_lowercase().nfd());
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => folded(one) == folded(other),
    }
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

/// It does not follow links to folders, which may go round in a circle.
fn gather(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| !is_junk(&entry.file_name())) {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file() {
            paths.push(entry.path());
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // One folder that cannot be read must not hide the others.
            let _ = gather(&entry.path(), depth - 1, paths);
        }
    }
    Ok(())
}

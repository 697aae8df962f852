//! Where files are: on disk, or in memory for a zip and the built-in levels.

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

/// The path without `.`, and with each `..` resolved where possible.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

/// Whether a name is a hidden file or macOS metadata.
pub fn is_junk(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

impl FileSource {
    /// `path` may be spelled as [`find`](Self::find) allows.
    pub fn read(&self, path: &Path, limit: usize, watch: &mut Watch) -> io::Result<Vec<u8>> {
        let path = self.find(path).unwrap_or(path.into());
        match self {
            Self::Disk => watch.read(&path, limit),
            Self::Memory(files) => {
                let bytes = files.get(&normalize(&path)).map(|bytes| bytes.to_vec());
                bytes.ok_or_else(|| io::Error::other("the pack has no such file"))
            }
        }
    }

    /// The file at `path`, or else the only file whose name differs just in case or Unicode form.
    /// macOS and Windows, where the pack may have been made, treat such names as equal.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::Disk => find_on_disk(path),
            Self::Memory(_) if self.has(path) => Some(path.into()),
            Self::Memory(files) => {
                let wanted = normalize(path);
                let matches = |it: &&PathBuf| is_same_name(it.as_os_str(), wanted.as_os_str());
                only(files.keys().filter(matches)).cloned()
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
            Self::Disk => list_on_disk(folder, depth, &mut paths)?,
            Self::Memory(files) => {
                let is_shown =
                    |name: &Path| !name.iter().any(is_junk) && name.iter().count() <= depth + 1;
                let all = files.keys().filter(|it| it.strip_prefix(folder).is_ok_and(is_shown));
                paths.extend(all.cloned())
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
    only(names.filter(|other| is_same_name(other, name))).map(|name| folder.join(name))
}

fn is_same_name(one: &OsStr, other: &OsStr) -> bool {
    let folded = |name: &OsStr| String::from_iter(name.to_string_lossy().to_lowercase().nfd());
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => folded(one) == folded(other),
    }
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

/// Does not follow links to folders, which may form a cycle.
fn list_on_disk(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| !is_junk(&entry.file_name())) {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file() {
            paths.push(entry.path());
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // One folder that cannot be read must not hide the others.
            let _ = list_on_disk(&entry.path(), depth - 1, paths);
        }
    }
    Ok(())
}

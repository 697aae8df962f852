//! Reading files within size limits, and comparing paths.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::file_type::{FileType, SNIFF_BYTES};
use crate::level::{self, Level};
use crate::replay::{self, Run};

/// The context for a read error.
pub fn cannot_read(path: &Path) -> impl Fn() -> String + Copy {
    move || format!("cannot read {}", path.display())
}

/// Reads a regular file. A pipe is refused, since reading it could block for ever.
pub fn read_regular(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    match fs::metadata(path)?.is_file() {
        true => read(path, limit),
        false => Err(io::Error::other("it is not a file")),
    }
}

/// Reads a file or a pipe, up to one byte past `limit`, which is enough to refuse it.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens or creates a lock file without truncating it.
pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// Whether a file lies outside `folder`, or is a link to one that does.
pub fn is_outside(path: &Path, folder: &Path) -> bool {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    matches!((fs::canonicalize(path), fs::canonicalize(folder)), (Ok(path), Ok(folder)) if !path.starts_with(&folder))
}

/// Whether two paths lead to one file, or would once it is made.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (fs::metadata(one), fs::metadata(other)) {
        use std::os::unix::fs::MetadataExt;
        return (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    let canonical = |path: &Path| {
        let path = follow_links(path);
        Some(fs::canonicalize(parent(&path)).ok()?.join(path.file_name()?))
    };
    canonical(one).is_some_and(|one| Some(one) == canonical(other))
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows one link at a time, since the last may point at a file that does not exist yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(parent(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether a file starts with a zip's signature.
pub fn is_zip(path: &Path) -> bool {
    read_regular(path, 3)
        .is_ok_and(|start| matches!(*start, [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6]))
}

pub fn guess_type(path: &Path) -> io::Result<FileType> {
    Ok(FileType::guess(&read_regular(path, SNIFF_BYTES)?))
}

pub(super) fn is_level(path: &Path) -> bool {
    read_regular(path, level::MAX_BYTES).is_ok_and(|bytes| Level::parse(bytes, "").is_ok())
}

pub fn read_run(path: &Path) -> Result<Run> {
    let file = path.display();
    let bytes = read(path, replay::MAX_BYTES).with_context(cannot_read(path))?;
    Run::parse(&bytes).with_context(|| match FileType::guess(&bytes) {
        _ if Level::parse(&bytes, "").is_ok() => {
            format!("{file} is a level, not a run; try `dotdash play {file}`")
        }
        FileType::Run | FileType::Text => file.to_string(),
        other => format!("{file} is {other}, not a run"),
    })
}

/// The run in a file, if it holds a valid one. Never blocks on a pipe.
pub fn try_read_run(path: &Path) -> Option<Run> {
    Run::parse(read_regular(path, replay::MAX_BYTES).ok()?).ok()
}

/// The first of `NAME.EXT`, `NAME-2.EXT` and so on that is not taken.
pub fn unused_name(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.extension().inspect(|extension| name.extend([".".as_ref(), *extension]));
        path.with_file_name(name)
    };
    let mut names = [path.to_owned()].into_iter().chain((2..).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

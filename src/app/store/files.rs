//! Reading within limits.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use crate::contents::{Contents, HEAD};
use crate::level::source::Source;
use crate::level::{self, Level};
use crate::replay::{self, Run};

/// Every file that this command has taken as input.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Reads an input that the command line names, which may be a pipe.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    note_input(path);
    take(path, limit)
}

/// From now on, none of this command's results may replace it.
pub(super) fn note_input(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
}

/// Reads a file that may well be written next. It refuses a pipe, to which nobody may ever write.
pub fn peek(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    match fs::metadata(path)?.is_file() {
        true => take(path, limit),
        false => Err(io::Error::other("it is not a file")),
    }
}

/// One byte more than `limit` is enough to refuse it.
fn take(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file to take a lock on. Whatever is in it stays.
pub(super) fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// Whether a file lies outside `folder`, or is a link to one that does.
pub fn is_outside(path: &Path, folder: &Path) -> bool {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    matches!((fs::canonicalize(path), fs::canonicalize(folder)), (Ok(path), Ok(folder)) if !path.starts_with(&folder))
}

pub(super) fn is_input(path: &Path) -> bool {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|input| is_same(input, path))
}

/// Whether two paths lead to one file, or would once it is made.
pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (fs::metadata(one), fs::metadata(other)) {
        use std::os::unix::fs::MetadataExt;
        return (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    let whole = |path: &Path| {
        let path = follow_links(path);
        Some(fs::canonicalize(parent(&path)).ok()?.join(path.file_name()?))
    };
    whole(one).is_some_and(|one| Some(one) == whole(other))
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One link at a time, since the last may point at a file that is not there yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(parent(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// What is in a file, going by its start.
pub fn contents(path: &Path) -> io::Result<Contents> {
    Ok(Source::sniff(&peek(path, HEAD)?))
}

pub fn is_zip(path: &Path) -> bool {
    contents(path).is_ok_and(|contents| contents == Contents::Zip)
}

pub(super) fn is_level(path: &Path) -> bool {
    peek(path, level::MAX_BYTES).is_ok_and(|bytes| Level::parse(bytes, "").is_ok())
}

pub fn read_run(path: &Path) -> Result<Run> {
    let file = path.display();
    let bytes = read(path, replay::MAX_BYTES).with_context(|| format!("cannot read {file}"))?;
    Run::parse(&bytes).or_else(|error| match Source::sniff(&bytes) {
        Contents::Text if Level::parse(&bytes, "").is_ok() => {
            bail!("{file} is a level, not a run; try `dotdash play {file}`")
        }
        Contents::Run | Contents::Text => Err(error).context(file.to_string()),
        other => bail!("{file} is {other}, not a run"),
    })
}

/// The run in a file that may well be written next, if it holds one.
pub fn peek_run(path: &Path) -> Option<Run> {
    Run::parse(peek(path, replay::MAX_BYTES).ok()?).ok()
}

/// The first of `NAME.EXT`, `NAME-2.EXT` and so on that is not taken.
pub fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.extension().inspect(|ending| name.extend([".".as_ref(), *ending]));
        path.with_file_name(name)
    };
    let mut names = [path.to_owned()].into_iter().chain((2..).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

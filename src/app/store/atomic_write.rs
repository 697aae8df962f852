//! Writing so that a failure or a kill leaves the old contents or the new.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::files::{follow_links, parent};

const PREFIX: &str = ".dotdash-";
const SUFFIX: &str = ".tmp";
/// A writer locks its scratch file within this time of making it.
const LOCKING_TIME: Duration = Duration::from_secs(5);

/// Fails if the file is there.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path);
    let scratch = fill(scratch_beside(&target)?, bytes)?;
    scratch.persist_noclobber(target).map(drop).map_err(|failure| failure.error)
}

/// It follows symbolic links, and keeps hard links, the owner and the permissions.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, old) = (follow_links(path), fs::metadata(path).ok());
    let scratch = match (scratch_beside(&target), &old) {
        (Ok(scratch), None) => scratch,
        (Ok(scratch), Some(old)) if can_stand_in(scratch.as_file(), old) => scratch,
        (Err(error), _) if old.is_none() || error.kind() != io::ErrorKind::PermissionDenied => {
            return Err(error);
        }
        _ => return overwrite(&target, bytes),
    };
    fill(scratch, bytes)?.persist(target).map(drop).map_err(|failure| failure.error)
}

/// The same for what is too large to hold in memory.
pub(super) fn replace_by(
    path: &Path,
    make: impl FnOnce(&mut File) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (target, old) = (follow_links(path), fs::metadata(path).ok());
    let mut scratch = scratch_beside(&target)?;
    make(scratch.as_file_mut())?;
    if old.is_some_and(|old| !can_stand_in(scratch.as_file(), &old)) {
        return Ok(overwrite(&target, &fs::read(scratch.path())?)?);
    }
    fill(scratch, &[])?.persist(target).map(drop).map_err(|failure| failure.error.into())
}

fn scratch_beside(target: &Path) -> io::Result<NamedTempFile> {
    sweep(parent(target));
    // Made like any other file, so that it gets the usual permissions and not a secret's.
    let scratch = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(parent(target), |path| File::create_new(path))?;
    // It tells a sweep that this writer lives. Where locks are not to be had, nothing is swept.
    let _ = scratch.as_file().try_lock();
    Ok(scratch)
}

fn fill(scratch: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    scratch.as_file().write_all(bytes)?;
    scratch.as_file().sync_all()?;
    Ok(scratch)
}

/// Makes `new` all that `old` is but for its contents, and says whether that was possible.
fn can_stand_in(new: &File, old: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let is_owned_alike =
            new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
        if old.nlink() > 1
            || !(is_owned_alike || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
        {
            return false;
        }
    }
    new.set_permissions(old.permissions()).is_ok()
}

/// Writes into the file itself, where another cannot take its place. It grows first, so that a full
/// disk is met before anything is changed, and a failure after that is undone.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut file, mut old) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.read_to_end(&mut old)?;
    let _backup = back_up(path, &old)?;
    let put = |mut file: &File, at: usize, bytes| {
        file.seek(SeekFrom::Start(at as u64)).and_then(|_| file.write_all(bytes))
    };
    let shared = old.len().min(bytes.len());
    let written =
        put(&file, shared, &bytes[shared..]).and_then(|()| put(&file, 0, &bytes[..shared]));
    if written.is_err() {
        let _ = put(&file, 0, &old[..shared]);
    }
    file.set_len(if written.is_ok() { bytes.len() } else { old.len() } as u64)?;
    written.and_then(|()| file.sync_all())
}

/// A copy that lasts until it is dropped, and so outlives a power cut. No sweep takes it. In a folder
/// that takes no new files there can be none.
fn back_up(path: &Path, bytes: &[u8]) -> io::Result<Option<NamedTempFile>> {
    match tempfile::Builder::new().prefix("dotdash-backup-").tempfile_in(parent(path)) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(None),
        backup => fill(backup?, bytes).map(Some),
    }
}

/// Removes the scratch files of writers that were killed.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned = || {
            let facts = entry.metadata().ok().filter(Metadata::is_file)?;
            let is_new = facts.len() == 0 && facts.modified().ok()?.elapsed().ok()? < LOCKING_TIME;
            Some(!is_new && File::open(entry.path()).ok()?.try_lock().is_ok())
        };
        if entry.file_name().to_str().is_some_and(is_scratch) && is_abandoned() == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_scratch(name: &str) -> bool {
    let random = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    random.is_some_and(|it| it.len() == 6 && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backup_is_left_only_by_a_write_that_never_ended() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        let contents = || {
            let paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
            let mut texts: Vec<_> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
            texts.sort();
            texts
        };
        fs::write(&path, "first").unwrap();
        overwrite(&path, b"second").unwrap();
        assert_eq!(contents(), ["second"]);

        back_up(&path, b"second").unwrap().unwrap().keep().unwrap();
        replace(&path, b"third").unwrap();
        assert_eq!(contents(), ["second", "third"]);
    }
}

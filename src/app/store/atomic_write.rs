//! Atomic writes: a failure or a kill leaves either the old contents or the new.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

use super::files::{follow_links, parent};

const PREFIX: &str = ".dotdash-";
const SUFFIX: &str = ".tmp";
/// A writer locks its temporary file within this time of making it.
const LOCKING_TIME: Duration = Duration::from_secs(5);
/// Milliseconds to wait, in turn, for another program to let go of a file.
const RETRY_DELAYS: [u64; 8] = [5, 10, 20, 40, 80, 160, 320, 640];

/// Fails if the file exists.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path);
    let temp = write_and_sync(temp_beside(&target)?, bytes)?;
    rename(temp, |temp| temp.persist_noclobber(&target))
}

/// Follows symbolic links, and keeps hard links, the owner and the permissions.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, old) = (follow_links(path), fs::metadata(path).ok());
    let temp = match (temp_beside(&target), &old) {
        (Ok(temp), None) => temp,
        (Ok(temp), Some(old)) if copy_metadata(temp.as_file(), old) => temp,
        (Err(error), _) if old.is_none() || error.kind() != io::ErrorKind::PermissionDenied => {
            return Err(error);
        }
        _ => return overwrite(&target, bytes),
    };
    rename(write_and_sync(temp, bytes)?, |temp| temp.persist(&target))
}

/// Like [`replace`], for contents too large to hold in memory.
pub(super) fn replace_by(
    path: &Path,
    make: impl FnOnce(&mut File) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (target, old) = (follow_links(path), fs::metadata(path).ok());
    let mut temp = temp_beside(&target)?;
    make(temp.as_file_mut())?;
    if old.is_some_and(|old| !copy_metadata(temp.as_file(), &old)) {
        return Ok(overwrite(&target, &fs::read(temp.path())?)?);
    }
    Ok(rename(write_and_sync(temp, &[])?, |temp| temp.persist(&target))?)
}

/// On Windows a rename fails while a virus scanner or an indexer has either file open.
fn rename(
    mut temp: NamedTempFile,
    persist: impl Fn(NamedTempFile) -> Result<File, PersistError>,
) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let mut delays = RETRY_DELAYS.into_iter().filter(|_| cfg!(windows));
    loop {
        let Err(PersistError { error, file }) = persist(temp) else { return Ok(()) };
        let is_held = matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
        let delay = delays.next().filter(|_| is_held).ok_or(error)?;
        std::thread::sleep(Duration::from_millis(delay));
        temp = file;
    }
}

fn temp_beside(target: &Path) -> io::Result<NamedTempFile> {
    remove_abandoned(parent(target));
    // Made like any other file, so that it gets the usual permissions and not a secret's.
    let temp = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(parent(target), |path| File::create_new(path))?;
    // The lock shows that this writer is alive. Without lock support, nothing counts as abandoned.
    let _ = temp.as_file().try_lock();
    Ok(temp)
}

fn write_and_sync(temp: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    temp.as_file().write_all(bytes)?;
    temp.as_file().sync_all()?;
    Ok(temp)
}

/// Gives `new` the owner and permissions of `old`. False if that fails or `old` has hard links.
fn copy_metadata(new: &File, old: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let (uid, gid) = (old.uid(), old.gid());
        let same_owner = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (uid, gid));
        if old.nlink() > 1 || !(same_owner || fchown(new, Some(uid), Some(gid)).is_ok()) {
            return false;
        }
    }
    new.set_permissions(old.permissions()).is_ok()
}

/// Writes in place, for a file that cannot be replaced by a rename. The file grows first, so that a
/// full disk fails before anything has changed. A later failure is rolled back.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut file, mut old) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.read_to_end(&mut old)?;
    let _backup = back_up(path, &old)?;
    let write_at = |mut file: &File, at: usize, bytes| {
        file.seek(SeekFrom::Start(at as u64)).and_then(|_| file.write_all(bytes))
    };
    let shared = old.len().min(bytes.len());
    let written = write_at(&file, shared, &bytes[shared..])
        .and_then(|()| write_at(&file, 0, &bytes[..shared]));
    if written.is_err() {
        let _ = write_at(&file, 0, &old[..shared]);
    }
    file.set_len(if written.is_ok() { bytes.len() } else { old.len() } as u64)?;
    written.and_then(|()| file.sync_all())
}

/// A copy that is deleted on drop, and so survives a power cut. It never counts as abandoned.
/// `None` if the folder allows no new files.
fn back_up(path: &Path, bytes: &[u8]) -> io::Result<Option<NamedTempFile>> {
    match tempfile::Builder::new().prefix("dotdash-backup-").tempfile_in(parent(path)) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(None),
        backup => write_and_sync(backup?, bytes).map(Some),
    }
}

/// Removes the temporary files of writers that were killed.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned = || {
            let metadata = entry.metadata().ok().filter(Metadata::is_file)?;
            let is_new =
                metadata.len() == 0 && metadata.modified().ok()?.elapsed().ok()? < LOCKING_TIME;
            Some(!is_new && File::open(entry.path()).ok()?.try_lock().is_ok())
        };
        if entry.file_name().to_str().is_some_and(is_temp_name) && is_abandoned() == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_temp_name(name: &str) -> bool {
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

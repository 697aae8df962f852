//! Reading within limits, and writing without losing anything.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::level::Level;
use crate::replay::{self, Run};

/// Reads up to one byte more than `limit`, which is enough for a reader to refuse it.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_run(path: &Path) -> Result<Run> {
    let bytes =
        read(path, replay::MAX_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    Run::parse(&bytes).or_else(|error| {
        let file = path.display();
        ensure!(
            Level::parse(&bytes, "").is_err(),
            "{file} is a level, not a run; try `dotdash play {file}`"
        );
        Err(error).context(file.to_string())
    })
}

/// Fails now, and not after an hour's play, if a run could not be saved here or would take the
/// place of something that is no run.
pub fn check_run_target(path: &Path) -> Result<()> {
    let is_run = |bytes: &[u8]| {
        bytes.is_empty() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("run"))
    };
    if path.is_dir()
        || (path.is_file()
            && !read(path, 0).is_ok_and(|bytes| is_run(&bytes))
            && read_run(path).is_err())
    {
        bail!("{} is not a run, so it is left alone; choose another name", path.display());
    }
    if !path.exists() {
        tempfile::tempfile_in(parent(path))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file in one step, so that a kill leaves the old contents or the new. It follows
/// symbolic links and keeps the permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// The same, in a folder that may have to be made first.
pub fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(parent(path))
        .with_context(|| format!("cannot make {}", parent(path).display()))?;
    write(path, bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut target = path.to_owned();
    // One link at a time, since the last may point at a file that is not there yet.
    for _ in 0..40 {
        let Ok(link) = fs::read_link(&target) else { break };
        target = parent(&target).join(link);
    }
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe is written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    // Made like any other file, so that it gets the usual permissions and not a secret's.
    let mut temporary = tempfile::Builder::new()
        .prefix(".dotdash-")
        .make_in(parent(&target), |path| File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(target).map(drop).map_err(|failure| failure.error)
}

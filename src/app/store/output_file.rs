//! All files are written here: atomically, and only over a file that dotdash made and whose
//! contents the command makes again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::watermark::has_watermark;
use super::{RunSubject, archive, atomic_write, files};
use crate::app::file_type::FileType;

/// What a write may replace, besides an empty file.
#[derive(Clone, Debug)]
pub enum Overwrite {
    /// Not even an empty file.
    Nothing,
    /// One of our own exports, or a trace.
    Export(FileType),
    Run(RunSubject),
    /// Any run. Only for checking in advance, before the level is known.
    AnyRun,
    /// One of our own zips that has no other files than these.
    Pack(BTreeSet<String>),
    /// A file that the caller has just read and is updating.
    OwnFile,
    /// What `--force` allows: any file.
    Anything,
}

/// A checked path to write to.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    overwrite: Overwrite,
    /// Whether `--force` would get past a refusal.
    can_force: bool,
}

impl OutputFile {
    /// Fails now, and not after an hour's play, if writing there would.
    pub fn new(path: &Path, overwrite: Overwrite) -> Result<Self> {
        Self { path: path.into(), overwrite, can_force: false }.checked()
    }

    /// Like `new`, for a file that the command line names. Not even `force` lets it replace one of
    /// the command's `inputs`.
    pub fn from_argument(
        path: &Path,
        overwrite: Overwrite,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        ensure!(
            !path.is_file() || !inputs.iter().any(|input| files::is_same_file(input, path)),
            "{} is read by this command, so it is left alone; choose another name",
            path.display()
        );
        let overwrite = if force { Overwrite::Anything } else { overwrite };
        Self { path: path.into(), overwrite, can_force: true }.checked()
    }

    fn checked(self) -> Result<Self> {
        self.check()?;
        if !self.path.exists() {
            let target = files::follow_links(&self.path);
            tempfile::tempfile_in(files::parent(&target)).with_context(|| self.cannot_write())?;
        }
        Ok(self)
    }

    /// Like `new`, creating the folder if needed.
    pub fn with_folder(path: &Path, overwrite: Overwrite) -> Result<Self> {
        let folder = files::parent(path);
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Self::new(path, overwrite)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if another result of this command goes to the same file.
    pub fn distinct_from(self, other: Option<&Path>) -> Result<Self> {
        let is_shared =
            other.is_some_and(|it| files::is_same_file(it, &self.path)) && !self.is_device();
        let file = self.path.display();
        ensure!(!is_shared, "{file} is named for two results; choose another name for one");
        Ok(self)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // Check again: the file may have changed during a long game.
        self.check()?;
        match self.overwrite {
            Overwrite::Nothing => atomic_write::create(&self.path, bytes),
            _ if self.is_device() => fs::write(&self.path, bytes),
            _ => atomic_write::replace(&self.path, bytes),
        }
        .with_context(|| self.cannot_write())
    }

    /// Writes what `make` puts in a file, piece by piece.
    pub fn write_with(&self, make: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        self.check()?;
        match self.is_device() {
            true => make(&mut self.stream()?),
            // Check again, since `make` may take long.
            false => {
                atomic_write::replace_by(&self.path, |file| make(file).and_then(|()| self.check()))
            }
        }
        .with_context(|| self.cannot_write())
    }

    /// Creates an empty file for output that is written live, and so not atomically.
    pub fn stream(&self) -> Result<File> {
        self.check()?;
        File::create(&self.path).with_context(|| self.cannot_write())
    }

    /// A device or a pipe is written to, not replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|old| !old.is_file() && !old.is_dir())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn check(&self) -> Result<()> {
        let (path, file) = (&self.path, self.path.display());
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        ensure!(!old.is_dir(), "{file} is a folder; name a file in it");
        if let Some(reason) = self.reason_to_keep(&old).with_context(files::cannot_read(path))? {
            let advice = if self.can_force { "; choose another name, or add --force" } else { "" };
            bail!("{file} {reason}, so it is left alone{advice}");
        }
        let is_read_only = old.is_file() && old.permissions().readonly();
        ensure!(!is_read_only, "cannot write {file}: it is read-only");
        Ok(())
    }

    /// Why the existing file must not be replaced, if there is a reason.
    fn reason_to_keep(&self, old: &fs::Metadata) -> io::Result<Option<String>> {
        let path = &self.path;
        let kind = match self.overwrite {
            Overwrite::Nothing => return Ok(Some("already exists".into())),
            Overwrite::Export(kind) if old.is_file() => kind,
            Overwrite::Run(_) | Overwrite::AnyRun if old.is_file() => FileType::Run,
            Overwrite::Pack(_) if old.is_file() => FileType::Zip,
            _ => return Ok(None),
        };
        Ok(match (files::guess_type(path)?, &self.overwrite) {
            (FileType::Empty, _) => None,
            (found, _) if found != kind && files::is_level(path) => {
                Some(format!("is not {kind} but a level"))
            }
            (found, _) if found != kind => Some(format!("is not {kind} but {found}")),
            (FileType::Trace, _) | (_, Overwrite::AnyRun) => None,
            (_, Overwrite::Run(subject)) => match files::try_read_run(path) {
                Some(run) if subject.matches(&run) => None,
                Some(run) => Some(match run.level() {
                    Some(level) => format!("is a run of another level, \"{}\"", level.name()),
                    None => "is a run of another round".into(),
                }),
                None => Some("is a run that this dotdash cannot read".into()),
            },
            (_, Overwrite::Pack(names)) => archive::loss(path, names),
            _ => (!has_watermark(path)?)
                .then(|| format!("is {kind} that dotdash has not marked as its own")),
        })
    }
}

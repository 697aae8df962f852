//! The one way to write a file, with its one rule: whole or not at all, and only over what dotdash
//! made, where nothing is lost that the command does not make again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::watermark::has_watermark;
use super::{RunSubject, archive, atomic_write, files};
use crate::app::file_type::FileType;

/// What a write may take the place of, besides an empty file.
#[derive(Clone, Debug)]
pub enum Overwrite {
    /// Not even that.
    Nothing,
    /// One of our own exports, or a trace.
    Export(FileType),
    Run(RunSubject),
    /// Any run. It only serves to ask in advance, when it is not known yet what will be played.
    AnyRun,
    /// One of our own zips that has no other files than these.
    Pack(BTreeSet<String>),
    /// The file that these bytes are the next version of: the caller has just read it.
    OwnFile,
    /// What `--force` allows: any file.
    Anything,
}

/// A place to write to.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    over: Overwrite,
    /// Whether `--force` would get past a refusal.
    is_named: bool,
}

impl OutputFile {
    /// Fails now, and not after an hour's play, if writing there would.
    pub fn new(path: &Path, over: Overwrite) -> Result<Self> {
        Self { path: path.into(), over, is_named: false }.checked()
    }

    /// The same for a file that the command line names. Not even `force` lets it replace one of the
    /// command's `inputs`.
    pub fn named(path: &Path, over: Overwrite, force: bool, inputs: &[PathBuf]) -> Result<Self> {
        ensure!(
            !path.is_file() || !inputs.iter().any(|input| files::is_same(input, path)),
            "{} is read by this command, so it is left alone; choose another name",
            path.display()
        );
        let over = if force { Overwrite::Anything } else { over };
        Self { path: path.into(), over, is_named: true }.checked()
    }

    fn checked(self) -> Result<Self> {
        let path = &self.path;
        self.check()?;
        if !path.exists() {
            tempfile::tempfile_in(files::parent(&files::follow_links(path)))
                .with_context(|| self.failure())?;
        }
        Ok(self)
    }

    /// The same, in a folder that may have to be made first.
    pub fn with_folder(path: &Path, over: Overwrite) -> Result<Self> {
        let folder = files::parent(path);
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Self::new(path, over)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if another result of this command goes to the same file.
    pub fn apart_from(self, other: Option<&Path>) -> Result<Self> {
        let clash =
            other.is_some_and(|other| files::is_same(other, &self.path)) && !self.is_device();
        ensure!(
            !clash,
            "{} is named for two results; choose another name for one",
            self.path.display()
        );
        Ok(self)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // Again, since a game may have lasted long.
        self.check()?;
        match self.over {
            Overwrite::Nothing => atomic_write::create(&self.path, bytes),
            _ if self.is_device() => fs::write(&self.path, bytes),
            _ => atomic_write::replace(&self.path, bytes),
        }
        .with_context(|| self.failure())
    }

    /// Writes what `make` puts in a file, piece by piece.
    pub fn write_with(&self, make: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        self.check()?;
        match self.is_device() {
            true => make(&mut self.stream()?),
            // Again, since the making may have lasted long.
            false => {
                atomic_write::replace_by(&self.path, |file| make(file).and_then(|()| self.check()))
            }
        }
        .with_context(|| self.failure())
    }

    /// An empty file there, for what has to be written as it happens.
    pub fn stream(&self) -> Result<File> {
        self.check()?;
        File::create(&self.path).with_context(|| self.failure())
    }

    /// A device or a pipe is written to, not replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|old| !old.is_file() && !old.is_dir())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn check(&self) -> Result<()> {
        let (path, file) = (&self.path, self.path.display());
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        ensure!(!old.is_dir(), "{file} is a folder; name a file in it");
        if let Some(loss) =
            self.reason_to_keep(&old).with_context(|| format!("cannot read {file}"))?
        {
            let advice = if self.is_named { "; choose another name, or add --force" } else { "" };
            bail!("{file} {loss}, so it is left alone{advice}");
        }
        ensure!(
            !old.is_file() || !old.permissions().readonly(),
            "cannot write {file}: it is read-only"
        );
        Ok(())
    }

    /// Why the file that is there has to be spared, if it does.
    fn reason_to_keep(&self, old: &fs::Metadata) -> io::Result<Option<String>> {
        let path = &self.path;
        let kind = match self.over {
            Overwrite::Nothing => return Ok(Some("already exists".into())),
            Overwrite::Export(kind) if old.is_file() => kind,
            Overwrite::Run(_) | Overwrite::AnyRun if old.is_file() => FileType::Run,
            Overwrite::Pack(_) if old.is_file() => FileType::Zip,
            _ => return Ok(None),
        };
        Ok(match (files::guess_type(path)?, &self.over) {
            (FileType::Empty, _) => None,
            (found, _) if found != kind => {
                let found =
                    if files::is_level(path) { "a level".into() } else { found.to_string() };
                Some(format!("is not {kind} but {found}"))
            }
            (FileType::Trace, _) | (_, Overwrite::AnyRun) => None,
            (_, Overwrite::Run(subject)) => match files::try_read_run(path) {
                Some(run) if subject.has(&run) => None,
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

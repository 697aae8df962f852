//! The one way to write a file, with its one rule: whole or not at all, over nothing but a file of
//! the same kind, and never over one that the same command reads.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{files, whole};
use crate::contents::Contents;

/// What a write may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Over {
    Nothing,
    /// An earlier result of this kind, or an empty file.
    Same(Contents),
    /// The file that these bytes are the next version of: the caller has just read it.
    Itself,
}

/// A place to write to.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    over: Over,
}

impl Target {
    /// Fails now, and not after an hour's play, if writing there would.
    pub fn new(path: &Path, over: Over) -> Result<Self> {
        let target = Self { path: path.into(), over };
        target.check()?;
        if !path.exists() {
            tempfile::tempfile_in(files::parent(&files::follow_links(path)))
                .with_context(|| target.failure())?;
        }
        Ok(target)
    }

    /// The same, in a folder that may have to be made first.
    pub fn with_folder(path: &Path, over: Over) -> Result<Self> {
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
            Over::Nothing => whole::create(&self.path, bytes),
            _ if self.is_device() => fs::write(&self.path, bytes),
            _ => whole::replace(&self.path, bytes),
        }
        .with_context(|| self.failure())
    }

    /// Writes what `make` puts in a file, piece by piece.
    pub fn write_by(&self, make: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        self.check()?;
        match self.is_device() {
            true => make(&mut self.stream()?),
            false => whole::replace_by(&self.path, make),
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
        ensure!(self.over != Over::Nothing, "{file} already exists, and is left alone");
        ensure!(!old.is_dir(), "{file} is a folder; name a file in it");
        if let (Over::Same(kind), true) = (self.over, old.is_file()) {
            let found = files::contents(path).with_context(|| format!("cannot read {file}"))?;
            if found != kind && found != Contents::Empty {
                let found =
                    if files::is_level(path) { "a level".into() } else { found.to_string() };
                bail!("{file} is not {kind} but {found}, so it is left alone; choose another name");
            }
            ensure!(
                !files::is_input(path),
                "{file} is read by this command, so it is left alone; choose another name"
            );
        }
        ensure!(
            !old.is_file() || !old.permissions().readonly(),
            "cannot write {file}: it is read-only"
        );
        Ok(())
    }
}

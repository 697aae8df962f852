//! The edited file, and the recovery copy that keeps unsaved work safe.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::app::store::{Home, OutputFile, Overwrite, Recovery, TextFile, files};
use crate::level::MAX_BYTES;

pub(super) struct OpenFile {
    pub path: PathBuf,
    /// The text as it was opened or last saved.
    pub source: TextFile,
    /// The file's bytes at that time, or `None` if it did not exist.
    pub bytes: Option<Vec<u8>>,
    home: Home,
    copy: Option<Recovery>,
    /// Whether the work was recovered from before the file's last change.
    is_stale: bool,
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match files::read_regular(path, MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

impl OpenFile {
    /// Opens a file. A missing one starts with the `fallback` contents.
    pub fn open(home: &Home, path: &Path, fallback: &[u8]) -> Result<Self> {
        ensure!(!path.exists() || path.is_file(), "{} is not a file", path.display());
        let bytes = read(path)?;
        let fits = bytes.as_ref().is_none_or(|bytes| bytes.len() <= MAX_BYTES);
        ensure!(fits, "{} is larger than the limit of 8 MiB", path.display());
        let source = TextFile::decode(bytes.as_deref().unwrap_or(fallback));
        let (path, home) = (path.into(), home.clone());
        Ok(Self { path, source, bytes, home, copy: None, is_stale: false })
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// Whether saving would overwrite something that has not been seen here.
    pub fn has_changed(&self) -> Result<bool> {
        Ok(read(&self.path)?.is_some_and(|on_disk| self.is_stale || Some(on_disk) != self.bytes))
    }

    /// Saves in the file's own encoding and line ends. An unchanged text changes no byte.
    pub fn save(&mut self, text: &str) -> Result<()> {
        self.save_as(self.path.clone(), Overwrite::OwnFile, text)
    }

    /// Saves under an unused name, which becomes the file's path.
    pub fn save_beside(&mut self, text: &str) -> Result<()> {
        self.save_as(files::unused_name(&self.path), Overwrite::Nothing, text)
    }

    fn save_as(&mut self, path: PathBuf, overwrite: Overwrite, text: &str) -> Result<()> {
        let unchanged = self.bytes.clone().filter(|_| text == self.source.text);
        let bytes = unchanged.unwrap_or_else(|| self.source.encode(text));
        ensure!(bytes.len() <= MAX_BYTES, "not saved: the level has grown past the limit of 8 MiB");
        if read(&path)?.as_ref() != Some(&bytes) {
            OutputFile::with_folder(&path, overwrite)?.write(&bytes)?;
        }
        (self.path, self.source, self.bytes) = (path, TextFile::decode(&bytes), Some(bytes));
        self.forget_copy();
        Ok(())
    }

    pub fn write_recovery_copy(&mut self, text: &str) -> Result<()> {
        let copy = match self.copy.take() {
            Some(copy) => copy,
            None if self.is_stale => Recovery::begin(&self.home, &self.path, "")?,
            None => Recovery::begin(&self.home, &self.path, &self.source.text)?,
        };
        self.copy.insert(copy).save(text)
    }

    /// Deletes the recovery copy. Redo may bring recovered work back, so `is_stale` is kept.
    pub fn drop_copy(&mut self) {
        self.copy.take().into_iter().for_each(Recovery::discard);
    }

    pub fn forget_copy(&mut self) {
        self.drop_copy();
        self.is_stale = false;
    }

    /// Takes over the recovery copy of an earlier session. Returns its text, and whether the file
    /// has changed since.
    pub fn adopt_recovery_copy(&mut self) -> Option<(String, bool)> {
        let (copy, text) = Recovery::find(&self.home, &self.path, &self.source.text)?;
        self.is_stale = copy.is_stale(&self.path, &self.source.text);
        self.copy = Some(copy);
        Some((text, self.is_stale))
    }
}

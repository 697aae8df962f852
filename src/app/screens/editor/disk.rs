//! The edited file, and the recovery copy that keeps unsaved work safe.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::store::{Home, files};
use crate::digest::Digest;
use crate::level::MAX_BYTES;
use crate::level::source::Source;

pub(super) struct Disk {
    pub path: PathBuf,
    /// The text as it was opened or last saved.
    pub source: Source,
    /// What the file held then, unless it did not exist.
    bytes: Option<Vec<u8>>,
    data_folder: Option<PathBuf>,
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match files::read(path, MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

impl Disk {
    /// Opens a file, or starts one with `otherwise`.
    pub fn open(home: &Home, path: &Path, otherwise: &[u8]) -> Result<Self> {
        let bytes = read(path)?;
        anyhow::ensure!(
            bytes.as_ref().is_none_or(|bytes| bytes.len() <= MAX_BYTES),
            "{} is larger than the limit of 8 MiB",
            path.display()
        );
        Ok(Self {
            path: path.into(),
            source: Source::decode(bytes.as_deref().unwrap_or(otherwise)),
            bytes,
            data_folder: home.data.clone(),
        })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// Whether saving would overwrite something that has not been seen here.
    pub fn has_changed(&self) -> Result<bool> {
        Ok(read(&self.path)?.is_some_and(|now| Some(now) != self.bytes))
    }

    /// Saves in the file's own encoding and line ends. An unchanged text changes no byte.
    pub fn save(&mut self, text: &str) -> Result<()> {
        let unchanged = self.bytes.clone().filter(|_| text == self.source.text);
        let bytes = unchanged.unwrap_or_else(|| self.source.encode(text));
        if read(&self.path)?.as_ref() != Some(&bytes) {
            files::write_with_folder(&self.path, &bytes)?;
        }
        (self.source, self.bytes) = (Source::decode(&bytes), Some(bytes));
        self.forget_recovery();
        Ok(())
    }

    /// Turns to a free name beside the file.
    pub fn rename_to_copy(&mut self) {
        self.forget_recovery();
        let ending = self.path.extension().map_or("toml".into(), |ending| ending.to_string_lossy());
        let mut names = (2..)
            .map(|number| self.path.with_file_name(format!("{}-{number}.{ending}", self.name())));
        (self.path, self.bytes) = (names.find(|name| !name.exists()).unwrap_or_default(), None);
    }

    /// In the user's own folder, since the level's may be the reason that it is unsaved.
    fn recovery_path(&self) -> PathBuf {
        let whole = std::path::absolute(&self.path).unwrap_or_default();
        let name =
            format!("{:016x}.toml", Digest::default().text(&whole.to_string_lossy()).finish());
        self.data_folder.as_ref().map_or_else(
            || self.path.with_extension("recovery"),
            |folder| folder.join("recovery").join(name),
        )
    }

    pub fn keep_for_recovery(&self, text: &str) -> Result<()> {
        files::write_with_folder(&self.recovery_path(), text.as_bytes())
    }

    /// Work that an earlier editor left unsaved.
    pub fn recovery(&self) -> Option<String> {
        Some(Source::decode(&read(&self.recovery_path()).ok()??).text)
            .filter(|text| *text != self.source.text)
    }

    pub fn forget_recovery(&self) {
        let _ = fs::remove_file(self.recovery_path());
    }
}

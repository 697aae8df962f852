//! Progress: the best results of levels and rounds, and the ghosts of the best runs.

mod file;
mod progress;
mod salvage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use file::{MAX_BYTES, SaveFile, read};
use progress::Progress;
pub use progress::{Medal, Record};

use super::{OutputFile, Overwrite, files};
use crate::app::output::counted;
use crate::level::Level;
use crate::replay::{self, Run};

const FILE: &str = "save.toml";

/// The player's progress. With no folder, it is kept only in memory.
#[derive(Default)]
pub struct Save {
    folder: Option<PathBuf>,
    progress: Progress,
    ghosts: BTreeMap<String, Run>,
    /// Whether the player has been told that saving fails.
    warned: bool,
}

fn key(level: &Level) -> String {
    format!("{:016x}", level.fingerprint())
}

/// A level's current key, its key in older saves, and the keys of its earlier versions.
fn keys(level: &Level) -> impl Iterator<Item = String> {
    let own = [level.fingerprint(), level.old_fingerprint()];
    own.into_iter()
        .chain(level.former_fingerprints.iter().copied())
        .map(|key| format!("{key:016x}"))
}

impl Save {
    /// The save, and anything that the player should know about it.
    pub fn load(folder: Option<PathBuf>) -> (Self, Option<String>) {
        let mut save = Self { folder, ..Self::default() };
        let notice = save.sync(None);
        (save, notice)
    }

    pub fn record(&self, level: &Level) -> Option<Record> {
        let mut records = keys(level).filter_map(|key| self.progress.levels.get(&key));
        let mut best = records.next()?.clone();
        records.for_each(|record| best.merge(record));
        Some(best)
    }

    /// Copies what an older save has for a level to the current key, which survives more edits.
    pub fn adopt_old_records(&mut self, level: &Level) -> Option<String> {
        let record =
            self.record(level).filter(|_| !self.progress.levels.contains_key(&key(level)))?;
        self.ghosts.extend(self.ghost(level).map(|run| (key(level), run)));
        self.finish_level(level, record, None)
    }

    pub fn splits(&self, key: &str) -> &[u32] {
        self.progress.splits.get(key).map_or(&[], Vec::as_slice)
    }

    /// Keeps a full run, if it is the fastest. Returns a notice.
    pub fn finish_run(&mut self, key: String, splits: Vec<u32>) -> Option<String> {
        self.sync(Some(Progress { splits: [(key, splits)].into(), ..Progress::default() }))
    }

    /// A named number, of which the highest is kept.
    pub fn score(&self, key: &str) -> Option<u32> {
        self.progress.scores.get(key).copied()
    }

    /// The run that set the best time.
    pub fn ghost(&self, level: &Level) -> Option<Run> {
        let stored = |key: String| files::try_read_run(&ghost_path(self.folder.as_ref()?, &key));
        let ghost = keys(level).filter_map(stored).chain(self.ghosts.get(&key(level)).cloned());
        ghost.min_by_key(|run| run.script().ticks())
    }

    /// Keeps what is better in `result`, and its run if that is the fastest. Returns a notice.
    pub fn finish_level(
        &mut self,
        level: &Level,
        result: Record,
        run: Option<Run>,
    ) -> Option<String> {
        let key = key(level);
        let fastest = |run: &Run| self.ghost(level).is_none_or(|ghost| is_faster(run, &ghost));
        self.ghosts.extend(run.filter(fastest).map(|run| (key.clone(), run)));
        self.sync(Some(Progress { levels: [(key, result)].into(), ..Progress::default() }))
    }

    /// Keeps those of `scores` that are higher than before. Returns a notice.
    pub fn raise_scores(
        &mut self,
        scores: impl IntoIterator<Item = (String, u32)>,
    ) -> Option<String> {
        self.sync(Some(Progress { scores: scores.into_iter().collect(), ..Progress::default() }))
    }

    /// Merges in the file on disk, and writes the result back if there is an `update`.
    fn sync(&mut self, update: Option<Progress>) -> Option<String> {
        self.progress.merge(update.as_ref().unwrap_or(&Progress::default()));
        let folder = self.folder.clone()?;
        self.merge_with_disk(&folder, update.is_some()).unwrap_or_else(|error| {
            (!std::mem::replace(&mut self.warned, true))
                .then(|| format!("Progress is not being saved: {error:#}"))
        })
    }

    fn merge_with_disk(&mut self, folder: &Path, has_update: bool) -> Result<Option<String>> {
        let path = folder.join(FILE);
        if !has_update && let stored @ SaveFile { damaged_bytes: None, .. } = read(&path)? {
            self.progress.merge(&stored.progress);
            return Ok(None);
        }
        // Held from reading to writing, so that two games keep each other's records.
        let lock = lock(folder).with_context(|| format!("cannot write in {}", folder.display()));
        let SaveFile { mut document, progress, damaged_bytes } = read(&path)?;
        self.progress.merge(&progress);
        let _lock = lock?;
        let notice =
            damaged_bytes.map(|bytes| set_aside(&path, &bytes)).transpose()?.map(|aside| {
                let (kept, aside) = (counted(progress.count(), "record"), aside.display());
                format!("The save was damaged: {kept} could be kept, and all of it is in {aside}")
            });
        self.progress.write_into(&mut document, &progress)?;
        let text = document.to_string();
        ensure!(text.len() <= MAX_BYTES, "{} would pass the limit of 16 MiB", path.display());
        OutputFile::new(&path, Overwrite::OwnFile)?.write(text.as_bytes())?;
        while let Some(entry) = self.ghosts.first_entry() {
            write_ghost(&ghost_path(folder, entry.key()), entry.get())?;
            entry.remove();
        }
        Ok(notice)
    }
}

fn is_faster(run: &Run, other: &Run) -> bool {
    run.script().ticks() < other.script().ticks()
}

fn ghost_path(folder: &Path, key: &str) -> PathBuf {
    folder.join("ghosts").join(key).with_extension("run")
}

/// Only a faster run replaces a ghost. An unreadable ghost is kept under another name.
fn write_ghost(path: &Path, run: &Run) -> Result<()> {
    match files::read_regular(path, replay::MAX_BYTES).map(|bytes| (Run::parse(&bytes), bytes)) {
        Ok((Ok(old), _)) if !is_faster(run, &old) => return Ok(()),
        Ok((Err(_), bytes)) => drop(set_aside(path, &bytes)?),
        _ => {}
    }
    OutputFile::with_folder(path, Overwrite::OwnFile)?.write(run.to_string().as_bytes())
}

/// Writes a copy of a damaged file, and says where.
fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let name = |number| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    };
    let aside = (1..).map(name).find(|name| !name.exists()).context("no name is free")?;
    OutputFile::new(&aside, Overwrite::Nothing)?.write(bytes).map(|()| aside)
}

fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = files::open_lock(&folder.join("save.lock"))?;
    // Without lock support, saving unlocked is better than not saving.
    let _ = file.lock();
    Ok(file)
}

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::subject::{RunSubject, is_better_proof};
use super::{OutputFile, Overwrite, files};
use crate::replay::Run;

/// What `--record` asked for: the last finished run, or the unfinished one if none was finished.
#[derive(Default)]
pub struct Recorder {
    path: Option<PathBuf>,
    force: bool,
    /// What is played, if known yet.
    subject: Option<RunSubject>,
    /// Where the last run went, and its text.
    last_saved: Option<(PathBuf, String)>,
    has_finished: bool,
}

impl Recorder {
    /// Fails now if a run of `subject` could not go there.
    pub fn new(
        path: &Path,
        subject: Option<RunSubject>,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let overwrite = subject.clone().map_or(Overwrite::AnyRun, Overwrite::Run);
        OutputFile::from_argument(path, overwrite, force, inputs)?;
        Ok(Self { path: Some(path.into()), force, subject, ..Self::default() })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether a finished or unfinished run should be saved.
    pub fn wants(&self, finished: bool) -> bool {
        self.path.is_some() && (finished || !self.has_finished)
    }

    /// A run is never lost: if the file must not be replaced, the run goes beside it, and a notice
    /// is returned.
    pub fn save(&mut self, run: &Run, finished: bool) -> Result<Option<String>> {
        let (Some(path), text) = (self.path.clone(), run.to_string()) else { return Ok(None) };
        self.has_finished |= finished;
        let is_unchanged = |(path, text): &(PathBuf, String)| {
            files::read_regular(path, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let (target, notice) = match self.last_saved.take().filter(is_unchanged) {
            Some((own, _)) => (OutputFile::new(&own, Overwrite::OwnFile)?, None),
            None => match self.target_for(run, &path) {
                Ok(target) => (target, None),
                Err(error) => {
                    let beside = files::unused_name(&path);
                    let notice = format!("{error}; this one is in {}", beside.display());
                    (OutputFile::new(&beside, Overwrite::Nothing)?, Some(notice))
                }
            },
        };
        target.write(text.as_bytes())?;
        self.last_saved = Some((target.path().into(), text));
        Ok(notice)
    }

    fn target_for(&self, run: &Run, path: &Path) -> Result<OutputFile> {
        let is_better =
            |old: Run| is_better_proof(&old, run) || (old.is_complete() && !run.is_complete());
        let must_keep = !self.force && files::try_read_run(path).is_some_and(is_better);
        anyhow::ensure!(!must_keep, "{} holds a finished run, which is kept", path.display());
        let subject = match &self.subject {
            Some(level @ RunSubject::Level { .. }) => level.clone(),
            _ => RunSubject::of(run),
        };
        let overwrite = if self.force { Overwrite::Anything } else { Overwrite::Run(subject) };
        OutputFile::new(path, overwrite)
    }
}

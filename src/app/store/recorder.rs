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
    /// What is played, unless that is not known yet.
    subject: Option<RunSubject>,
    /// Where the last run went, and its text.
    kept: Option<(PathBuf, String)>,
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
        OutputFile::named(
            path,
            subject.clone().map_or(Overwrite::AnyRun, Overwrite::Run),
            force,
            inputs,
        )?;
        Ok(Self { path: Some(path.into()), force, subject, ..Self::default() })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether there is a use for a run that has been finished, or has not.
    pub fn wants(&self, finished: bool) -> bool {
        self.path.is_some() && (finished || !self.has_finished)
    }

    /// A run that has been played is never lost: if the file has to be spared, it goes beside it.
    /// Returns a notice of that.
    pub fn save(&mut self, run: &Run, finished: bool) -> Result<Option<String>> {
        let (Some(path), text) = (self.path.clone(), run.to_string()) else { return Ok(None) };
        self.has_finished |= finished;
        let is_as_left = |(path, text): &(PathBuf, String)| {
            files::read_regular(path, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let (target, notice) = match self.kept.take().filter(is_as_left) {
            Some((own, _)) => (OutputFile::new(&own, Overwrite::OwnFile)?, None),
            None => match self.place_for(run, &path) {
                Ok(target) => (target, None),
                Err(why) => {
                    let beside = files::free_name(&path);
                    let notice = format!("{why}; this one is in {}", beside.display());
                    (OutputFile::new(&beside, Overwrite::Nothing)?, Some(notice))
                }
            },
        };
        target.write(text.as_bytes())?;
        self.kept = Some((target.path().into(), text));
        Ok(notice)
    }

    fn place_for(&self, run: &Run, path: &Path) -> Result<OutputFile> {
        let is_better =
            |old: Run| is_better_proof(&old, run) || (old.is_complete() && !run.is_complete());
        anyhow::ensure!(
            self.force || !files::try_read_run(path).is_some_and(is_better),
            "{} holds a finished run, which is kept",
            path.display()
        );
        let subject = match &self.subject {
            Some(level @ RunSubject::Level { .. }) => level.clone(),
            _ => RunSubject::of(run),
        };
        OutputFile::new(
            path,
            if self.force { Overwrite::Anything } else { Overwrite::Run(subject) },
        )
    }
}

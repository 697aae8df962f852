use std::path::Path;

use anyhow::Result;

use super::{Over, Target, files};
use crate::contents::Contents;
use crate::replay::Run;

/// What `--record` asked for: the last finished run, or the unfinished one if none was finished.
#[derive(Default)]
pub struct Recorder {
    target: Option<Target>,
    has_finished: bool,
}

impl Recorder {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let target = path.map(|path| Target::new(path, Over::Same(Contents::Run))).transpose()?;
        Ok(Self { target, has_finished: false })
    }

    pub fn path(&self) -> Option<&Path> {
        self.target.as_ref().map(Target::path)
    }

    /// Whether there is a use for a run that has been finished, or has not.
    pub fn wants(&self, finished: bool) -> bool {
        self.target.is_some() && (finished || !self.has_finished)
    }

    /// A run that proves nothing never replaces one that does, and goes beside it. Returns where, if so.
    pub fn keep(&mut self, run: &Run, finished: bool) -> Result<Option<String>> {
        let Some(target) = &self.target else { return Ok(None) };
        let (path, text) = (target.path(), run.to_string());
        self.has_finished |= finished;
        let old = (!run.is_complete()).then(|| files::peek_run(path)).flatten();
        let proves_this = |old: &Run| run.level().is_some_and(|level| old.proves(level.clone()));
        if !old.is_some_and(|old| old.is_complete() || proves_this(&old)) {
            return target.write(text.as_bytes()).map(|()| None);
        }
        let beside = files::free_name(path);
        Target::new(&beside, Over::Nothing)?.write(text.as_bytes())?;
        Ok(Some(format!(
            "{} holds a finished run, which is kept; this one is in {}",
            path.display(),
            beside.display()
        )))
    }
}

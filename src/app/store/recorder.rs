use std::path::PathBuf;

use anyhow::Result;

use super::files;
use crate::replay::Run;

/// What `--record` asked for: the last finished run, or the unfinished one if none was finished.
#[derive(Default)]
pub struct Recorder {
    path: Option<PathBuf>,
    has_finished: bool,
}

impl Recorder {
    /// Fails now, and not after an hour's play, if the run could not be kept there.
    pub fn new(path: Option<PathBuf>) -> Result<Self> {
        path.as_deref().map(files::check_run_target).transpose()?;
        Ok(Self { path, has_finished: false })
    }

    pub fn is_on(&self) -> bool {
        self.path.is_some()
    }

    /// `run` is called only if the run is wanted.
    pub fn keep(&mut self, finished: bool, run: impl FnOnce() -> Result<Run>) -> Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| finished || !self.has_finished) else {
            return Ok(());
        };
        files::write(path, run()?.to_string().as_bytes())?;
        self.has_finished |= finished;
        Ok(())
    }
}

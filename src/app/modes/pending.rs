use anyhow::{Context, Result};

use super::mode::NextLevel;
use crate::app::generate::{Generated, generate};
use crate::app::import::slug;
use crate::app::store::LevelEntry;
use crate::util::job::Job;

/// A level that is being generated in the background.
pub(super) struct PendingLevel(std::io::Result<Job<Option<Generated>>>);

impl PendingLevel {
    pub fn start(seed: u64, difficulty: u32) -> Self {
        Self(Job::spawn(move |_| generate(seed, difficulty)))
    }

    /// The level, once it is ready.
    pub fn poll(&mut self) -> Result<NextLevel> {
        let Some(generated) = self.0.as_mut().map_or(Some(None), Job::poll) else {
            return Ok(NextLevel::Wait);
        };
        let level = generated.context("no level could be made")?.level;
        Ok(NextLevel::Level(LevelEntry::from_text(&slug(level.name()), level.text)))
    }
}

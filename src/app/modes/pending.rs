use anyhow::{Context, Result};

use super::mode::NextLevel;
use crate::app::generate::{Generated, Recipe, generate};
use crate::app::import::slug;
use crate::app::store::LevelEntry;
use crate::util::job::Job;

/// A level that is being generated in the background.
pub(super) struct PendingLevel(std::io::Result<Job<Option<Generated>>>);

impl PendingLevel {
    pub fn start(recipe: Recipe) -> Self {
        Self(Job::spawn(move |_| generate(recipe)))
    }

    /// The level, once it is ready.
    pub fn poll(&mut self) -> Result<Option<Generated>> {
        let done = self.0.as_mut().map_or(Some(None), Job::poll);
        done.map(|generated| generated.context("no level could be made")).transpose()
    }
}

impl From<Generated> for NextLevel {
    fn from(Generated { level, .. }: Generated) -> Self {
        Self::Level(LevelEntry::from_text(&slug(level.name()), level.text))
    }
}

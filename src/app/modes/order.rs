use anyhow::{Context, Result};

use super::course::Onward;
use crate::app::generate::{Generated, generate};
use crate::app::import::slug;
use crate::app::store::Entry;
use crate::util::job::Job;

/// A level that is being generated in the background.
pub(super) struct Order(std::io::Result<Job<Option<Generated>>>);

impl Order {
    pub fn place(seed: u64, difficulty: u32) -> Self {
        Self(Job::spawn(move |_| generate(seed, difficulty)))
    }

    /// The level, once it is ready.
    pub fn collect(&mut self) -> Result<Onward> {
        let Some(made) = self.0.as_mut().map_or(Some(None), Job::poll) else {
            return Ok(Onward::Wait);
        };
        let level = made.context("no level could be made")?.level;
        Ok(Onward::Level(Entry::of_text(&slug(level.name()), level.text)))
    }
}

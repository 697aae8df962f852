use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use super::course::Onward;
use crate::app::import::slug;
use crate::app::store::Entry;
use crate::generate::generate;

/// A level that is being generated, on a thread of its own.
pub(super) struct Order(Option<JoinHandle<Option<Entry>>>);

impl Order {
    pub fn place(seed: u64, difficulty: u32) -> Self {
        let make = move || {
            generate(seed, difficulty)
                .map(|it| Entry::of_text(&slug(it.level.name()), it.level.text))
        };
        Self(thread::Builder::new().name("generator".into()).spawn(make).ok())
    }

    /// The level, once.
    pub fn collect(&mut self) -> Result<Onward> {
        if self.0.as_ref().is_some_and(|work| !work.is_finished()) {
            return Ok(Onward::Wait);
        }
        let entry = self.0.take().and_then(|work| work.join().ok()?);
        entry.map(Onward::Level).context("no level could be made")
    }
}

//! The best results so far, and how two sets of them combine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::sim::ticks;

/// The best results on one version of one level. Each may come from a different run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub ticks: Option<u32>,
    /// The best time with an assist on, which never counts as `ticks`.
    pub assisted_ticks: Option<u32>,
    pub coins: u32,
    pub deaths: u32,
    #[serde(default)]
    pub secrets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    pub fn for_time(time: u32, level: &Level) -> Self {
        match level.par {
            Some(par) if time <= ticks(par) => Self::Gold,
            Some(par) if time <= ticks(par * 1.5) => Self::Silver,
            _ => Self::Bronze,
        }
    }
}

impl Record {
    pub(super) fn merge(&mut self, other: &Self) {
        let min = |a: Option<u32>, b| a.into_iter().chain(b).min();
        // Assisted coins and deaths count only until there is an unassisted run.
        (self.coins, self.deaths) = match (self.ticks, other.ticks) {
            (Some(_), None) => (self.coins, self.deaths),
            (None, Some(_)) => (other.coins, other.deaths),
            _ => (self.coins.max(other.coins), self.deaths.min(other.deaths)),
        };
        self.secrets = self.secrets.max(other.secrets);
        self.ticks = min(self.ticks, other.ticks);
        self.assisted_ticks = min(self.assisted_ticks, other.assisted_ticks);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Progress {
    /// By the level's fingerprint, so that an edited level starts afresh and an undone edit does not.
    pub levels: BTreeMap<String, Record>,
    pub scores: BTreeMap<String, u32>,
    /// For each pack's fastest full run, the ticks gone by at each flag.
    pub splits: BTreeMap<String, Vec<u32>>,
}

impl Progress {
    pub fn count(&self) -> usize {
        self.levels.len() + self.scores.len() + self.splits.len()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (key, record) in &other.levels {
            let own = self.levels.entry(key.clone());
            own.and_modify(|own| own.merge(record)).or_insert_with(|| record.clone());
        }
        for (key, splits) in &other.splits {
            let total = |splits: &[u32]| splits.last().copied().unwrap_or(u32::MAX);
            if self.splits.get(key).is_none_or(|own| total(splits) < total(own)) {
                self.splits.insert(key.clone(), splits.clone());
            }
        }
        for (key, &score) in &other.scores {
            let own = self.scores.entry(key.clone()).or_default();
            *own = score.max(*own);
        }
    }
}

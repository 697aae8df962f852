//! Whether a stored run is of the same level as a new one, and so may be replaced by it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::files;
use crate::level::Level;
use crate::replay::{Run, Sim};
use crate::slicer::Mode;

/// The level or slicer round that a run plays.
#[derive(Clone, Debug)]
pub enum RunSubject {
    Level {
        level: Arc<Level>,
        /// Whether the run goes where the level's proof is kept.
        is_proof: bool,
    },
    Round(Mode, u64),
}

impl RunSubject {
    /// For a run of `level` that is saved to `path`. `proof` is the path of the level's proof.
    pub fn level(level: impl Into<Arc<Level>>, path: &Path, proof: Option<&Path>) -> Self {
        let is_proof = proof.is_some_and(|proof| files::is_same_file(proof, path));
        Self::Level { level: level.into(), is_proof }
    }

    pub(super) fn of(run: &Run) -> Self {
        match &run.start {
            Sim::Platformer(world) => {
                Self::Level { level: world.level().clone().into(), is_proof: false }
            }
            Sim::Slicer(round) => Self::Round(round.mode, round.seed),
        }
    }

    /// Whether `run` plays this subject. At the proof's path, an earlier revision counts too.
    pub(super) fn matches(&self, run: &Run) -> bool {
        match (self, &run.start) {
            (&Self::Round(mode, seed), Sim::Slicer(it)) => it.mode == mode && it.seed == seed,
            (Self::Level { level, is_proof }, Sim::Platformer(world)) => {
                let [old, new] = [world.level(), level].map(Level::as_written);
                old.fingerprint() == new.fingerprint() || (*is_proof && is_revision(&old, &new))
            }
            _ => false,
        }
    }
}

/// Whether `new` has kept the name of `old`, or most of its lines.
fn is_revision(old: &Level, new: &Level) -> bool {
    let [old_lines, new_lines] = [old, new].map(|level| BTreeSet::from_iter(level.text.lines()));
    old.name() == new.name() || 3 * old_lines.intersection(&new_lines).count() > 2 * old_lines.len()
}

/// Whether `old` finishes the level of `new` with more coins, or finishes it where `new` does not.
pub fn is_better_proof(old: &Run, new: &Run) -> bool {
    let level = new.level().map(|level| Arc::new(level.as_written()));
    level.is_some_and(|level| old.coins_on(Arc::clone(&level)) > new.coins_on(level))
}

//! Recorded runs. `docs/sharing.md` describes the file.
//!
//! ```
//! use dotdash::level::Level;
//! use dotdash::replay::Run;
//!
//! let level = Level::parse("@    F\n######", "stroll").unwrap();
//! let text = Run::record(level.clone(), "right*40".parse().unwrap()).to_string();
//!
//! let run = Run::parse(text).unwrap();
//! assert!(run.verify().is_ok() && run.proves(level));
//! ```

#[cfg(feature = "app")]
mod explain;
mod file;

use std::sync::Arc;

#[cfg(feature = "app")]
pub(crate) use file::MAX_BYTES;
pub use file::RunError;

use crate::geom::Vec2;
use crate::level::Level;
use crate::sim::{Event, Input, RULES, Script, World};
use crate::slicer::Round;

/// Ticks between the points of a run's path, and between its checksums.
const PATH_EVERY: u32 = 4;
const CHECKSUM_EVERY: u32 = 32;

/// Either game, so that one recorder and one viewer serve both.
#[derive(Clone, Debug)]
pub(crate) enum Sim {
    Platformer(World),
    Slicer(Round),
}

impl Sim {
    pub fn step(&mut self, input: Input) {
        match self {
            Self::Platformer(world) => drop(world.step(input)),
            Self::Slicer(round) => drop(round.step(input)),
        }
    }

    /// Where the player or the blade is, to the nearest dot.
    fn position(&self) -> Vec2 {
        match self {
            Self::Platformer(world) => world.body().min.round(),
            Self::Slicer(round) => round.blade.path.end.round(),
        }
    }

    fn checksum(&self) -> u32 {
        match self {
            Self::Platformer(world) => world.checksum(),
            Self::Slicer(round) => round.checksum(),
        }
    }
}

/// A recorded game: its start, its inputs, and a path and checksums that show when the rules give
/// another result. The path lets it be watched even then.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) start: Sim,
    /// The version of the rules that it was recorded under.
    rules: u32,
    script: Script,
    /// `path` and `checksums` both begin at tick 0 and end with the last tick.
    path: Vec<Vec2>,
    checksums: Vec<u32>,
}

/// Where a run, played again, first leaves its record.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it first differs at tick {tick}: recorded at ({}, {}), now at ({}, {}){}",
    recorded.x, recorded.y, found.x, found.y, if recorded == found { " in another state" } else { "" })]
#[non_exhaustive]
pub struct Difference {
    /// The first tick with a record that does not match. Records are 4 ticks apart.
    pub tick: u32,
    /// Where the player was then.
    pub recorded: Vec2,
    /// Where the player is now.
    pub found: Vec2,
}

impl Run {
    /// Plays `script` on `level`, and keeps the record.
    pub fn record(level: impl Into<Arc<Level>>, script: Script) -> Self {
        Self::record_from(Sim::Platformer(World::new(level)), script)
    }

    pub(crate) fn record_from(start: Sim, mut script: Script) -> Self {
        script.truncate(file::MAX_TICKS);
        let mut sim = start.clone();
        let (mut path, mut checksums) = (vec![sim.position()], vec![sim.checksum()]);
        for (tick, input) in (1..).zip(script.inputs()) {
            sim.step(input);
            if tick % PATH_EVERY == 0 || tick == script.ticks() {
                path.push(sim.position());
            }
            if tick % CHECKSUM_EVERY == 0 || tick == script.ticks() {
                checksums.push(sim.checksum());
            }
        }
        let rules = if let Sim::Slicer(round) = &start { round.version } else { RULES };
        Self { start, rules, script, path, checksums }
    }

    /// The inputs.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The level as it was played, unless this is a round of slicing.
    pub fn level(&self) -> Option<&Level> {
        match &self.start {
            Sim::Platformer(world) => Some(world.level()),
            Sim::Slicer(_) => None,
        }
    }

    /// Where the top left of the player's box was after `tick` ticks, going by the record alone.
    pub fn position(&self, tick: u32) -> Vec2 {
        let tick = tick.min(self.script.ticks());
        let (index, before) = ((tick / PATH_EVERY) as usize, tick - tick % PATH_EVERY);
        let (from, to) = (self.path[index], self.path[(index + 1).min(self.path.len() - 1)]);
        // A step this long is a respawn, so it is not interpolated.
        if from.distance(to) > 32.0 && tick < self.script.ticks() {
            return from;
        }
        let gap = (self.script.ticks() - before).clamp(1, PATH_EVERY);
        from.lerp(to, (tick - before) as f32 / gap as f32)
    }

    /// Plays the inputs again, and compares what happens with the record.
    pub fn verify(&self) -> Result<(), Difference> {
        let again = Self::record_from(self.start.clone(), self.script.clone());
        let moved = first_difference(&self.path, &again.path).map(|n| n * PATH_EVERY);
        let changed = first_difference(&self.checksums, &again.checksums);
        let first = moved.into_iter().chain(changed.map(|n| n * CHECKSUM_EVERY)).min();
        let Some(tick) = first.map(|tick| tick.min(self.script.ticks())) else { return Ok(()) };
        Err(Difference { tick, recorded: self.position(tick), found: again.position(tick) })
    }

    /// Whether these inputs finish `level`, which need not be the level that they were played on.
    pub fn proves(&self, level: impl Into<Arc<Level>>) -> bool {
        self.coins_on(level).is_some()
    }

    /// How many coins these inputs take on `level`, if they finish it.
    pub(crate) fn coins_on(&self, level: impl Into<Arc<Level>>) -> Option<u32> {
        let mut world = World::new(level);
        let mut inputs = self.level().map(|_| self.script.inputs())?;
        let won = inputs.any(|input| world.step(input).contains(&Event::Won));
        won.then(|| world.coins())
    }
}

fn first_difference<T: PartialEq>(a: &[T], b: &[T]) -> Option<u32> {
    a.iter().zip(b).position(|(a, b)| a != b).map(|index| index as u32)
}

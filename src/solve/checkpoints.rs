//! Searches from checkpoints: whether any is a trap, and the way on from one.
//!
//! A search from each checkpoint to the flag would cost the square of a level's length. So each goes
//! only to the next checkpoint, which is enough if it arrives with all that the known run had there.

use super::{Outcome, Solver, state_key};
use crate::level::Tile;
use crate::replay::Run;
use crate::sim::{Event, Script, State, World};
use crate::util::units::TilePos;

/// The most states for a search to the next checkpoint, and to the flag.
const HOP_STATES: usize = 60_000;
const FLAG_STATES: usize = 600_000;

/// The checkpoints at which a death may be the end. Each list is in the order of the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traps {
    /// No way from these to the flag was found.
    pub found: Vec<TilePos>,
    /// The solver did not get to these, or had no time left for them.
    pub untested: Vec<TilePos>,
}

pub(crate) struct CheckpointSearch<F> {
    start: World,
    /// The world after a death at each checkpoint of a run to the flag, in the run's order.
    respawns: Vec<World>,
    keep_going: F,
}

impl<F: FnMut() -> bool> CheckpointSearch<F> {
    /// `run` need not be of `start`'s level; it counts only if it finishes that.
    pub fn new(start: World, run: Option<&Run>, keep_going: F) -> Self {
        let (mut world, mut respawns) = (start.clone(), Vec::<World>::new());
        for input in run.iter().flat_map(|run| run.script().inputs()) {
            if world.step(input).iter().any(|event| matches!(event, Event::Checkpoint(_)))
                && world.state() != State::Won
                && respawns.iter().all(|known| known.checkpoint != world.checkpoint)
            {
                respawns.push(world.after_retry());
            }
        }
        respawns.retain(|_| world.state() == State::Won);
        Self { start, respawns, keep_going }
    }

    pub fn traps(&mut self) -> Traps {
        let (mut traps, mut is_next_safe) = (Traps::default(), true);
        for (index, world) in self.respawns.clone().iter().enumerate().rev() {
            is_next_safe = (is_next_safe && self.hop(world, index + 1, false).is_some())
                || self.judge(world, &mut traps);
        }
        let level = self.start.level();
        let tiles = level.tiles_in(level.bounds()).filter(|tile| tile.2 == Tile::Checkpoint);
        let mut others = Vec::from_iter(tiles.map(|(column, row, _)| (column, row)));
        others.retain(|&tile| self.respawns.iter().all(|known| known.checkpoint != Some(tile)));
        for tile in others {
            let at = Tile::bounds(tile.0, tile.1).center();
            let distance = |world: &&World| world.body().center().distance_squared(at) as u64;
            let nearest = self.respawns.iter().min_by_key(distance).cloned();
            let mut origins = nearest.into_iter().chain([self.start.clone()]);
            match origins.find_map(|from| self.reach(&from, tile, false)) {
                Some((_, arrived)) => drop(self.judge(&arrived.after_retry(), &mut traps)),
                None => traps.untested.push(tile),
            }
        }
        for list in [&mut traps.found, &mut traps.untested] {
            list.sort_by_key(|tile| (tile.1, tile.0));
        }
        traps
    }

    /// Inputs that lead from `from` to the next checkpoint or the flag, by the easiest way that is found.
    pub fn way_on(&mut self, from: &World) -> Option<Script> {
        let known = self.respawns.iter().position(|known| known.checkpoint == from.checkpoint);
        let next = known.map(|index| index + 1).or(from.checkpoint.is_none().then_some(0));
        // The quickest way dashes all the time, which is hard to follow and hides the dash that matters.
        let mut on_foot = from.clone();
        on_foot.change_level(|level| level.tuning.dash = false);
        let tries = [(&on_foot, true), (from, true), (from, false)];
        let mut tries = tries.into_iter().skip(usize::from(!from.level().tuning.dash));
        let hop = next
            .and_then(|next| tries.find_map(|(from, forgiving)| self.hop(from, next, forgiving)));
        hop.or_else(|| {
            let mut script = self
                .search(from.clone(), true, HOP_STATES)
                .or_else(|| self.search(from.clone(), false, FLAG_STATES))?;
            let mut world = from.clone();
            let arrival = script
                .inputs()
                .position(|input| (world.step(input), world.checkpoint != from.checkpoint).1);
            arrival.inspect(|&tick| script.truncate(tick as u32 + 1));
            Some(script)
        })
    }

    /// Searches from a respawn to the flag, notes a failure, and returns whether it got there.
    fn judge(&mut self, from: &World, traps: &mut Traps) -> bool {
        let list = if (self.keep_going)() { &mut traps.found } else { &mut traps.untested };
        let is_safe = self.search(from.clone(), false, FLAG_STATES).is_some();
        list.extend(from.checkpoint.filter(|_| !is_safe));
        is_safe
    }

    /// Searches for the run's checkpoint number `next`, and takes only a way that makes the same progress.
    fn hop(&mut self, from: &World, next: usize, forgiving: bool) -> Option<Script> {
        let known = self.respawns.get(next)?.clone();
        let (script, arrived) = self.reach(from, known.checkpoint?, forgiving)?;
        let progress =
            |world: &World| (state_key::permanent_progress(world), world.keys.colors().count());
        (progress(&arrived.after_retry()) == progress(&known)).then_some(script)
    }

    fn reach(
        &mut self,
        from: &World,
        checkpoint: TilePos,
        forgiving: bool,
    ) -> Option<(Script, World)> {
        let (mut changed, mut world) = (from.clone(), from.clone());
        changed.change_level(|level| level.move_goal(checkpoint));
        let script = self.search(changed, forgiving, HOP_STATES)?;
        script.inputs().for_each(|input| drop(world.step(input)));
        (world.checkpoint == Some(checkpoint)).then_some((script, world))
    }

    fn search(&mut self, from: World, forgiving: bool, states: usize) -> Option<Script> {
        let solver = Solver::starting_at(from);
        let mut solver = if forgiving { solver.forgiving() } else { solver.greedy() };
        match solver.work_while(|solver| solver.states() < states && (self.keep_going)()) {
            Outcome::Found(run) => Some(run.script().clone()),
            Outcome::Searching | Outcome::NotFound => None,
        }
    }
}

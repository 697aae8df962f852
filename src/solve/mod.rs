//! A search for a run that finishes a level, with the game's own `step` and only the moves that a
//! person has in a terminal without key releases.
//!
//! ```
//! use dotdash::level::Level;
//! use dotdash::solve::{Outcome, Solver};
//!
//! let level = Level::parse("@          F\n####    ####", "gap").unwrap();
//! let mut solver = Solver::new(level.clone());
//! let run = loop {
//!     match solver.work() {
//!         Outcome::Searching => continue,
//!         Outcome::Found(run) => break run,
//!         _ => panic!("the gap is not that wide"),
//!     }
//! };
//! assert!(run.proves(level));
//! ```

mod compass;
#[cfg(feature = "app")]
mod control;
mod frontier;
mod grid;
mod hunt;
mod likeness;
mod moves;
mod polish;
mod quick;
mod slack;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use crate::util::units::TilePos;
use compass::{Compass, ERRAND};
use frontier::{Frontier, Temper};
use hunt::Hunt;
use moves::Move;
use quick::{QuickSet, hash};
use slack::Slack;
use tree::{Node, Tree};

use crate::level::{Level, Tile};
use crate::replay::{Run, Sim};
use crate::sim::{Event, Input, State, World};

const MAX_STATES: usize = 2_000_000;
/// The most marks and shots that all kept worlds may hold between them, at up to 20 bytes each.
const MAX_MARKS: usize = 2_000_000;
/// A tidy search gives way to a restless one after so many states, or so many that got no nearer.
const TIDY_STATES: usize = 80_000;
const TIDY_PATIENCE: usize = 8_000;
const EAGER_PATIENCE: usize = 3_000;
/// The most states for one search among the many that take every coin.
const COIN_STATES: usize = 400_000;
/// What a coin that is still ahead counts for: more than any errands on the way to the next.
const COIN: u32 = 100 * ERRAND;
/// How many states one call to `work` expands: a few milliseconds' worth.
const BATCH: usize = 64;
/// A change of input costs as much as this many ticks, which keeps runs from fidgeting.
const CHANGE_COST: u32 = 6;

/// How a search stands.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// There is more to try.
    Searching,
    /// This run finishes the level; it has been replayed to make sure.
    Found(Box<Run>),
    /// There is nothing left to try, or no memory left to try it in. The search is coarse, so this
    /// does not prove the level impossible.
    NotFound,
}

/// A search in progress. It knows no clock: call [`work`](Self::work) for as long as you care to.
pub struct Solver {
    start: World,
    slack: Slack,
    /// The temper that each search begins in.
    first_temper: Temper,
    wants_coins: bool,
    /// Once a plain run has shown their order, if coins are wanted.
    hunt: Option<Hunt>,
    tree: Tree,
    /// The node that the search sets out from. The way there is settled.
    base: u32,
    seen: QuickSet<u64>,
    frontier: Frontier,
    compass: Compass,
    reached: QuickSet<TilePos>,
    tried: usize,
    /// What judging long flights and whole runs has cost, in states that could have been tried instead.
    toil: usize,
    /// The restless search that would follow this one, if it is running already.
    relief: Option<BackgroundSearch>,
}

/// Calling it stops a search on another thread, and gives that as far as it has got.
type BackgroundSearch = Box<dyn FnOnce() -> Option<(Box<Solver>, Outcome)> + Send + Sync>;

/// What a move has led to, if that is the end of a search.
enum Arrival {
    Flag(Box<Run>),
    /// The node of the coins that it was for.
    Coins(u32),
    /// The flag, by a press that had passed for forgiving and is not.
    TooTight,
}

impl Solver {
    /// A search from the level's start.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let start = World::new(level);
        let mut solver = Self {
            tree: Tree::new(start.clone()),
            compass: Compass::new(&start),
            start,
            slack: Slack::default(),
            first_temper: Temper::Tidy,
            wants_coins: false,
            hunt: None,
            base: 0,
            seen: QuickSet::default(),
            frontier: Frontier::new(Temper::Tidy),
            reached: QuickSet::default(),
            tried: 0,
            toil: 0,
            relief: None,
        };
        solver.set_out(0, Temper::Tidy);
        solver
    }

    /// Accepts only jumps and dashes that work across at least 100 ms of timing.
    #[must_use]
    pub fn forgiving(self) -> Self {
        self.with_slack(slack::FORGIVING)
    }

    /// The same for so many ticks, up to 12.
    pub(crate) fn with_slack(self, ticks: u32) -> Self {
        Self { slack: Slack { ticks, is_hasty: true }, ..self }
    }

    /// Accepts only a run that takes every coin.
    #[must_use]
    pub fn with_every_coin(self) -> Self {
        let wants_coins = self.start.level().coins().next().is_some();
        Self { wants_coins, ..self }
    }

    /// How many states have been tried.
    pub fn states(&self) -> usize {
        self.tried
    }

    /// The column and row of each tile that the player's feet have been in.
    pub fn reached(&self) -> impl Iterator<Item = (i32, i32)> {
        let mut cells = Vec::from_iter(self.reached.iter().copied());
        cells.sort_unstable();
        cells.into_iter()
    }

    /// Searches for a few milliseconds.
    pub fn work(&mut self) -> Outcome {
        for _ in 0..BATCH {
            let (most, patience) = match self.frontier.temper {
                // Gold times are taken from these runs.
                Temper::Tidy if self.slack.ticks > 0 => (TIDY_STATES, TIDY_STATES),
                Temper::Tidy => (TIDY_STATES, TIDY_PATIENCE),
                Temper::Eager => (TIDY_STATES, EAGER_PATIENCE),
                Temper::Restless if self.hunt.is_some() => (COIN_STATES, usize::MAX),
                Temper::Restless => (MAX_STATES, usize::MAX),
            };
            let has_room = self.tree.len() - (self.base as usize) < most
                && self.tree.marks < MAX_MARKS
                && self.frontier.stalled < patience;
            let Some(index) = self.frontier.pop().filter(|_| has_room) else {
                if let Some((mut next, outcome)) = self.relief.take().and_then(|stop| stop()) {
                    next.tried += self.tried;
                    next.reached.extend(&self.reached);
                    *self = *next;
                    return outcome;
                } else if self.frontier.temper != Temper::Restless {
                    self.set_out(self.base, Temper::Restless);
                } else if self.hunt.as_mut().is_some_and(Hunt::yield_ground) {
                    self.set_out(self.base, self.first_temper);
                } else {
                    return Outcome::NotFound;
                }
                continue;
            };
            let (world, calm) = (self.tree.world(index).into_owned(), self.tree.node(index).calm);
            match moves::after(&world, calm)
                .into_iter()
                .find_map(|by| self.attempt(index, &world, by))
            {
                Some(Arrival::Flag(run)) => return self.finish(run),
                Some(Arrival::Coins(index)) => self.settle(index),
                Some(Arrival::TooTight) => {
                    (self.slack.is_hasty, self.hunt) = (false, None);
                    self.set_out(0, self.first_temper);
                }
                None => {}
            }
        }
        Outcome::Searching
    }

    fn finish(&mut self, run: Box<Run>) -> Outcome {
        self.relief = None;
        match &mut self.hunt {
            None if self.wants_coins => {
                self.hunt = Some(Hunt::along(&self.start, *run));
                self.set_out(0, self.first_temper);
                Outcome::Searching
            }
            Some(hunt) if !hunt.missed.is_empty() => {
                hunt.ahead.clear();
                // There is nothing more to look for.
                self.frontier = Frontier::new(Temper::Restless);
                Outcome::NotFound
            }
            _ => Outcome::Found(run),
        }
    }

    /// Keeps the way to `index` as far as the next coin, and goes on from there.
    fn settle(&mut self, index: u32) {
        let Some(hunt) = &mut self.hunt else { return };
        let line = self.tree.lineage(index).take_while(|&index| index >= self.base);
        let first =
            line.filter(|&index| hunt.has_first(&self.tree.world(index))).last().unwrap_or(index);
        hunt.go_on_from(&self.tree.world(first));
        self.set_out(first, self.first_temper);
    }

    /// Forgets all but the way to `base`, and searches afresh from there.
    fn set_out(&mut self, base: u32, temper: Temper) {
        self.tree.prune(self.base.min(base), base);
        self.base = self.tree.len() as u32 - 1;
        // Clearing it would cost each small search the room of the largest.
        self.seen = QuickSet::default();
        self.relief = None;
        self.frontier = Frontier::new(temper);
        self.compass.clear();
        let world = self.tree.world(self.base).into_owned();
        self.enqueue(self.base, self.tree.node(self.base).cost, &world);
    }

    /// Makes a move from a node, whose world is `from`, and keeps what comes of it if that is new.
    fn attempt(&mut self, parent: u32, from: &World, by: Move) -> Option<Arrival> {
        let (mut node, mut world, mut landed) = (self.tree.node(parent), from.clone(), false);
        let calm_before = node.calm;
        for input in by.inputs() {
            let (changed, was_settled) = (input != world.player().held, slack::is_settled(&world));
            node.calm = if changed { 1 } else { node.calm.saturating_add(1) };
            node.cost += 1 + if changed { CHANGE_COST } else { 0 };
            world.step(input);
            landed |= !was_settled && slack::is_settled(&world);
            match world.state() {
                State::Alive => {}
                State::Dead => return None,
                State::Won => break,
            }
        }
        (node.parent, node.by, node.tick, node.is_settled) =
            (parent, by, world.tick(), slack::is_settled(&world));
        if world.state() == State::Won {
            return self.win(&node, &world);
        }
        let likeness = self.likeness(&world, node.calm);
        if self.seen.contains(&likeness) {
            // What is slow enough changes nothing in one move, so the same input is held for longer.
            let creeps = world.player().held == from.player().held
                && (world.body(), world.velocity()) != (from.body(), from.velocity())
                && likeness == self.likeness(from, calm_before);
            return self.attempt(parent, from, by.doubled().filter(|_| creeps)?);
        }
        if landed && !self.flight_forgives(&node) {
            self.tried += 1;
            return None;
        }
        self.seen.insert(likeness);
        world.forget_pickups(self.hunt.is_some());
        let served = self.hunt.as_mut().is_some_and(|hunt| hunt.is_served_by(&world));
        self.enqueue(self.tree.len() as u32, node.cost, &world);
        let index = self.tree.add(node, world);
        served.then_some(Arrival::Coins(index))
    }

    /// The run that ends with `node` at the flag, if it is good enough.
    fn win(&mut self, node: &Node, world: &World) -> Option<Arrival> {
        let taken = |coin| world.taken_coins().contains(coin);
        if !self.hunt.iter().flat_map(Hunt::wanted).all(taken) || !self.flight_forgives(node) {
            return None;
        }
        let coins = if self.hunt.is_some() { world.coins() } else { 0 };
        let found = self.tree.inputs(0, node);
        self.toil += found.len() / 4;
        let polished = polish::without_needless_jumps(&self.start, found.clone(), coins);
        let run = self.replayed(&polished, coins).or_else(|| self.replayed(&found, coins));
        run.map(|run| Arrival::Flag(Box::new(run)))
            .or(self.slack.is_hasty.then_some(Arrival::TooTight))
    }

    /// The run of these inputs up to the flag, if playing them from the start gets there with `coins`.
    fn replayed(&self, inputs: &[Input], coins: u32) -> Option<Run> {
        let mut world = self.start.clone();
        let inputs =
            &inputs[..=inputs.iter().position(|&input| world.step(input).contains(&Event::Won))?];
        let good = world.deaths() == 0
            && world.coins() >= coins
            && (self.slack.ticks == 0
                || slack::tight_presses(
                    &self.start,
                    inputs,
                    0,
                    Slack { is_hasty: false, ..self.slack },
                )
                .next()
                .is_none());
        good.then(|| Run::of(Sim::Platformer(self.start.clone()), inputs.iter().copied().collect()))
    }

    fn enqueue(&mut self, index: u32, cost: u32, world: &World) {
        let feet = (Tile::index(world.body().center().x), Tile::index(world.body().max.y - 0.5));
        let lacking = self.lacking(world);
        let progress = hash((likeness::progress(world), lacking));
        self.frontier.push(likeness::region(world, feet, progress), index, cost, || {
            let tiles = self.compass.distance(world, progress, feet, lacking[0]);
            // It stands for time, and a slow player takes longer over it.
            (tiles as f32 / likeness::scale(world).x) as u32
                + COIN * lacking.iter().flatten().count() as u32
        });
        self.reached.insert(feet);
        self.tried += 1;
    }

    /// The coins that the search is for and `world` lacks, the next one first.
    fn lacking(&self, world: &World) -> [Option<TilePos>; 2] {
        let mut lacking = self.hunt.iter().flat_map(|hunt| hunt.lacking(world));
        [lacking.next(), lacking.next()]
    }

    fn likeness(&self, world: &World, calm: u8) -> u64 {
        let likeness = likeness::of(world, calm >= moves::CALM, self.frontier.temper);
        if self.hunt.is_some() { hash((likeness, self.lacking(world))) } else { likeness }
    }

    /// Whether every press of the flight that `node` has just ended leaves room for error.
    fn flight_forgives(&mut self, node: &Node) -> bool {
        if self.slack.ticks == 0 {
            return true;
        }
        let mut before = self.tree.lineage(node.parent).map(|index| (index, self.tree.node(index)));
        let take_off = before.find(|(_, node)| node.is_settled).map_or(0, |(_, node)| node.tick);
        let anchor = before
            .find(|(_, node)| node.tick + slack::REACH <= take_off)
            .map_or(0, |found| found.0);
        drop(before);
        let inputs = self.tree.inputs(anchor, node);
        self.toil += (inputs.len() / 64).pow(2);
        slack::tight_presses(&self.tree.world(anchor), &inputs, take_off, self.slack)
            .next()
            .is_none()
    }
}

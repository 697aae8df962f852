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

#[cfg(feature = "app")]
pub(crate) mod checkpoints;
mod coin_plan;
#[cfg(feature = "app")]
mod control;
mod fast_hash;
mod frontier;
mod grid;
mod heuristic;
mod moves;
mod polish;
mod slack;
mod state_key;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use coin_plan::CoinPlan;
use fast_hash::{FastSet, hash};
use frontier::{Frontier, Strategy};
use heuristic::{Heuristic, SUBGOAL_COST};
use moves::Move;
use slack::Slack;
use tree::{Node, Tree};

use crate::level::Level;
use crate::replay::{Run, Sim};
use crate::sim::{Event, Input, State, World};
use crate::util::units::TilePos;

const MAX_STATES: usize = 2_000_000;
/// The most object states, signals and projectiles in all kept worlds, at up to 20 bytes each.
const MAX_HEAP_ENTRIES: usize = 2_000_000;
/// The first search gives way to the exhaustive one after this many states, or when it stalls.
const FIRST_PASS_STATES: usize = 80_000;
const FASTEST_STALL_LIMIT: usize = 8_000;
const GREEDY_STALL_LIMIT: usize = 3_000;
/// The most states for one search among the many that take every coin.
const COIN_STATES: usize = 400_000;
/// The cost of a coin that is still ahead: more than all subgoals on the path to the next coin.
const COIN_COST: u32 = 100 * SUBGOAL_COST;
/// The most columns and rows from a coin to a pressure plate that may bar the way to it.
const PLATE_REACH: (i32, i32) = (44, 12);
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
    /// The strategy that each search begins with.
    first_strategy: Strategy,
    wants_coins: bool,
    /// If coins are wanted, this is set once a run without them has shown their order.
    coin_plan: Option<CoinPlan>,
    /// The order of the coins, if the caller knows it.
    coin_order: Option<Vec<TilePos>>,
    tree: Tree,
    /// The node that the search starts from. The path to it is committed.
    base: u32,
    seen: FastSet<u64>,
    frontier: Frontier,
    heuristic: Heuristic,
    reached: FastSet<TilePos>,
    tried: usize,
    /// The cost of checking long flights and whole runs, as an equivalent number of states.
    extra_work: usize,
    /// The exhaustive search that would follow this one, if it is running already.
    fallback: Option<BackgroundSearch>,
}

/// Stops a search on another thread, and returns its solver and outcome so far.
type BackgroundSearch = Box<dyn FnOnce() -> Option<(Box<Solver>, Outcome)> + Send + Sync>;

/// How a move can end a search.
enum Arrival {
    Flag(Box<Run>),
    /// The node that has the coins that the search was for.
    Coins(u32),
    /// The flag, but by a press that passed the quick slack test and fails the full one.
    TooTight,
}

impl Solver {
    /// A search from the level's start.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self::starting_at(World::new(level))
    }

    fn starting_at(start: World) -> Self {
        let mut solver = Self {
            tree: Tree::new(start.clone()),
            heuristic: Heuristic::new(&start),
            start,
            slack: Slack::default(),
            first_strategy: Strategy::Fastest,
            wants_coins: false,
            coin_plan: None,
            coin_order: None,
            base: 0,
            seen: FastSet::default(),
            frontier: Frontier::new(Strategy::Fastest),
            reached: FastSet::default(),
            tried: 0,
            extra_work: 0,
            fallback: None,
        };
        solver.restart_from(0, Strategy::Fastest);
        solver
    }

    /// Accepts only jumps and dashes that work across at least 100 ms of timing.
    #[must_use]
    pub fn forgiving(self) -> Self {
        self.with_slack(slack::FORGIVING)
    }

    /// Like [`forgiving`](Self::forgiving), for a window of `ticks`, up to 12.
    pub(crate) fn with_slack(self, ticks: u32) -> Self {
        Self { slack: Slack { ticks, only_endpoints: true }, ..self }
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
            let (max_states, max_stall) = match self.frontier.strategy {
                // Gold times are taken from these runs.
                Strategy::Fastest if self.slack.ticks > 0 => (FIRST_PASS_STATES, FIRST_PASS_STATES),
                Strategy::Fastest => (FIRST_PASS_STATES, FASTEST_STALL_LIMIT),
                Strategy::Greedy => (FIRST_PASS_STATES, GREEDY_STALL_LIMIT),
                Strategy::Exhaustive if self.coin_plan.is_some() => (COIN_STATES, usize::MAX),
                Strategy::Exhaustive => (MAX_STATES, usize::MAX),
            };
            let has_room = self.tree.len() - (self.base as usize) < max_states
                && self.tree.heap_entries < MAX_HEAP_ENTRIES
                && self.frontier.stalled < max_stall;
            let Some(index) = self.frontier.pop().filter(|_| has_room) else {
                if let Some((mut next, outcome)) = self.fallback.take().and_then(|stop| stop()) {
                    next.tried += self.tried;
                    next.reached.extend(&self.reached);
                    *self = *next;
                    return outcome;
                } else if self.frontier.strategy != Strategy::Exhaustive {
                    self.restart_from(self.base, Strategy::Exhaustive);
                } else if self.coin_plan.as_mut().is_some_and(CoinPlan::revise) {
                    self.restart_from(self.base, self.first_strategy);
                } else {
                    return Outcome::NotFound;
                }
                continue;
            };
            let world = self.tree.world(index).into_owned();
            let moves = moves::available(&world, self.tree.node(index).ticks_held);
            match moves.into_iter().find_map(|next| self.try_move(index, &world, next)) {
                Some(Arrival::Flag(run)) => return self.finish(run),
                Some(Arrival::Coins(index)) => self.commit_coin(index),
                Some(Arrival::TooTight) => {
                    self.slack.only_endpoints = false;
                    self.coin_plan = self.coin_order.clone().map(CoinPlan::in_order);
                    self.restart_from(0, self.first_strategy);
                }
                None => {}
            }
        }
        Outcome::Searching
    }

    fn finish(&mut self, run: Box<Run>) -> Outcome {
        self.fallback = None;
        match &mut self.coin_plan {
            None if self.wants_coins => {
                self.coin_plan = Some(CoinPlan::along_route(&self.start, &run));
                self.restart_from(0, self.first_strategy);
                Outcome::Searching
            }
            Some(plan) if !plan.missed.is_empty() => {
                plan.ahead.clear();
                // There is nothing more to look for.
                self.frontier = Frontier::new(Strategy::Exhaustive);
                Outcome::NotFound
            }
            _ => Outcome::Found(run),
        }
    }

    /// Commits the path to `index` as far as the next coin, and searches on from there.
    fn commit_coin(&mut self, index: u32) {
        let Some(plan) = &mut self.coin_plan else { return };
        let path = self.tree.ancestors(index).take_while(|&index| index >= self.base);
        let with_coin = path.filter(|&index| plan.has_first(&self.tree.world(index)));
        let first = with_coin.last().unwrap_or(index);
        plan.continue_from(&self.tree.world(first));
        self.restart_from(first, self.first_strategy);
    }

    /// Drops every node but the path to `base`, and starts a new search from there.
    fn restart_from(&mut self, base: u32, strategy: Strategy) {
        self.tree.prune(self.base.min(base), base);
        self.base = self.tree.len() as u32 - 1;
        // `clear` would keep the capacity, and so cost each small search as much as the largest.
        self.seen = FastSet::default();
        self.fallback = None;
        self.frontier = Frontier::new(strategy);
        self.heuristic.clear();
        let world = self.tree.world(self.base).into_owned();
        self.enqueue(self.base, self.tree.node(self.base).cost, &world);
    }

    /// Plays a move from `parent`, whose world is `from`, and adds the result if it is new.
    fn try_move(&mut self, parent: u32, from: &World, next: Move) -> Option<Arrival> {
        let (mut node, mut world, mut landed) = (self.tree.node(parent), from.clone(), false);
        let held_before = node.ticks_held;
        for input in next.inputs() {
            let changed = input != world.player().last_input;
            let was_landed = slack::is_jump_over(&world);
            node.ticks_held = if changed { 1 } else { node.ticks_held.saturating_add(1) };
            node.cost += 1 + if changed { CHANGE_COST } else { 0 };
            world.step(input);
            landed |= !was_landed && slack::is_jump_over(&world);
            match world.state() {
                State::Alive => {}
                State::Dead => return None,
                State::Won => break,
            }
        }
        (node.parent, node.last_move, node.tick) = (parent, next, world.tick());
        node.is_jump_over = slack::is_jump_over(&world);
        if world.state() == State::Won {
            return self.win(&node, &world);
        }
        let key = self.state_key(&world, node.ticks_held);
        if self.seen.contains(&key) {
            // A very slow player keeps the same key over one move, so the input is held for longer.
            let creeps = world.player().last_input == from.player().last_input
                && (world.body(), world.velocity()) != (from.body(), from.velocity())
                && key == self.state_key(from, held_before);
            return self.try_move(parent, from, next.doubled().filter(|_| creeps)?);
        }
        if landed && !self.is_jump_forgiving(&node) {
            self.tried += 1;
            return None;
        }
        self.seen.insert(key);
        world.forget_pickups(self.coin_plan.is_some());
        let has_coins = self.coin_plan.as_mut().is_some_and(|plan| plan.is_reached_by(&world));
        self.enqueue(self.tree.len() as u32, node.cost, &world);
        let index = self.tree.add(node, world);
        has_coins.then_some(Arrival::Coins(index))
    }

    /// The run that ends with `node` at the flag, if it is good enough.
    fn win(&mut self, node: &Node, world: &World) -> Option<Arrival> {
        let taken = |coin| world.taken_coins().contains(coin);
        let has_coins = self.coin_plan.iter().flat_map(CoinPlan::wanted).all(taken);
        if !has_coins || !self.is_jump_forgiving(node) {
            return None;
        }
        let coins = if self.coin_plan.is_some() { world.coins() } else { 0 };
        let found = self.tree.inputs(0, node);
        self.extra_work += found.len() / 4;
        let polished = polish::remove_idle_jumps(&self.start, found.clone(), coins);
        let run = self.replayed(&polished, coins).or_else(|| self.replayed(&found, coins));
        run.map(|run| Arrival::Flag(Box::new(run)))
            .or(self.slack.only_endpoints.then_some(Arrival::TooTight))
    }

    /// The run of these inputs up to the flag, if a replay from the start gets there with `coins`.
    fn replayed(&self, inputs: &[Input], coins: u32) -> Option<Run> {
        let mut world = self.start.clone();
        let won_at = inputs.iter().position(|&input| world.step(input).contains(&Event::Won))?;
        let (inputs, strict) = (&inputs[..=won_at], Slack { only_endpoints: false, ..self.slack });
        let is_forgiving = || slack::tight_presses(&self.start, inputs, 0, strict).next().is_none();
        let is_valid = world.deaths() == self.start.deaths() && world.coins() >= coins;
        (is_valid && (strict.ticks == 0 || is_forgiving())).then(|| {
            Run::record_from(Sim::Platformer(self.start.clone()), inputs.iter().copied().collect())
        })
    }

    fn enqueue(&mut self, index: u32, cost: u32, world: &World) {
        let feet = world.feet_tile();
        let lacking = self.wanted_coins(world);
        let progress = hash((state_key::progress(world), lacking));
        // That is only a guess, which the last resort does without.
        let minds_plates = self.frontier.strategy != Strategy::Exhaustive;
        // On a known route, a plate further on would only draw the search off it.
        let is_on_the_way = |(column, row): TilePos| {
            let is_near = |coin: TilePos| {
                (coin.0 - column).abs() <= PLATE_REACH.0 && (coin.1 - row).abs() <= PLATE_REACH.1
            };
            self.coin_order.is_none() || lacking[0].is_none_or(is_near)
        };
        self.frontier.push(state_key::region(world, feet, progress), index, cost, || {
            let tiles = self.heuristic.distance(world, progress, feet, lacking[0])
                + self.heuristic.bosses(world)
                + if minds_plates { self.heuristic.bare_plates(world, is_on_the_way) } else { 0 };
            // Distance stands for time, and a slow player takes longer.
            (tiles as f32 / state_key::scale(world).x) as u32
                + COIN_COST * lacking.iter().flatten().count() as u32
        });
        self.reached.insert(feet);
        self.tried += 1;
    }

    /// The coins that the search is for and `world` lacks, the next one first.
    fn wanted_coins(&self, world: &World) -> [Option<TilePos>; 2] {
        let mut lacking = self.coin_plan.iter().flat_map(|plan| plan.missing_coins(world));
        [lacking.next(), lacking.next()]
    }

    fn state_key(&self, world: &World, ticks_held: u8) -> u64 {
        let is_steady = ticks_held >= moves::MIN_TICKS_HELD;
        let key = state_key::state_key(world, is_steady, self.frontier.strategy);
        if self.coin_plan.is_some() { hash((key, self.wanted_coins(world))) } else { key }
    }

    /// Whether every press of the flight that `node` has just ended leaves room for error.
    fn is_jump_forgiving(&mut self, node: &Node) -> bool {
        if self.slack.ticks == 0 {
            return true;
        }
        let (tree, slack) = (&self.tree, self.slack);
        let mut before = tree.ancestors(node.parent).map(|index| (index, tree.node(index)));
        let take_off = before
            .find(|(_, node)| node.is_jump_over)
            .map_or(self.start.tick(), |(_, node)| node.tick);
        let anchor = before.find(|(_, node)| node.tick + slack::MAX_SHIFT <= take_off);
        let anchor = anchor.map_or(0, |(index, _)| index);
        let inputs = tree.inputs(anchor, node);
        self.extra_work += (inputs.len() / 64).pow(2);
        slack::tight_presses(&tree.world(anchor), &inputs, take_off, slack).next().is_none()
    }
}

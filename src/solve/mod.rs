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
mod frontier;
mod likeness;
mod moves;
mod polish;
mod slack;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use compass::Compass;
use frontier::{Frontier, Temper};
use moves::Move;

use crate::level::{Level, Tile};
use crate::replay::{Run, Sim};
use crate::sim::{Event, Input, State, World};

/// With the tables around them, this many states take about 430 MB.
const MAX_STATES: usize = 2_000_000;
/// The most marks and shots that all states may hold between them, at up to 20 bytes each.
const MAX_MARKS: usize = 16_000_000;
/// After this many states a tidy search gives way to a restless one.
const TIDY_STATES: usize = 80_000;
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

struct Node {
    world: World,
    parent: u32,
    by: Move,
    /// Ticks since the input last changed.
    calm: u8,
    cost: u32,
}

/// A search in progress. It knows no clock: call [`work`](Self::work) for as long as you care to.
pub struct Solver {
    start: World,
    forgiving: bool,
    nodes: Vec<Node>,
    seen: HashSet<u64>,
    frontier: Frontier,
    compass: Compass,
    reached: BTreeSet<(i32, i32)>,
    tried: usize,
    marks: usize,
}

impl Solver {
    /// A search from the level's start.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let start = World::new(level);
        let mut solver = Self {
            start,
            forgiving: false,
            nodes: Vec::new(),
            seen: HashSet::new(),
            frontier: Frontier::new(Temper::Tidy),
            compass: Compass::default(),
            reached: BTreeSet::new(),
            tried: 0,
            marks: 0,
        };
        solver.restart(Temper::Tidy);
        solver
    }

    /// Accepts only jumps that work across at least 100 ms of timing.
    #[must_use]
    pub fn forgiving(self) -> Self {
        Self { forgiving: true, ..self }
    }

    /// How many states have been tried.
    pub fn states(&self) -> usize {
        self.tried
    }

    /// The column and row of each tile that the player's feet have been in.
    pub fn reached(&self) -> impl Iterator<Item = (i32, i32)> {
        self.reached.iter().copied()
    }

    /// Searches for a few milliseconds.
    pub fn work(&mut self) -> Outcome {
        for _ in 0..BATCH {
            let next = self.frontier.pop();
            if self.frontier.temper == Temper::Tidy
                && (next.is_none() || self.nodes.len() > TIDY_STATES)
            {
                self.restart(Temper::Restless);
                continue;
            }
            let Some(index) =
                next.filter(|_| self.nodes.len() < MAX_STATES && self.marks < MAX_MARKS)
            else {
                return Outcome::NotFound;
            };
            let node = &self.nodes[index as usize];
            for by in moves::after(&node.world, node.calm) {
                if let Some(run) = self.attempt(index, by) {
                    return Outcome::Found(Box::new(run));
                }
            }
        }
        Outcome::Searching
    }

    fn restart(&mut self, temper: Temper) {
        self.nodes.clear();
        self.seen.clear();
        self.marks = 0;
        self.frontier = Frontier::new(temper);
        self.add(Node {
            world: self.start.clone(),
            parent: 0,
            by: Move::default(),
            calm: u8::MAX,
            cost: 0,
        });
    }

    /// Makes a move from a node, and keeps what comes of it if that is new. Returns a run that won.
    fn attempt(&mut self, parent: u32, by: Move) -> Option<Run> {
        let from = &self.nodes[parent as usize];
        let mut node = Node { world: from.world.clone(), parent, by, ..*from };
        let motion = |world: &World| (world.body(), world.velocity());
        let mut landed = false;
        for input in by.inputs() {
            let changed = input != node.world.player.held;
            node.calm = if changed { 1 } else { node.calm.saturating_add(1) };
            node.cost += 1 + if changed { CHANGE_COST } else { 0 };
            landed |= node
                .world
                .step(input)
                .iter()
                .any(|event| matches!(event, Event::Landed { .. } | Event::Won));
            if node.world.state() != State::Alive {
                break;
            }
        }
        let state = node.world.state();
        if state == State::Dead {
            return None;
        }
        let likeness = self.likeness(&node);
        // What is slow enough changes nothing in one move, so the same input is held for longer.
        if state == State::Alive
            && self.seen.contains(&likeness)
            && node.world.player.held == from.world.player.held
            && motion(&node.world) != motion(&from.world)
            && likeness == self.likeness(from)
            && let Some(longer) = by.doubled()
        {
            return self.attempt(parent, longer);
        }
        if state == State::Alive && self.seen.contains(&likeness) {
            return None;
        }
        if landed && self.forgiving && !self.flight_forgives(&node) {
            return None;
        }
        if state == State::Won {
            let found = self.inputs_to(&node, 0);
            let polished = polish::without_needless_jumps(&self.start, found.clone());
            return self.replayed(&polished).or_else(|| self.replayed(&found));
        }
        self.seen.insert(likeness);
        // These make no difference to the way, and each state would keep its own list of them.
        (node.world.coins, node.world.secrets) =
            (Arc::clone(&self.start.coins), Default::default());
        self.add(node);
        None
    }

    /// The run of these inputs up to the flag, if playing them from the start gets there.
    fn replayed(&self, inputs: &[Input]) -> Option<Run> {
        let mut world = self.start.clone();
        let inputs =
            &inputs[..=inputs.iter().position(|&input| world.step(input).contains(&Event::Won))?];
        let good = world.deaths() == 0
            && (!self.forgiving || slack::tight_jumps(&self.start, inputs, 0).next().is_none());
        good.then(|| Run::of(Sim::Platformer(self.start.clone()), inputs.iter().copied().collect()))
    }

    fn add(&mut self, node: Node) {
        let (world, body) = (&node.world, node.world.body());
        let feet = (Tile::index(body.center().x), Tile::index(body.max.y - 0.5));
        let (progress, region) = (likeness::progress(world), likeness::region(world, feet));
        self.frontier.push(region, self.nodes.len() as u32, node.cost, || {
            // It stands for time, and a slow player takes longer over it.
            (self.compass.distance(world, progress, feet) as f32 / likeness::scale(world).x) as u32
        });
        self.reached.insert(feet);
        self.marks +=
            world.memory.marks.all().len() + world.memory.signals.all().len() + world.shots.len();
        self.nodes.push(node);
        self.tried += 1;
    }

    fn likeness(&self, node: &Node) -> u64 {
        likeness::of(&node.world, node.calm >= moves::CALM, self.frontier.temper)
    }

    /// The node and those before it, back to the start.
    fn lineage<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(node), |node| {
            (node.world.tick() > 0).then(|| &self.nodes[node.parent as usize])
        })
    }

    /// The inputs from `tick`, at which one of its ancestors stands, up to `node`.
    fn inputs_to(&self, node: &Node, tick: u32) -> Vec<Input> {
        let moves: Vec<_> = self
            .lineage(node)
            .take_while(|node| node.world.tick() > tick)
            .map(|node| node.by)
            .collect();
        moves
            .into_iter()
            .rev()
            .flat_map(Move::inputs)
            .take((node.world.tick() - tick) as usize)
            .collect()
    }

    /// Whether every jump of the flight that `node` has just ended leaves room for error.
    fn flight_forgives(&self, node: &Node) -> bool {
        let mut before = self.lineage(node).skip(1).map(|node| &node.world);
        let take_off = before.find(|world| world.on_ground()).map_or(0, World::tick);
        let anchor =
            before.find(|world| world.tick() + slack::REACH <= take_off).unwrap_or(&self.start);
        let inputs = self.inputs_to(node, anchor.tick());
        slack::tight_jumps(anchor, &inputs, take_off).next().is_none()
    }
}

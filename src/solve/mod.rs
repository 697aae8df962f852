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
mod moves;
mod polish;
mod slack;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use compass::Compass;
use frontier::{Frontier, Temper};
use moves::Move;

use crate::level::{Level, Tile};
use crate::object::Mark;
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

/// Within this many dots, what an object is doing matters.
const NEARBY: f32 = 40.0;
/// A cycle is split into this many parts, unless they would be shorter than so many ticks.
const PHASES: f64 = 12.0;
const SHORTEST_PHASE: f64 = 20.0;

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
        // Coins make no difference to the way, and each state would keep its own list of them.
        node.world.coins = Arc::clone(&self.start.coins);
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
        let progress = hash(world.memory.lasting().collect::<Vec<_>>());
        let riding = world.player.footing.filter(|&id| world.stage.object(id).is_mover());
        // Each part of the slowest cycle nearby is its own region, or waiting would get no turn.
        let mut slowest = 0.0;
        world.objects_near(body.grow(NEARBY), |now| {
            slowest = now.object.periods().fold(slowest, f64::max)
        });
        let phase =
            (f64::from(world.tick()) % slowest / (slowest / PHASES).max(SHORTEST_PHASE)) as u32;
        let region = hash((
            feet.0 >> 1,
            feet.1 >> 1,
            progress,
            world.on_ground(),
            world.player.can_dash,
            riding,
            phase,
        ));
        self.frontier.push(region, self.nodes.len() as u32, node.cost, || {
            self.compass.distance(world, progress, feet)
        });
        self.reached.insert(feet);
        self.marks += world.memory.marks.all().len() + world.shots.len();
        self.nodes.push(node);
        self.tried += 1;
    }

    /// States with the same likeness are so alike that only the first is followed up.
    fn likeness(&self, node: &Node) -> u64 {
        let (world, player) = (&node.world, &node.world.player);
        let (place, speed, beat) = self.frontier.temper.grain();
        let mut hasher = DefaultHasher::new();
        let coarse = [player.body.min / place, player.velocity / speed]
            .map(|pair| pair.to_array().map(|n| (n + 0.5) as i32));
        let flags = [
            player.on_ground,
            player.can_dash,
            player.dashing > 0,
            player.dash_rest > 0,
            player.ground_grace > 0,
            player.facing > 0.0,
        ];
        (coarse, flags, player.held, node.calm >= moves::CALM, world.shots.len()).hash(&mut hasher);
        for &(id, mark) in world.memory.marks.all() {
            let age = if mark.until >= Mark::FOR_THIS_LIFE {
                0
            } else {
                (world.tick() - mark.since) / (2 * beat)
            };
            let near = world.space().moment(id).rect.touches(player.body.grow(32.0));
            (mark.until == Mark::FOR_GOOD || near)
                .then_some((id, age))
                .inspect(|mark| mark.hash(&mut hasher));
        }
        // Time matters only near objects that go through a cycle.
        world.objects_near(player.body.grow(NEARBY), |now| {
            now.object.periods().for_each(|period| {
                ((f64::from(world.tick()) % period) as u32 / beat).hash(&mut hasher)
            });
        });
        hasher.finish()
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

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

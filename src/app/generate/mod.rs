//! Levels from a seed. `docs/generator.md` says what they are like, and how to add to them.
//!
//! A [`Plan`] picks the route's shape and the pieces, a [`Layout`] puts the route's rooms on the map,
//! and a [`Draft`] fills them. The solver then has to follow the route with every coin and with room
//! for error. A room in which it gets stuck is filled again. The search is bounded by counted
//! states, so a seed gives the same level everywhere.

mod assembly;
mod dice;
mod draft;
mod fixtures;
mod lane;
mod layout;
mod names;
mod object;
mod pieces;
mod plan;
mod room;
mod scenery;
mod shape;
mod style;
mod terrain;
#[cfg(test)]
mod tests;
mod twist;

use draft::Draft;
use layout::Layout;
use plan::Plan;
pub use twist::Twist;

use crate::level::{Level, Tile};
use crate::replay::Run;
use crate::sim::{Input, State, TICK_RATE, World};
use crate::solve::Solver;
use crate::util::units::TilePos;

/// Raise this whenever a seed may give a different level.
pub const VERSION: u32 = 2;
pub const DEFAULT_DIFFICULTY: u32 = 3;

/// For each difficulty, the ticks of timing across which every jump and dash has to work.
const SLACK: [u32; 5] = [12, 10, 8, 7, 6];
/// The most states that the solver may spend on the way from one stop to the next.
const STATES_PER_STOP: usize = 6_000;
/// For how many ticks a blind player goes on without getting further.
const BLIND_PATIENCE: u32 = 15 * TICK_RATE;
const MAX_LAYOUTS: u64 = 12;
const DRAFTS_PER_LAYOUT: u64 = 8;
/// Par, the time for gold, is the time of the proof, with all its coins, multiplied by this.
const PAR_FACTOR: f32 = 1.15;

/// All that a level depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    /// From 1 to 5.
    pub difficulty: u32,
    pub twist: Option<Twist>,
}

impl Recipe {
    pub fn new(seed: u64, difficulty: u32) -> Self {
        Self { seed, difficulty, twist: None }
    }

    /// The Daily of a day, counted from the start of 1970.
    pub fn daily(day: u64) -> Self {
        Self { twist: Some(Twist::of_day(day)), ..Self::new(day, DEFAULT_DIFFICULTY) }
    }
}

pub struct Generated {
    pub level: Level,
    pub proof: Run,
    pub theme: &'static str,
    pub shape: &'static str,
    /// The names of the pieces that it is made of.
    pub pieces: Vec<&'static str>,
    /// For each room, the tiles at which the player enters and leaves it.
    pub rooms: Vec<[TilePos; 2]>,
    pub slack: u32,
    pub attempts: u64,
}

/// Why a draft is no good.
enum Fault {
    /// The solver did not get to this stop.
    Stuck(TilePos),
    /// No single room is to blame.
    Layout,
}

pub fn generate(recipe: Recipe) -> Option<Generated> {
    let plan = Plan::new(Recipe { difficulty: recipe.difficulty.clamp(1, 5), ..recipe });
    let slack = SLACK[plan.recipe.difficulty as usize - 1];
    let mut attempts = 0;
    for layout in (0..MAX_LAYOUTS).filter_map(|number| Layout::new(&plan, number)) {
        let mut failures = vec![0; layout.rooms.len()];
        for _ in 0..DRAFTS_PER_LAYOUT {
            attempts += 1;
            let draft = Draft::new(&plan, &layout, &failures);
            match prove(&draft, plan.recipe.difficulty, slack) {
                Ok((level, proof)) => {
                    let (theme, shape) = (plan.style.theme.name(), plan.shape.name);
                    let (rooms, pieces) = (draft.room_ends(&layout), draft.pieces);
                    return Some(Generated {
                        level,
                        proof,
                        theme,
                        shape,
                        pieces,
                        rooms,
                        slack,
                        attempts,
                    });
                }
                Err(Fault::Stuck(tile)) => {
                    draft.rooms_before(tile).for_each(|room| failures[room] += 1)
                }
                Err(Fault::Layout) => break,
            }
        }
    }
    None
}

/// The finished level, and a run that takes every coin.
fn prove(draft: &Draft, difficulty: u32, slack: u32) -> Result<(Level, Run), Fault> {
    let parse = |text| Level::parse(text, "").map_err(|_| Fault::Layout);
    let start = World::new(parse(draft.text(None, &[]))?);
    if !start.warnings().is_empty() || (difficulty > 1 && is_won_blindly(&start)) {
        return Err(Fault::Layout);
    }
    // The solver is led along the route by a coin at each stop, in a copy of the level.
    let stops = Vec::from_iter(draft.stops.iter().map(|stop| stop.tile));
    let solver = Solver::new(parse(draft.text(None, &stops))?).with_slack(slack).greedy();
    let run = solver.follow(stops, STATES_PER_STOP);
    let script = run.map_err(|missed| Fault::Stuck(missed.unwrap_or(draft.flag)))?.script().clone();
    let par = (script.ticks() as f32 * PAR_FACTOR / TICK_RATE as f32).ceil();
    let level = parse(draft.text(Some(par), &[]))?;
    let proof = Run::record(level.clone(), script);
    let coins = level.coins().count() as u32;
    (proof.coins_on(level.clone()) == Some(coins)).then_some((level, proof)).ok_or(Fault::Layout)
}

/// Whether holding one direction and jumping at a fixed period reaches the flag.
fn is_won_blindly(start: &World) -> bool {
    let wins = |way: f32, period: u32| {
        let (mut world, mut furthest, mut deadline) = (start.clone(), f32::MIN, 1);
        while world.tick() < deadline && world.state() != State::Won {
            let jump =
                if world.tick() % period < period * 2 / 3 { Input::JUMP } else { Input::NONE };
            world.step(Input::toward(way) | jump);
            if way * world.body().min.x > furthest {
                (furthest, deadline) = (way * world.body().min.x, world.tick() + BLIND_PATIENCE);
            }
        }
        world.state() == State::Won
    };
    let level = start.level();
    let flag = level.tiles_in(level.bounds()).find(|tile| tile.2 == Tile::Goal);
    let way = flag.map_or(1.0, |(x, y, _)| (Tile::bounds(x, y).min.x - level.start.x).signum());
    [2, 9, 16, 23, 30, 40, 47, 60].into_iter().any(|period| wins(way, period))
}

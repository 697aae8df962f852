//! Levels from a seed. `docs/generator.md` says what they are like.
//!
//! A plan lays pieces of ground end to end. The solver then has to finish the result with every
//! coin and with room for error, or it is thrown away and another is laid. The search is bounded by
//! counted states, so a seed gives the same level everywhere.

mod builder;
mod hazards;
mod leaps;
mod names;
mod plan;
mod shapes;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::level::Level;
use crate::replay::Run;
use crate::sim::{Input, Random, State, TICK_RATE, World};
use crate::solve::Solver;
use crate::util::job::Job;

/// Raise this whenever a seed may give a different level.
pub const VERSION: u32 = 2;
pub const DEFAULT_DIFFICULTY: u32 = 3;

/// For each difficulty, the ticks of timing across which every jump and dash has to work.
const SLACK: [u32; 5] = [12, 10, 8, 7, 6];
const MAX_STATES: usize = 22_000;
const MAX_ATTEMPTS: u64 = 200;
/// Par, the time for gold, is the solver's time multiplied by this.
const PAR_FACTOR: f32 = 1.3;

pub struct Generated {
    pub level: Level,
    pub proof: Run,
    pub theme: &'static str,
    /// The names of the pieces that it is made of.
    pub pieces: Vec<&'static str>,
    pub slack: u32,
    pub attempts: u64,
}

/// `difficulty` is from 1 to 5. Attempts run in parallel, and the lowest-numbered success wins, so
/// the number of cores makes no difference.
pub fn generate(seed: u64, difficulty: u32) -> Option<Generated> {
    generate_on(thread::available_parallelism().map_or(1, usize::from).min(4), seed, difficulty)
}

fn generate_on(cores: usize, seed: u64, difficulty: u32) -> Option<Generated> {
    // The number of the next attempt, and of the last one that is still of use.
    let counters = Arc::new((AtomicU64::new(1), AtomicU64::new(MAX_ATTEMPTS)));
    let work = move || {
        let (next, last) = &*counters;
        let is_wanted = |number| number <= last.load(Relaxed);
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let generated = numbers.take_while(|&number| is_wanted(number)).find_map(|number| {
            attempt(seed, difficulty.clamp(1, 5), number, || is_wanted(number))
        })?;
        last.fetch_min(generated.attempts, Relaxed);
        Some(generated)
    };
    let workers = std::iter::repeat_n(work.clone(), cores - 1);
    let jobs: Vec<_> = workers.flat_map(|work| Job::spawn(move |_| work())).collect();
    let all = [work()].into_iter().chain(jobs.into_iter().filter_map(|mut job| job.wait()));
    all.flatten().min_by_key(|generated| generated.attempts)
}

fn attempt(
    seed: u64,
    difficulty: u32,
    number: u64,
    is_wanted: impl Fn() -> bool,
) -> Option<Generated> {
    // The theme and the mechanics stay for a few attempts, or those that are easy to prove would
    // crowd out the rest.
    let stream = |number: u64| Random::new(seed, number * 8 + u64::from(difficulty));
    let draft = plan::lay_out(stream(1000 + number / 4), stream(number), difficulty);
    let heading = format!("# Seed {seed}, difficulty {difficulty}, generator {VERSION}.");
    let plan::Draft { head, body, theme, pieces } = draft;
    let parse = |par: &str| Level::parse(format!("{heading}\nformat = 1\n{head}{par}{body}"), "");
    let unproved = parse("").ok()?;
    let start = World::new(unproved.clone());
    if !start.warnings().is_empty() || (difficulty > 1 && is_won_blindly(&start)) {
        return None;
    }
    let slack = SLACK[difficulty as usize - 1];
    let mut solver = Solver::new(unproved).with_slack(slack).with_every_coin().greedy();
    let mut budgets = (0..=MAX_STATES).step_by(200).take_while(|_| is_wanted());
    let run = budgets.find_map(|states| solver.run_within(states))?;
    let ticks = solver.route()?.script().ticks().min(run.script().ticks());
    let par = (ticks as f32 * PAR_FACTOR / TICK_RATE as f32).ceil();
    let level = parse(&format!("par = {par}\n")).ok()?;
    let proof = Run::record(level.clone(), run.script().clone());
    Some(Generated { level, proof, theme, pieces, slack, attempts: number })
}

/// Whether holding right and jumping at a fixed period reaches the flag within a minute.
fn is_won_blindly(start: &World) -> bool {
    [2, 9, 16, 23, 30, 40, 47, 60].into_iter().any(|period: u32| {
        let mut world = start.clone();
        (0..60 * TICK_RATE).any(|tick| {
            let is_jumping = tick % period < period * 2 / 3;
            world.step(if is_jumping { Input::RIGHT | Input::JUMP } else { Input::RIGHT });
            world.state() == State::Won
        })
    })
}

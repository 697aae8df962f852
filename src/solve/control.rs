//! The solver's options and drivers that only the program uses.

use std::sync::Arc;
use std::thread::available_parallelism;

use super::coin_plan::CoinPlan;
use super::frontier::Strategy;
use super::{Outcome, Solver};
use crate::replay::Run;
use crate::util::job::Job;
use crate::util::units::TilePos;

impl Solver {
    /// Cares more for finding a run soon than for how fast the run is.
    pub(crate) fn greedy(mut self) -> Self {
        self.first_strategy = Strategy::Greedy;
        self.restart_from(0, Strategy::Greedy);
        self
    }

    /// Starts the fallback search at once, on a second core, and not only when the first search
    /// gives up. The answer stays the same. Call this after all other options.
    pub(crate) fn on_two_cores(mut self) -> Self {
        if available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            let Self { slack, first_strategy, wants_coins, .. } = self;
            let level = Arc::clone(&self.start.statics.level);
            let mut next = Self { slack, first_strategy, wants_coins, ..Self::new(level) };
            next.restart_from(0, Strategy::Exhaustive);
            let job = Job::spawn(move |token| {
                let outcome = next.work_while(|_| !token.is_cancelled());
                (Box::new(next), outcome)
            });
            self.fallback = job.ok().map(|job| Box::new(|| job.stop()) as _);
        }
        self
    }

    /// Searches until there is an answer, or `keep_going` returns false.
    pub(crate) fn work_while(&mut self, mut keep_going: impl FnMut(&Self) -> bool) -> Outcome {
        let mut outcome = Outcome::Searching;
        while matches!(outcome, Outcome::Searching) && keep_going(self) {
            outcome = self.work();
        }
        outcome
    }

    /// Searches until there is an answer, or the work done is worth `states` states.
    #[cfg(test)]
    pub(crate) fn run_within(&mut self, states: usize) -> Option<Run> {
        match self.work_while(|solver| solver.tried + solver.extra_work < states) {
            Outcome::Found(run) => Some(*run),
            Outcome::Searching | Outcome::NotFound => None,
        }
    }

    /// Searches for a run that takes `coins`, led by their order, with work worth `states` states for each.
    /// The error is the coin that it did not get to, or `None` for the flag.
    pub(crate) fn follow(
        mut self,
        coins: Vec<TilePos>,
        states: usize,
    ) -> Result<Run, Option<TilePos>> {
        self.coin_plan = Some(CoinPlan::in_order(coins.clone()));
        self.coin_order = Some(coins);
        self.restart_from(0, self.first_strategy);
        let (mut base, mut limit, mut stuck) = (self.base, states, None);
        let outcome = self.work_while(|solver| {
            let Some(plan) = &solver.coin_plan else { return false };
            let work = solver.tried + solver.extra_work;
            if solver.base != base {
                (base, limit) = (solver.base, work + states);
            }
            stuck = plan.missed.first().copied().or(plan.wanted().nth(plan.had_first.into()));
            work < limit && plan.missed.is_empty()
        });
        match outcome {
            Outcome::Found(run) => Ok(*run),
            Outcome::Searching | Outcome::NotFound => Err(stuck),
        }
    }

    /// The coins that have been given up, and those not tried yet. There are none until a run
    /// without coins has been found.
    pub(crate) fn missing_coins(&self) -> [Vec<TilePos>; 2] {
        let Some(plan) = &self.coin_plan else { return Default::default() };
        [plan.missed.clone(), plan.wanted().collect()]
    }
}

//! The solver, in the background so that the editor stays responsive.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::level::Level;
use crate::replay::Run;
use crate::sim::World;
use crate::solve::checkpoints::CheckpointSearch;
use crate::solve::{Outcome, Solver};
use crate::util::job::Job;
use crate::util::units::TilePos;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The search stops when this is dropped.
pub(super) struct Search {
    pub outcome: Outcome,
    pub reached: Vec<TilePos>,
    /// The required coins that the solver did not reach; or, with a run, the checkpoints that are traps.
    pub missed: Vec<TilePos>,
    progress: Receiver<Vec<TilePos>>,
    job: Job<(Outcome, Vec<TilePos>)>,
}

impl Search {
    pub fn start(level: Arc<Level>, coins: bool) -> std::io::Result<Self> {
        let (sender, progress) = channel();
        let job = Job::spawn(move |token| {
            let solver = Solver::new(Arc::clone(&level));
            let mut solver = if coins { solver.with_every_coin() } else { solver }.on_two_cores();
            let (began, mut sent) = (Instant::now(), Instant::now());
            let send = |solver: &Solver| drop(sender.send(solver.reached().collect()));
            let outcome = solver.work_while(|solver| {
                if sent.elapsed() > PROGRESS_INTERVAL {
                    sent = Instant::now();
                    send(solver);
                }
                began.elapsed() < TIME_LIMIT && !token.is_cancelled()
            });
            send(&solver);
            let Outcome::Found(run) = &outcome else {
                return (Outcome::NotFound, solver.missing_coins().concat());
            };
            let keep_going = || began.elapsed() < 2 * TIME_LIMIT && !token.is_cancelled();
            let traps = CheckpointSearch::new(World::new(level), Some(run), keep_going).traps();
            (outcome, traps.found)
        })?;
        Ok(Self { outcome: Outcome::Searching, reached: vec![], missed: vec![], progress, job })
    }

    /// Collects the progress, and returns whether the search has just ended.
    pub fn poll(&mut self) -> bool {
        let result = self.job.poll();
        self.progress.try_iter().for_each(|reached| self.reached = reached);
        result.map(|result| (self.outcome, self.missed) = result).is_some()
    }

    pub fn run(&self) -> Option<&Run> {
        if let Outcome::Found(run) = &self.outcome { Some(run) } else { None }
    }
}

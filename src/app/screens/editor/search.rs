//! The solver, on a thread of its own so that the editor stays alive.

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::level::Level;
use crate::level::document::Cell;
use crate::replay::Run;
use crate::solve::{Outcome, Solver};

const BUDGET: Duration = Duration::from_secs(20);
const REPORT_EVERY: Duration = Duration::from_millis(200);

type Report = (Outcome, Vec<Cell>, Vec<Cell>);

/// The search stops when this is dropped.
pub(super) struct Search {
    pub outcome: Outcome,
    pub reached: Vec<Cell>,
    /// The coins that it was to take, and did not get to.
    pub missed: Vec<Cell>,
    reports: Receiver<Report>,
    _wanted: Arc<()>,
}

impl Search {
    pub fn start(level: Arc<Level>, coins: bool) -> std::io::Result<Self> {
        let ((report, reports), wanted) = (channel(), Arc::new(()));
        let still_wanted = Arc::downgrade(&wanted);
        thread::Builder::new().name("solver".into()).spawn(move || {
            let solver =
                if coins { Solver::new(level).with_every_coin() } else { Solver::new(level) };
            search(solver.on_two_cores(), &still_wanted, |outcome, solver| {
                drop(report.send((
                    outcome,
                    solver.reached().collect(),
                    solver.coins_lacking().concat(),
                )))
            })
        })?;
        Ok(Self {
            outcome: Outcome::Searching,
            reached: Vec::new(),
            missed: Vec::new(),
            reports,
            _wanted: wanted,
        })
    }

    /// Takes in the news, and says whether there was any.
    pub fn poll(&mut self) -> bool {
        self.reports
            .try_iter()
            .last()
            .map(|report| (self.outcome, self.reached, self.missed) = report)
            .is_some()
    }

    pub fn run(&self) -> Option<&Run> {
        if let Outcome::Found(run) = &self.outcome { Some(run) } else { None }
    }
}

fn search(mut solver: Solver, wanted: &Weak<()>, report: impl Fn(Outcome, &Solver)) {
    let began = Instant::now();
    let mut reported = began;
    while wanted.strong_count() > 0 {
        match solver.work() {
            Outcome::Searching if began.elapsed() > BUDGET => {
                return report(Outcome::NotFound, &solver);
            }
            Outcome::Searching if reported.elapsed() < REPORT_EVERY => {}
            Outcome::Searching => {
                reported = Instant::now();
                report(Outcome::Searching, &solver);
            }
            outcome => return report(outcome, &solver),
        }
    }
}

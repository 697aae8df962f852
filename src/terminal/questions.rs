//! What the terminal is asked, and the count of its answers. The loop never waits for one; only
//! the exit does, so that none is left for the shell to read.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// "Are you well?" Terminals answer in order, so the answer says that all before it has been read.
pub(super) const STATUS: &str = "\x1b[5n";
/// Which of kitty's keyboard flags are on.
pub(super) const KEYBOARD: &str = "\x1b[?u";
pub(super) const NAME: &str = "\x1b[>q";

/// How long the first answer is waited for, and each one after it.
const FIRST_PATIENCE: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_millis(1500);

struct Tally {
    owed: usize,
    answers: bool,
    first_asked: Option<Instant>,
}

static TALLY: Mutex<Tally> = Mutex::new(Tally { owed: 0, answers: false, first_asked: None });
static ANSWERED: Condvar = Condvar::new();

fn tally() -> MutexGuard<'static, Tally> {
    TALLY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The Windows console would turn an answer into key presses.
pub(super) const fn can_ask() -> bool {
    cfg!(unix)
}

/// [`STATUS`] is about to be sent.
pub(super) fn note_question() {
    let mut tally = tally();
    tally.owed += 1;
    tally.first_asked.get_or_insert_with(Instant::now);
}

pub(super) fn note_answer() {
    let mut tally = tally();
    (tally.owed, tally.answers) = (tally.owed.saturating_sub(1), true);
    ANSWERED.notify_all();
}

pub(super) fn has_answered() -> bool {
    tally().answers
}

/// Waits for the answers that are owed, for as long as they keep coming.
pub(super) fn settle() {
    let mut tally = tally();
    while tally.owed > 0 {
        let patience = match tally.first_asked {
            Some(asked) if !tally.answers => FIRST_PATIENCE.saturating_sub(asked.elapsed()),
            _ => PATIENCE,
        };
        let waited;
        (tally, waited) =
            ANSWERED.wait_timeout(tally, patience).unwrap_or_else(PoisonError::into_inner);
        if waited.timed_out() {
            tally.owed = 0;
        }
    }
}

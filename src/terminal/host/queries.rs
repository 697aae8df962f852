//! Queries to the terminal, and a count of the replies that are pending. The loop never waits for a
//! reply; only the exit does, so that none is left for the shell to read.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Device status report (DSR). Terminals reply in order, so a reply acknowledges all earlier
/// output.
pub(crate) const STATUS: &str = "\x1b[5n";
/// Which of kitty's keyboard flags are on.
pub(crate) const KEYBOARD_FLAGS: &str = "\x1b[?u";
/// The Windows console would turn a reply into key presses.
pub(crate) const SUPPORTED: bool = cfg!(unix);

/// How long to wait for the first reply ever, and for each later one.
const FIRST_TIMEOUT: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_millis(1500);

/// Of status queries and their replies.
struct Counts {
    pending: usize,
    has_replied: bool,
    first_sent: Option<Instant>,
}

// Static because the panic hook waits for replies too.
static COUNTS: Mutex<Counts> =
    Mutex::new(Counts { pending: 0, has_replied: false, first_sent: None });
static REPLIED: Condvar = Condvar::new();

fn counts() -> MutexGuard<'static, Counts> {
    COUNTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`STATUS`] is about to be sent.
pub(super) fn record_query() {
    let mut counts = counts();
    counts.pending += 1;
    counts.first_sent.get_or_insert_with(Instant::now);
}

pub(super) fn record_reply() {
    let mut counts = counts();
    (counts.pending, counts.has_replied) = (counts.pending.saturating_sub(1), true);
    REPLIED.notify_all();
}

pub(super) fn has_replied() -> bool {
    counts().has_replied
}

/// Waits for the pending replies, for as long as they keep coming.
pub(super) fn wait_for_replies() {
    let mut counts = counts();
    while counts.pending > 0 {
        let timeout = match counts.first_sent {
            Some(sent) if !counts.has_replied => FIRST_TIMEOUT.saturating_sub(sent.elapsed()),
            _ => TIMEOUT,
        };
        let waited;
        (counts, waited) =
            REPLIED.wait_timeout(counts, timeout).unwrap_or_else(PoisonError::into_inner);
        if waited.timed_out() {
            counts.pending = 0;
        }
    }
}

//! A second core's share of a search.
//!
//! When a tidy search gives up, a restless one begins afresh. So that one can begin at once, beside
//! it, and the answer is the same.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// Work that goes on by itself until it is asked for, or this is dropped.
pub(super) struct Relief<S, T> {
    wanted: Arc<()>,
    work: JoinHandle<(S, Option<T>)>,
}

impl<S: Send + 'static, T: Send + 'static> Relief<S, T> {
    /// Calls `step` until it gives something. There is none without a core to spare.
    pub fn start(mut state: S, step: fn(&mut S) -> Option<T>) -> Option<Self> {
        thread::available_parallelism().ok().filter(|cores| cores.get() > 1)?;
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let work = move || {
            let mut result = None;
            while result.is_none() && still_wanted.strong_count() > 0 {
                result = step(&mut state);
            }
            (state, result)
        };
        Some(Self { wanted, work: thread::Builder::new().name("relief".into()).spawn(work).ok()? })
    }

    /// The state as far as it has got, and its result if it has one.
    pub fn stop(self) -> Option<(S, Option<T>)> {
        drop(self.wanted);
        self.work.join().ok()
    }
}

//! Work on a background thread.

use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

/// A computation on its own thread. Dropping the job cancels the work. A panic in the work is
/// raised again in the thread that asks for the result.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    alive: Arc<()>,
}

/// How long-running work learns that it should stop.
pub struct CancelToken(Weak<()>);

impl CancelToken {
    pub fn is_cancelled(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl<T: Send + 'static> Job<T> {
    /// Fails only if the system has no thread to give.
    pub fn spawn(work: impl FnOnce(CancelToken) -> T + Send + 'static) -> std::io::Result<Self> {
        let alive = Arc::new(());
        let token = CancelToken(Arc::downgrade(&alive));
        Ok(Self { thread: Some(thread::Builder::new().spawn(|| work(token))?), alive })
    }

    /// Takes the result, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        self.thread.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// Blocks for the result, unless that has been taken already.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Cancels the work, and blocks for its partial result.
    pub fn stop(mut self) -> Option<T> {
        self.alive = Arc::default();
        self.wait()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stopping_cancels_the_work_and_gives_its_result() {
        let job = Job::spawn(|token| (0_u64..).find(|_| token.is_cancelled()).map(|_| "stopped"));
        assert_eq!(job.unwrap().stop(), Some(Some("stopped")));
    }

    #[test]
    #[should_panic(expected = "in the background")]
    fn a_panic_reaches_whoever_polls() {
        let mut job = Job::<()>::spawn(|_| panic!("in the background")).unwrap();
        while job.poll().is_none() {}
    }
}

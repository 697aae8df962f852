//! Signals and job control. Windows has neither, and in raw mode its Ctrl+C arrives as a key.

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(unix))]
pub(super) use elsewhere::*;
#[cfg(unix)]
pub(super) use unix::*;

use super::Exit;

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub(super) enum Signal {
    End(Exit),
    Resized,
    Suspend,
    Resume,
}

static CATCHING: AtomicBool = AtomicBool::new(false);

/// While this lives, signals go to the loop.
pub(super) struct Catching;

impl Catching {
    pub fn start() -> Self {
        CATCHING.store(true, Ordering::SeqCst);
        Self
    }
}

impl Drop for Catching {
    fn drop(&mut self) {
        CATCHING.store(false, Ordering::SeqCst);
    }
}

#[cfg(unix)]
mod unix {
    use std::{io, thread};

    use rustix::process::kill_current_process_group;
    use signal_hook::consts::signal::*;
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::{CATCHING, Exit, Ordering, Signal};
    use crate::terminal::session;

    pub(in crate::terminal) fn watch_signals(
        tell: impl Fn(Signal) + Send + 'static,
    ) -> io::Result<()> {
        let mut signals = Signals::new([
            SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXCPU, SIGXFSZ,
        ])?;
        let watch = move || {
            for signal in &mut signals {
                // The write that went past the limit fails, and whoever made it can say so.
                if signal == SIGXFSZ {
                    continue;
                }
                // Between loops, a signal does what it would have done without us.
                if !CATCHING.load(Ordering::SeqCst) {
                    let _ = emulate_default_handler(signal);
                    continue;
                }
                tell(match signal {
                    SIGHUP => Signal::End(Exit::HungUp),
                    SIGWINCH => Signal::Resized,
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Resume,
                    _ => Signal::End(Exit::Signal(signal)),
                });
            }
        };
        thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
    }

    /// Does what Ctrl+Z does outside raw mode: it signals the whole job, so that a script which
    /// started the game stops too. The terminal goes back first, since the shell wakes at once.
    pub fn ask_to_suspend() {
        session::restore();
        if kill_current_process_group(rustix::process::Signal::TSTP).is_err() {
            stop();
        }
    }

    /// Returns when the process is continued.
    pub fn stop() {
        let _ = emulate_default_handler(SIGTSTP);
    }
}

#[cfg(not(unix))]
mod elsewhere {
    pub(in crate::terminal) fn watch_signals(_: impl Fn(super::Signal)) -> std::io::Result<()> {
        Ok(())
    }

    pub fn ask_to_suspend() {}

    pub fn stop() {}
}

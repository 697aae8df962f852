//! Input and signals, gathered by threads of their own into one queue.
//!
//! crossterm's `poll` can block past its timeout on half an escape sequence, so the loop never
//! calls it: a thread blocks in `read`, and the loop waits on the queue.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crossterm::event::Event;

use super::Exit;

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
pub(super) enum Message {
    Input(Event),
    End(Exit),
    Suspend,
    Resume,
}

/// The queue. A blocked `read` cannot be called off, so the threads last as long as the process
/// and serve every loop that it runs.
pub(super) fn open() -> io::Result<MutexGuard<'static, Option<Receiver<Message>>>> {
    static INBOX: Mutex<Option<Receiver<Message>>> = Mutex::new(None);
    let mut inbox = INBOX.lock().unwrap_or_else(PoisonError::into_inner);
    if inbox.is_none() {
        let (sender, receiver) = channel();
        jobs::watch_signals(sender.clone())?;
        thread::Builder::new().name("input".into()).spawn(move || read_input(&sender))?;
        *inbox = Some(receiver);
    }
    Ok(inbox)
}

fn read_input(sender: &Sender<Message>) {
    loop {
        match crossterm::event::read() {
            Ok(event) => drop(sender.send(Message::Input(event))),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return drop(sender.send(Message::End(Exit::HungUp))),
        }
    }
}

#[cfg(unix)]
pub(super) mod jobs {
    use rustix::process::{Signal, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::{Exit, Message, Sender, io, thread};
    use crate::terminal::session;

    pub(super) fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let watch = move || {
            for signal in &mut signals {
                // Between loops, a signal does what it would have done without us.
                if !crate::terminal::run::is_running() {
                    let _ = emulate_default_handler(signal);
                    continue;
                }
                let _ = sender.send(match signal {
                    SIGHUP => Message::End(Exit::HungUp),
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Resume,
                    _ => Message::End(Exit::Signal(signal)),
                });
            }
        };
        thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
    }

    /// Does what Ctrl+Z does outside raw mode: it signals the whole job, so that a script which
    /// started the game stops too. The terminal goes back first, since the shell wakes at once.
    pub fn ask_to_suspend() {
        session::restore();
        if kill_current_process_group(Signal::TSTP).is_err() {
            stop();
        }
    }

    /// Returns when the process is continued.
    pub fn stop() {
        let _ = emulate_default_handler(SIGTSTP);
    }
}

/// Windows has no job control, and in raw mode its Ctrl+C arrives as a key.
#[cfg(not(unix))]
pub(super) mod jobs {
    pub(super) fn watch_signals(_: super::Sender<super::Message>) -> std::io::Result<()> {
        Ok(())
    }

    pub fn ask_to_suspend() {}

    pub fn stop() {}
}

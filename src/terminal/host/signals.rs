//! Unix signals and job control.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::message::{Message, MessageSender};
use crate::terminal::Exit;

// Static because signal handlers cannot be uninstalled: one thread serves every loop of a process.
static INSTALLED: AtomicBool = AtomicBool::new(false);
static CURRENT_LOOP: Mutex<Option<MessageSender>> = Mutex::new(None);

fn current_loop() -> MutexGuard<'static, Option<MessageSender>> {
    CURRENT_LOOP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, signals go to the loop as messages.
pub(super) struct Forwarding;

impl Forwarding {
    pub fn start(sender: MessageSender) -> io::Result<Self> {
        if !INSTALLED.load(Ordering::SeqCst) {
            let mut signals = Signals::new([
                SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXCPU, SIGXFSZ,
            ])?;
            let work = move || signals.forever().for_each(forward);
            thread::Builder::new().name("signals".into()).spawn(work)?;
            INSTALLED.store(true, Ordering::SeqCst);
        }
        *current_loop() = Some(sender);
        Ok(Self)
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        *current_loop() = None;
    }
}

fn forward(signal: i32) {
    let message = match signal {
        // The write that passed the file size limit fails, and its caller reports that.
        SIGXFSZ => return,
        SIGHUP => Message::Exit(Exit::HungUp),
        SIGWINCH => Message::Resized,
        SIGTSTP => Message::Suspend,
        SIGCONT => Message::Resume,
        _ => Message::Exit(Exit::Signal(signal)),
    };
    match &*current_loop() {
        Some(sender) => sender.send(message),
        None => _ = emulate_default_handler(signal),
    }
}

/// Does what Ctrl+Z does outside raw mode: signals the whole job, so a wrapper script stops too.
pub(super) fn suspend_job() {
    if kill_current_process_group(Signal::TSTP).is_err() {
        stop_process();
    }
}

/// Returns when the process is continued.
pub(super) fn stop_process() {
    let _ = emulate_default_handler(SIGTSTP);
}

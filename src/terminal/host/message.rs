//! The one queue that the loop waits on, fed by the input, signal and X11 threads.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crate::terminal::input::{InputEvent, keyboard::X11KeyState};
use crate::terminal::{Exit, KeyCode};

/// Windows ends a wait on a channel only when its timer ticks, every 15.6 ms. A sleep is exact.
const TIMER_STEP: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals and X11"))]
pub(super) enum Message {
    Input(InputEvent),
    X11Key(KeyCode, X11KeyState),
    Exit(Exit),
    Resized,
    Suspend,
    Resume,
}

/// Timestamps each message, since the loop may be busy when it arrives.
#[derive(Clone)]
pub(super) struct MessageSender(Sender<(Message, Instant)>);

impl MessageSender {
    pub fn send(&self, message: Message) {
        let _ = self.0.send((message, Instant::now()));
    }
}

pub(super) fn channel() -> (MessageSender, Receiver<(Message, Instant)>) {
    let (sender, receiver) = mpsc::channel();
    (MessageSender(sender), receiver)
}

/// Waits for a message, and for no longer than `timeout`.
pub(super) fn receive<T>(messages: &Receiver<T>, timeout: Duration) -> Option<T> {
    let deadline = Instant::now() + timeout;
    let message = match timeout.checked_sub(TIMER_STEP) {
        Some(coarse) => messages.recv_timeout(coarse).ok(),
        None => messages.try_recv().ok(),
    };
    // What arrives during the sleep has its own time, and is still handled before the frame.
    message.or_else(|| {
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        messages.try_recv().ok()
    })
}

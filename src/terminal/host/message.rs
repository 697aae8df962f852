//! The one queue that the loop waits on, fed by the input, signal and X11 threads.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::terminal::input::{InputEvent, keyboard::X11KeyState};
use crate::terminal::{Exit, KeyCode};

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

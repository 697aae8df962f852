use std::io;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};

use super::message::{Message, MessageSender};
use super::queries;
use super::tty::{Tty, Waker};
use crate::terminal::Exit;
use crate::terminal::input::{InputEvent, Reply};

/// The thread that reads input. It ends when this is stopped or dropped.
pub(super) struct Reader {
    /// Dropped in this order, so that the thread wakes to find its owner gone.
    alive: (Sender<()>, Waker),
    thread: JoinHandle<()>,
}

impl Reader {
    pub fn spawn(sender: MessageSender) -> io::Result<Self> {
        let (mut tty, (alive, owner)) = (Tty::open()?, channel());
        let alive = (alive, tty.waker()?);
        let thread = thread::Builder::new().name("input".into()).spawn(move || {
            while owner.try_recv() == Err(TryRecvError::Empty) {
                let Ok(events) = tty.read() else {
                    return sender.send(Message::Exit(Exit::HungUp));
                };
                for event in events {
                    if event == InputEvent::Reply(Reply::Status) {
                        queries::record_reply();
                    }
                    sender.send(Message::Input(event));
                }
            }
        })?;
        Ok(Self { alive, thread })
    }

    /// Waits for the thread to end, so that it cannot take the next program's input.
    pub fn stop(self) {
        drop(self.alive);
        let _ = self.thread.join();
    }
}

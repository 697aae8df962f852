//! Input and signals, gathered by threads of their own into one queue that the loop waits on.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::input::{self, Answer, Report};
use super::jobs::{self, Signal};
use super::keyboard::Sighting;
use super::{Exit, questions};

pub(super) enum Message {
    Input(Report),
    Sighted(KeyCode, Sighting),
    Signal(Signal),
}

/// The way in. Each message is stamped with the time, since the loop may be busy when it comes.
#[derive(Clone)]
pub(super) struct Post(Sender<(Message, Instant)>);

impl Post {
    pub fn send(&self, message: Message) {
        let _ = self.0.send((message, Instant::now()));
    }
}

struct Queue {
    post: Post,
    messages: Receiver<(Message, Instant)>,
}

/// The queue, for one reader at a time.
pub(super) struct Inbox(MutexGuard<'static, Option<Queue>>);

/// A blocked `read` cannot be called off, so the threads last as long as the process and serve
/// every loop that it runs.
pub(super) fn open() -> io::Result<Inbox> {
    static QUEUE: Mutex<Option<Queue>> = Mutex::new(None);
    let mut queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
    if queue.is_none() {
        let (sender, messages) = channel();
        let post = Post(sender);
        let (for_input, for_signals) = (post.clone(), post.clone());
        input::listen(move |report| {
            if report == Some(Report::Answer(Answer::Status)) {
                questions::note_answer();
            }
            let gone = Message::Signal(Signal::End(Exit::HungUp));
            for_input.send(report.map_or(gone, Message::Input));
        })?;
        jobs::watch_signals(move |signal| for_signals.send(Message::Signal(signal)))?;
        *queue = Some(Queue { post, messages });
    }
    Ok(Inbox(queue))
}

impl Inbox {
    pub fn receive(&self, patience: Duration) -> Option<(Message, Instant)> {
        self.0.as_ref()?.messages.recv_timeout(patience).ok()
    }

    pub fn post(&self) -> Option<Post> {
        Some(self.0.as_ref()?.post.clone())
    }
}

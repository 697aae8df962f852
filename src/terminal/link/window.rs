//! Pacing frames by the terminal's answers.
//!
//! ssh buffers megabytes before a write has to wait, so only the terminal can say how far it has
//! got. Each frame ends with a question, and the bytes that are not yet answered are kept to what
//! the link carries in a round trip and a little more.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::SLOWEST;

/// How long a frame may have to wait behind others.
const QUEUE: Duration = Duration::from_millis(60);
/// After this much more silence than the link explains, the player is looking at a still.
const STALLED: Duration = Duration::from_millis(300);
/// After this much, the answers are taken to have been lost.
const LOST: Duration = Duration::from_secs(2);
/// How often a terminal that has stopped answering is tried again.
const RETRY: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
struct Sent {
    at: Instant,
    bytes: usize,
    /// With those that were still on their way.
    ahead: usize,
}

/// Questions that were given up on.
struct Silence {
    owed: usize,
    asked: Instant,
    /// When one of them was answered after all.
    heard: Option<Instant>,
}

pub(super) struct Window {
    unanswered: VecDeque<Sent>,
    /// The round trip of an empty link, and the last answer, once there has been one.
    answered: Option<(Duration, Instant)>,
    /// Bytes a second that the link is known to carry.
    rate: f32,
    silence: Option<Silence>,
}

impl Window {
    /// A question with nothing before it has just been sent, which measures the empty link.
    pub fn new(now: Instant) -> Self {
        let unanswered = [Sent { at: now, bytes: 0, ahead: 0 }].into();
        Self { unanswered, answered: None, rate: 2.0 * SLOWEST, silence: None }
    }

    /// The link's speed, as far as it has been tried, if the terminal has ever answered.
    pub fn rate(&self) -> Option<f32> {
        self.answered.map(|_| self.rate)
    }

    /// Whether answers are setting the pace.
    pub fn is_pacing(&self) -> bool {
        self.answered.is_some() && self.silence.is_none()
    }

    fn in_flight(&self) -> usize {
        self.unanswered.iter().map(|sent| sent.bytes).sum()
    }

    /// How much later than it should be the next answer is.
    fn overdue(&self, now: Instant) -> Duration {
        let Some(oldest) = self.unanswered.front() else { return Duration::ZERO };
        let (trip, heard) = self.answered.unwrap_or((Duration::ZERO, oldest.at));
        let sending = Duration::from_secs_f32(oldest.bytes as f32 / SLOWEST);
        now.saturating_duration_since((oldest.at + trip).max(heard) + sending)
    }

    pub fn is_stalled(&self, now: Instant) -> bool {
        self.is_pacing() && self.overdue(now) > STALLED
    }

    /// Whether another frame may go.
    pub fn is_open(&mut self, now: Instant) -> bool {
        if self.overdue(now) > LOST {
            let owed = std::mem::take(&mut self.unanswered).len();
            self.silence = Some(Silence { owed, asked: now, heard: None });
        }
        // Answers do not say which question they are for, so the late ones have to end first.
        self.silence.take_if(|silence| {
            silence.owed == 0 || silence.heard.is_some_and(|heard| now > heard + RETRY / 3)
        });
        let Some(((trip, _), oldest)) = self.answered.zip(self.unanswered.front()) else {
            return true;
        };
        (self.in_flight() as f32) < self.rate * (trip + QUEUE).as_secs_f32()
            && now < oldest.at + trip + 3 * QUEUE
    }

    /// Notes a frame, and says whether to follow it with a question.
    pub fn send(&mut self, bytes: usize, now: Instant) -> bool {
        let Some(silence) = &mut self.silence else {
            self.unanswered.push_back(Sent { at: now, bytes, ahead: self.in_flight() + bytes });
            return true;
        };
        let retry =
            self.answered.is_some() && silence.heard.is_none() && now > silence.asked + RETRY;
        if retry {
            (silence.owed, silence.asked) = (silence.owed + 1, now);
        }
        retry
    }

    pub fn answer(&mut self, now: Instant) {
        if let Some(silence) = &mut self.silence {
            (silence.owed, silence.heard) = (silence.owed.saturating_sub(1), Some(now));
            return;
        }
        // One from before the oldest question is left over from an earlier session.
        let Some(&sent) = self.unanswered.front().filter(|sent| sent.at <= now) else { return };
        self.unanswered.pop_front();
        let took = now.saturating_duration_since(sent.at).max(Duration::from_micros(10));
        let (mut trip, heard) = self.answered.unwrap_or((took, sent.at));
        if sent.ahead == sent.bytes {
            // A frame that had the link to itself shows when the way has become longer.
            let sending = Duration::from_secs_f32(sent.bytes as f32 / SLOWEST);
            trip += took.saturating_sub(sending + trip) / 4;
        }
        trip = trip.min(took);
        self.answered = Some((trip, now));

        let (least, delay) = (sent.ahead as f32 / took.as_secs_f32(), took - trip);
        if delay > QUEUE {
            // The link was busy all the while, so the time that this frame took is its speed.
            let busy = now.saturating_duration_since((sent.at + trip).max(heard));
            let most = sent.ahead as f32 / delay.as_secs_f32();
            self.rate = self.rate.midpoint((sent.bytes as f32 / busy.as_secs_f32()).min(most));
        }
        self.rate = self.rate.max(least).max(SLOWEST / 10.0);
    }
}

//! Pacing by acknowledgements, like TCP's send window.
//!
//! ssh buffers megabytes before a write blocks, so only the terminal can say how far it has got.
//! Each frame ends with a status query, and the unacknowledged bytes are limited to what the link
//! carries in a round trip and a little more.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::MIN_RATE;

/// How long a frame may have to wait behind others.
const MAX_QUEUE_DELAY: Duration = Duration::from_millis(60);
/// A reply that is this overdue means that the picture is frozen.
const STALL_TIMEOUT: Duration = Duration::from_millis(300);
/// A reply that is this overdue counts as lost.
const LOSS_TIMEOUT: Duration = Duration::from_secs(2);
/// How often a terminal that has stopped answering is tried again.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
struct SentFrame {
    at: Instant,
    bytes: usize,
    /// `bytes`, plus all that were in flight before them.
    queued: usize,
}

/// The state after replies were lost.
struct Outage {
    pending: usize,
    queried_at: Instant,
    /// When a late reply last came.
    replied_at: Option<Instant>,
}

pub(super) struct SendWindow {
    unacknowledged: VecDeque<SentFrame>,
    /// The round-trip time (RTT) of an idle link, and when the last reply came.
    last_ack: Option<(Duration, Instant)>,
    /// Bytes a second that the link is known to carry.
    rate: f32,
    outage: Option<Outage>,
}

impl SendWindow {
    /// Starts with the session's first query in flight, which measures the idle link.
    pub fn new(now: Instant) -> Self {
        let unacknowledged = [SentFrame { at: now, bytes: 0, queued: 0 }].into();
        Self { unacknowledged, last_ack: None, rate: 2.0 * MIN_RATE, outage: None }
    }

    /// The estimated rate, if the terminal has ever replied.
    pub fn rate(&self) -> Option<f32> {
        self.last_ack.map(|_| self.rate)
    }

    /// Whether replies are setting the pace.
    pub fn is_pacing(&self) -> bool {
        self.last_ack.is_some() && self.outage.is_none()
    }

    fn in_flight(&self) -> usize {
        self.unacknowledged.iter().map(|sent| sent.bytes).sum()
    }

    /// How overdue the next reply is.
    fn overdue(&self, now: Instant) -> Duration {
        let Some(oldest) = self.unacknowledged.front() else { return Duration::ZERO };
        let (rtt, replied_at) = self.last_ack.unwrap_or((Duration::ZERO, oldest.at));
        let sending = Duration::from_secs_f32(oldest.bytes as f32 / MIN_RATE);
        now.saturating_duration_since((oldest.at + rtt).max(replied_at) + sending)
    }

    pub fn is_stalled(&self, now: Instant) -> bool {
        self.is_pacing() && self.overdue(now) > STALL_TIMEOUT
    }

    /// Whether another frame may go.
    pub fn is_open(&mut self, now: Instant) -> bool {
        if self.overdue(now) > LOSS_TIMEOUT {
            let pending = std::mem::take(&mut self.unacknowledged).len();
            self.outage = Some(Outage { pending, queried_at: now, replied_at: None });
        }
        // Replies carry no sequence number, so the late ones have to drain before pacing resumes.
        self.outage.take_if(|outage| {
            outage.pending == 0 || outage.replied_at.is_some_and(|at| now > at + RETRY_INTERVAL / 3)
        });
        let Some(((rtt, _), oldest)) = self.last_ack.zip(self.unacknowledged.front()) else {
            return true;
        };
        (self.in_flight() as f32) < self.rate * (rtt + MAX_QUEUE_DELAY).as_secs_f32()
            && now < oldest.at + rtt + 3 * MAX_QUEUE_DELAY
    }

    /// Records a frame, and returns whether to follow it with a status query.
    pub fn record_frame(&mut self, bytes: usize, now: Instant) -> bool {
        let Some(outage) = &mut self.outage else {
            let queued = self.in_flight() + bytes;
            self.unacknowledged.push_back(SentFrame { at: now, bytes, queued });
            return true;
        };
        let retry = self.last_ack.is_some()
            && outage.replied_at.is_none()
            && now > outage.queried_at + RETRY_INTERVAL;
        if retry {
            (outage.pending, outage.queried_at) = (outage.pending + 1, now);
        }
        retry
    }

    pub fn acknowledge(&mut self, now: Instant) {
        if let Some(outage) = &mut self.outage {
            (outage.pending, outage.replied_at) = (outage.pending.saturating_sub(1), Some(now));
            return;
        }
        // A reply from before the oldest query is left over from an earlier session.
        let Some(&sent) = self.unacknowledged.front().filter(|sent| sent.at <= now) else { return };
        self.unacknowledged.pop_front();
        let took = now.saturating_duration_since(sent.at).max(Duration::from_micros(10));
        let (mut rtt, replied_at) = self.last_ack.unwrap_or((took, sent.at));
        if sent.queued == sent.bytes {
            // A frame that had the link to itself shows whether the RTT has grown.
            let sending = Duration::from_secs_f32(sent.bytes as f32 / MIN_RATE);
            rtt += took.saturating_sub(sending + rtt) / 4;
        }
        rtt = rtt.min(took);
        self.last_ack = Some((rtt, now));

        let (least, delay) = (sent.queued as f32 / took.as_secs_f32(), took - rtt);
        if delay > MAX_QUEUE_DELAY {
            // The link was saturated, so this frame's transfer time gives its rate.
            let busy = now.saturating_duration_since((sent.at + rtt).max(replied_at));
            let most = sent.queued as f32 / delay.as_secs_f32();
            self.rate = self.rate.midpoint((sent.bytes as f32 / busy.as_secs_f32()).min(most));
        }
        self.rate = self.rate.max(least).max(MIN_RATE / 10.0);
    }
}

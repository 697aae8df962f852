//! Flow control for a slow connection: when to skip frames, and when to drop decoration.

mod shedding;
#[cfg(test)]
mod tests;
mod throttle;
mod window;

use std::time::{Duration, Instant};

use shedding::LoadShedder;
use throttle::Throttle;
use window::SendWindow;

/// A terminal that takes less than this, in bytes a second, has stalled.
const MIN_RATE: f32 = 10_000.0;
/// About what a pseudo-terminal holds.
const PTY_BUFFER: usize = 8192;
const STALL_GRACE: Duration = Duration::from_millis(250);

/// Decides when a frame may be sent. It has no clock, so tests can simulate time.
pub(crate) struct Pacer {
    window: SendWindow,
    throttle: Throttle,
    shedder: LoadShedder,
    sent_at: Instant,
    sent_bytes: usize,
}

impl Pacer {
    /// For a session that has just sent its first status query.
    pub fn new(now: Instant) -> Self {
        let (window, shedder) = (SendWindow::new(now), LoadShedder::new(now));
        Self { window, throttle: Throttle::default(), shedder, sent_at: now, sent_bytes: 0 }
    }

    pub fn acknowledge(&mut self, now: Instant) {
        self.window.acknowledge(now);
    }

    /// The last frame has been written, which `took` this long.
    pub fn record_write(&mut self, bytes: usize, took: Duration) {
        self.throttle.record_write(bytes, took, self.sent_at + took);
    }

    /// Whether frames should do without decoration.
    pub fn is_frugal(&self) -> bool {
        self.shedder.is_shedding()
    }

    /// Asked once for each frame that is due. `written` is whether the last write has returned.
    pub fn allows_frame(&mut self, written: bool, now: Instant) -> bool {
        let open = self.window.is_open(now);
        let interval = match self.window.rate() {
            _ if self.window.is_pacing() => Duration::ZERO,
            // The replies have stopped, so assume that the link is no faster than it was.
            Some(rate) if rate < 1e5 => Duration::from_secs_f32(self.sent_bytes as f32 / rate),
            _ => self.throttle.interval(self.sent_bytes),
        };
        let allowed = written && open && now >= self.sent_at + interval;
        let rate = self.window.rate().or(self.throttle.limit());
        self.shedder.record_frame(!allowed, rate.unwrap_or(f32::MAX), now);
        allowed
    }

    pub fn is_stalled(&self, writing: bool, now: Instant) -> bool {
        // On a link that is known to be slow, a write may also have to wait for the buffers to drain.
        let queued = self.sent_bytes + if self.throttle.has_blocked() { PTY_BUFFER } else { 0 };
        let allowed = STALL_GRACE + Duration::from_secs_f32(queued as f32 / MIN_RATE);
        (writing && now > self.sent_at + allowed) || self.window.is_stalled(now)
    }

    /// Records a frame, and returns whether to follow it with a status query.
    pub fn record_frame(&mut self, bytes: usize, now: Instant) -> bool {
        (self.sent_at, self.sent_bytes) = (now, bytes);
        self.window.record_frame(bytes, now)
    }
}

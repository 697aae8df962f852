//! Pacing by back-pressure, for a terminal that never replies: by how long writes block.

use std::time::{Duration, Instant};

use super::MIN_RATE;

/// A write that takes longer than this had to wait for the link.
const BLOCKED_WRITE: Duration = Duration::from_millis(25);

/// Estimates a slow link's rate and stays below it, so that buffers drain and latency stays low.
#[derive(Default)]
pub(super) struct Throttle {
    /// When the link was last full, and the bytes sent since.
    full: Option<(Instant, usize)>,
    /// Bytes a second, once the link has proved slow.
    limit: Option<f32>,
}

impl Throttle {
    pub fn record_write(&mut self, bytes: usize, took: Duration, now: Instant) {
        let since =
            self.full.map(|(at, sent)| (now.duration_since(at).as_secs_f32(), sent + bytes));
        self.full = self.full.map(|(at, sent)| (at, sent + bytes));
        if took > BLOCKED_WRITE {
            // Between two moments at which the buffers were full, what went in also came out.
            if let Some((seconds, sent)) = since.filter(|&(seconds, _)| seconds < 2.0) {
                self.limit = Some((0.7 * sent as f32 / seconds).max(MIN_RATE));
            }
            self.full = Some((now, 0));
        } else if let Some((seconds, _)) = since {
            // Probe for more bandwidth: gently at first, and fast once no write has blocked for
            // long.
            let growth = if seconds < 8.0 { 1.001 } else { 1.05 };
            self.limit = self.limit.map(|limit| limit * growth).filter(|&limit| limit < 1e7);
            self.full = self.full.filter(|_| self.limit.is_some() || seconds < 2.0);
        }
    }

    pub fn limit(&self) -> Option<f32> {
        self.limit
    }

    /// Whether a write has had to wait lately.
    pub fn has_blocked(&self) -> bool {
        self.full.is_some()
    }

    /// How long a frame of this size takes at the limit.
    pub fn interval(&self, bytes: usize) -> Duration {
        self.limit.map_or(Duration::ZERO, |limit| Duration::from_secs_f32(bytes as f32 / limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_link_is_fed_below_its_speed_until_it_recovers() {
        let (mut throttle, start) = (Throttle::default(), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        throttle.record_write(4000, Duration::from_millis(200), at(200));
        assert_eq!(throttle.interval(4000), Duration::ZERO, "one hiccup is no slow link");
        throttle.record_write(4000, Duration::from_millis(200), at(400));
        assert!(throttle.interval(4000) > Duration::from_millis(250));
        (0..200)
            .for_each(|frame| throttle.record_write(4000, Duration::ZERO, at(9000 + frame * 16)));
        assert_eq!(throttle.interval(4000), Duration::ZERO);
    }
}

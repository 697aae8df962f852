//! Load shedding: a slow link loses decoration before it loses frames.

use std::time::{Duration, Instant};

/// The share of recent frames skipped at which decoration is dropped, and restored.
const SHED_ABOVE: f32 = 0.4;
const RESTORE_BELOW: f32 = 0.05;
/// How long the link must be calm before decoration returns. Each failed try doubles it.
const MIN_BACKOFF: Duration = Duration::from_secs(2);
const MAX_BACKOFF: Duration = Duration::from_secs(32);

pub(super) struct LoadShedder {
    skip_ratio: f32,
    congested_at: Instant,
    backoff: Duration,
    /// While decoration is dropped: the link's rate when that began.
    rate_when_shed: Option<f32>,
}

impl LoadShedder {
    pub fn new(now: Instant) -> Self {
        Self { skip_ratio: 0.0, congested_at: now, backoff: MIN_BACKOFF, rate_when_shed: None }
    }

    pub fn is_shedding(&self) -> bool {
        self.rate_when_shed.is_some()
    }

    /// Records whether a frame was skipped, and the link's estimated rate.
    pub fn record_frame(&mut self, skipped: bool, rate: f32, now: Instant) {
        self.skip_ratio += (f32::from(skipped) - self.skip_ratio) / 24.0;
        let calm = now.saturating_duration_since(self.congested_at);
        match self.rate_when_shed {
            None if self.skip_ratio > SHED_ABOVE => {
                (self.rate_when_shed, self.backoff) =
                    (Some(rate), (2 * self.backoff).min(MAX_BACKOFF));
            }
            None if calm > 2 * MAX_BACKOFF => self.backoff = MIN_BACKOFF,
            // Calm may only mean that the player stands still, so back off unless the link is
            // faster.
            Some(old) if calm > if rate > 2.0 * old { MIN_BACKOFF } else { self.backoff } => {
                self.rate_when_shed = None;
            }
            _ => {}
        }
        if self.skip_ratio > RESTORE_BELOW {
            self.congested_at = now;
        }
    }
}

//! When to leave decoration out, so that a slow link loses that before it loses frames.

use std::time::{Duration, Instant};

/// The share of recent frames that has to be skipped for decoration to go, and to come back.
const STRAINED: f32 = 0.4;
const EASY: f32 = 0.05;
/// How long the link has to be at ease first. Each try that fails doubles it.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(32);

pub(super) struct Detail {
    strain: f32,
    strained_at: Instant,
    wait: Duration,
    /// While decoration is left out: the link's speed when it went.
    shed_at: Option<f32>,
}

impl Detail {
    pub fn new(now: Instant) -> Self {
        Self { strain: 0.0, strained_at: now, wait: SHORTEST_WAIT, shed_at: None }
    }

    pub fn is_shed(&self) -> bool {
        self.shed_at.is_some()
    }

    /// Takes in whether a frame was skipped, and the link's speed as far as it is known.
    pub fn note(&mut self, skipped: bool, rate: f32, now: Instant) {
        self.strain += (f32::from(skipped) - self.strain) / 24.0;
        let ease = now.saturating_duration_since(self.strained_at);
        match self.shed_at {
            None if self.strain > STRAINED => {
                (self.shed_at, self.wait) = (Some(rate), (2 * self.wait).min(LONGEST_WAIT));
            }
            None if ease > 2 * LONGEST_WAIT => self.wait = SHORTEST_WAIT,
            // Ease may only mean that the player stands still, unless the link has got faster.
            Some(old) if ease > if rate > 2.0 * old { SHORTEST_WAIT } else { self.wait } => {
                self.shed_at = None;
            }
            _ => {}
        }
        if self.strain > EASY {
            self.strained_at = now;
        }
    }
}

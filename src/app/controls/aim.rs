use std::time::Duration;

use crate::sim::Input;
use crate::terminal::{Key, Novelty, REPEATS_OVER};

/// Down is also the brake, so it aims only briefly.
const DOWN_TIME: Duration = Duration::from_millis(400);
/// How long Up is presumed to be held after another key has silenced it.
const SILENCED_TIME: Duration = Duration::from_secs(1);

/// Up or Down, for as long as it may still be held, in a terminal that reports no releases.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    way: Input,
    until: Duration,
    silenced: bool,
}

impl Aim {
    /// `delay` is how long the keyboard waits before it repeats.
    pub fn new(way: Input, key: Key, delay: Duration) -> Self {
        let lasts = match key.novelty {
            Novelty::Repeat => REPEATS_OVER,
            _ if way == Input::DOWN => DOWN_TIME,
            _ => DOWN_TIME.max(delay + REPEATS_OVER / 2),
        };
        Self { way, until: key.at + lasts, silenced: false }
    }

    /// Another key has gone down, which ends this one's repeats.
    pub fn silence(&mut self, at: Duration) {
        if self.way == Input::UP && at <= self.until && !self.silenced {
            (self.until, self.silenced) = (at + SILENCED_TIME, true);
        }
    }

    pub fn input(self, now: Duration, on_ground: bool) -> Input {
        let pointless = self.way == Input::DOWN && on_ground;
        if now <= self.until && !pointless { self.way } else { Input::NONE }
    }
}

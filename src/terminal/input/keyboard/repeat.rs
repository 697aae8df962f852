//! Tells key repeat from new presses by timing, for terminals that send both alike.

use std::time::Duration;

use crossterm::event::KeyCode;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// No finger presses a key twice in less than this.
const MIN_PRESS_GAP: Duration = millis(100);
/// Under load repeats come up to 155 ms apart. After this, the key has been let go.
pub(crate) const REPEAT_TIMEOUT: Duration = millis(165);
/// The default repeat delays of common desktops, in milliseconds.
const USUAL_DELAYS: [u64; 5] = [250, 400, 500, 600, 660];

/// Whether a key is a new press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PressKind {
    New,
    /// It came just when a repeat was due. If it is one, another follows at once.
    Ambiguous,
    Repeat,
}

/// Classifies presses, and measures the keyboard's repeat delay and period as it goes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RepeatDetector {
    burst: Option<Burst>,
    measured: Option<(Duration, Duration)>,
}

/// A run of events from the newest key, which is the only one that repeats.
#[derive(Clone, Copy, Debug)]
struct Burst {
    code: KeyCode,
    last_seen: Duration,
    /// The last long gap, and how many short ones have followed it.
    initial_gap: Duration,
    count: u32,
}

impl RepeatDetector {
    /// The delay before the first repeat and the time between the others, once they are known.
    pub fn measured(&self) -> Option<(Duration, Duration)> {
        self.measured
    }

    /// The delay before the first repeat. Until it is measured, the longest usual one.
    pub fn delay(&self) -> Duration {
        self.measured.map_or(millis(660), |measured| measured.0)
    }

    /// The time between two repeats.
    pub fn period(&self) -> Duration {
        self.measured.map_or(millis(40), |measured| measured.1)
    }

    pub fn classify(&mut self, code: KeyCode, at: Duration) -> PressKind {
        let first = Burst { code, last_seen: at, initial_gap: Duration::MAX, count: 0 };
        let Some(old) = self.burst.replace(first).filter(|old| old.code == code) else {
            return PressKind::New;
        };
        let gap = at.saturating_sub(old.last_seen);
        if gap <= MIN_PRESS_GAP || (old.count > 0 && gap <= REPEAT_TIMEOUT) {
            self.burst = Some(Burst { last_seen: at, count: old.count.saturating_add(1), ..old });
            if old.count == 1 && (millis(150)..millis(1200)).contains(&old.initial_gap) {
                self.measured = Some((old.initial_gap, gap.clamp(millis(15), MIN_PRESS_GAP)));
            }
            // Off the beat, it is either a delayed repeat or a quick new press.
            let late = gap > self.period() + millis(8);
            return if late { PressKind::Ambiguous } else { PressKind::Repeat };
        }
        self.burst = Some(Burst { initial_gap: gap, ..first });
        let is_due = match self.measured {
            _ if old.count > 0 => false,
            Some((delay, _)) => gap.abs_diff(delay) <= millis(25),
            None => USUAL_DELAYS.iter().any(|&delay| gap.abs_diff(millis(delay)) <= millis(12)),
        };
        if is_due { PressKind::Ambiguous } else { PressKind::New }
    }
}

#[cfg(test)]
mod tests {
    use super::PressKind::*;
    use super::*;

    #[test]
    fn an_unusual_delay_is_learnt_from_one_hold() {
        let mut repeats = RepeatDetector::default();
        let last_seen = [0, 330, 360, 390, 2000, 2330, 2360, 4000, 4500]
            .map(|at| repeats.classify(KeyCode::Up, millis(at)));
        assert_eq!(last_seen, [New, New, Repeat, Repeat, New, Ambiguous, Repeat, New, New]);
        assert_eq!((repeats.delay(), repeats.period()), (millis(330), millis(30)));
    }
}

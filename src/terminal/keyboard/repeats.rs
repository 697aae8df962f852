//! Telling a keyboard's auto-repeats from presses, where both arrive alike.

use std::time::Duration;

use crossterm::event::KeyCode;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// No finger presses a key twice in less than this.
const QUICK: Duration = millis(100);
/// Under load repeats come up to 155 ms apart. After this, the key has been let go.
pub(crate) const REPEATS_OVER: Duration = millis(165);
/// The delays before a key repeats that desktops come with, in milliseconds.
const USUAL_DELAYS: [u64; 5] = [250, 400, 500, 600, 660];

/// Whether a key is a new press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Novelty {
    Fresh,
    /// It came about when a repeat was due. If it is one, another follows at once.
    Doubtful,
    Repeat,
}

/// Learns the keyboard's timing as it goes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repeats {
    train: Option<Train>,
    learnt: Option<(Duration, Duration)>,
}

/// The last key. Only that one repeats.
#[derive(Clone, Copy, Debug)]
struct Train {
    code: KeyCode,
    heard: Duration,
    /// The last long gap, and how many quick ones have followed it.
    silence: Duration,
    count: u32,
}

impl Repeats {
    /// The delay before the first repeat and the time between the others, once they are known.
    pub fn learnt(&self) -> Option<(Duration, Duration)> {
        self.learnt
    }

    /// Until it is learnt, the longest that is usual.
    pub fn delay(&self) -> Duration {
        self.learnt.map_or(millis(660), |learnt| learnt.0)
    }

    /// The time between two repeats.
    pub fn period(&self) -> Duration {
        self.learnt.map_or(millis(40), |learnt| learnt.1)
    }

    pub fn hear(&mut self, code: KeyCode, at: Duration) -> Novelty {
        let first = Train { code, heard: at, silence: Duration::MAX, count: 0 };
        let Some(old) = self.train.replace(first).filter(|old| old.code == code) else {
            return Novelty::Fresh;
        };
        let gap = at.saturating_sub(old.heard);
        if gap <= QUICK || (old.count > 0 && gap <= REPEATS_OVER) {
            self.train = Some(Train { heard: at, count: old.count.saturating_add(1), ..old });
            if old.count == 1 && (millis(150)..millis(1200)).contains(&old.silence) {
                self.learnt = Some((old.silence, gap.clamp(millis(15), QUICK)));
            }
            // Out of step, it is either a repeat that was held up or a quick new press.
            let late = gap > self.period() + millis(8);
            return if late { Novelty::Doubtful } else { Novelty::Repeat };
        }
        self.train = Some(Train { silence: gap, ..first });
        let is_due = match self.learnt {
            _ if old.count > 0 => false,
            Some((delay, _)) => gap.abs_diff(delay) <= millis(25),
            None => USUAL_DELAYS.iter().any(|&delay| gap.abs_diff(millis(delay)) <= millis(12)),
        };
        if is_due { Novelty::Doubtful } else { Novelty::Fresh }
    }
}

#[cfg(test)]
mod tests {
    use super::Novelty::*;
    use super::*;

    #[test]
    fn an_unusual_delay_is_learnt_from_one_hold() {
        let mut repeats = Repeats::default();
        let heard = [0, 330, 360, 390, 2000, 2330, 2360, 4000, 4500]
            .map(|at| repeats.hear(KeyCode::Up, millis(at)));
        assert_eq!(heard, [Fresh, Fresh, Repeat, Repeat, Fresh, Doubtful, Repeat, Fresh, Fresh]);
        assert_eq!((repeats.delay(), repeats.period()), (millis(330), millis(30)));
    }
}

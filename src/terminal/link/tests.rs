//! The pace, over a link with an endless buffer, in simulated time.

use std::collections::VecDeque;

use super::*;
use crate::terminal::clock::FRAME;

const ONE_WAY: Duration = Duration::from_millis(50);

struct Wire {
    pace: Pace,
    now: Instant,
    /// When all that has been sent will have got through.
    free_at: Instant,
    answers: VecDeque<Instant>,
    answering: bool,
}

/// What some seconds were like.
#[derive(Debug, Default)]
struct Spell {
    rate: f32,
    /// From a key to the first frame that could show it, at the worst.
    lag: Duration,
    stalls: u32,
}

impl Wire {
    fn new(answering: bool) -> Self {
        let now = Instant::now();
        let answers = answering.then_some(now + 2 * ONE_WAY).into_iter().collect();
        Self { pace: Pace::new(now), now, free_at: now, answers, answering }
    }

    /// Scrolls, in frames of `full` bytes or two thirds of that without decoration.
    fn scroll(&mut self, seconds: u32, speed: f32, full: usize) -> Spell {
        let (mut spell, mut drawn) = (Spell::default(), self.now);
        for _ in 0..seconds * 60 {
            self.now += FRAME;
            let due = self.answers.partition_point(|&at| at <= self.now);
            self.answers.drain(..due).for_each(|at| self.pace.answer(at));
            spell.stalls += u32::from(self.pace.is_stalled(false, self.now));
            if self.pace.allows(true, self.now) {
                let bytes = if self.pace.is_frugal() { full * 2 / 3 } else { full };
                self.free_at =
                    self.free_at.max(self.now) + Duration::from_secs_f32(bytes as f32 / speed);
                if self.pace.send(bytes, self.now) && self.answering {
                    self.answers.push_back(self.free_at + 2 * ONE_WAY);
                }
                spell.lag = spell.lag.max(self.free_at - drawn + 2 * ONE_WAY);
                (spell.rate, drawn) = (spell.rate + 1.0 / seconds as f32, self.now);
            }
        }
        spell
    }
}

#[test]
fn a_slow_link_is_kept_full_and_not_late_and_decoration_returns_with_its_speed() {
    for (speed, full) in [(20e3, 1800), (100e3, 8000)] {
        let mut wire = Wire::new(true);
        wire.scroll(2, speed, full);
        let slow = wire.scroll(60, speed, full);
        assert!(slow.rate >= 15.0 && slow.lag.as_millis() < 400 && slow.stalls == 0, "{slow:?}");
        assert!(wire.pace.is_frugal());
        wire.scroll(5, 1e7, full);
        assert!(!wire.pace.is_frugal() && wire.scroll(5, 1e7, full).rate > 59.9);
    }
}

#[test]
fn a_fast_link_keeps_every_frame_and_its_decoration_and_recovers_from_slowing_down() {
    let mut wire = Wire::new(true);
    wire.scroll(1, 1e7, 4000);
    assert!(!wire.pace.is_frugal() && wire.scroll(10, 1e7, 4000).rate > 59.9);
    wire.scroll(3, 50e3, 4000);
    assert!(wire.scroll(10, 50e3, 4000).lag.as_millis() < 400);
}

#[test]
fn a_terminal_that_never_answers_gets_every_frame_and_soon_no_questions() {
    let mut wire = Wire::new(false);
    let spell = wire.scroll(10, 1e7, 4000);
    assert!(spell.rate > 59.9 && spell.stalls == 0 && !wire.pace.send(1, wire.now));
}

#[test]
fn lost_answers_hold_the_game_briefly_and_pacing_resumes_when_they_are_back() {
    let mut wire = Wire::new(true);
    wire.scroll(2, 1e7, 4000);
    wire.answering = false;
    assert!(wire.scroll(3, 1e7, 4000).stalls > 0);
    let deaf = wire.scroll(5, 1e7, 4000);
    assert!(deaf.rate > 59.9 && deaf.stalls == 0, "{deaf:?}");
    wire.answering = true;
    wire.scroll(5, 1e7, 4000);
    wire.scroll(3, 50e3, 4000);
    assert!(wire.scroll(10, 50e3, 4000).lag.as_millis() < 400);
}

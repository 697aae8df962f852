//! Pacing over a link with an endless buffer, in simulated time.

use std::collections::VecDeque;

use super::*;
use crate::terminal::driver::FRAME;

const ONE_WAY: Duration = Duration::from_millis(50);

struct SimulatedLink {
    pacer: Pacer,
    now: Instant,
    /// When all that has been sent will have got through.
    free_at: Instant,
    replies: VecDeque<Instant>,
    replying: bool,
}

/// What a stretch of scrolling measured.
#[derive(Debug, Default)]
struct Stats {
    rate: f32,
    /// From a key to the first frame that could show it, at the worst.
    lag: Duration,
    stalls: u32,
}

impl SimulatedLink {
    fn new(replying: bool) -> Self {
        let now = Instant::now();
        let replies = replying.then_some(now + 2 * ONE_WAY).into_iter().collect();
        Self { pacer: Pacer::new(now), now, free_at: now, replies, replying }
    }

    /// Scrolls, in frames of `full` bytes or two thirds of that without decoration.
    fn scroll(&mut self, seconds: u32, speed: f32, full: usize) -> Stats {
        let (mut stats, mut drawn) = (Stats::default(), self.now);
        for _ in 0..seconds * 60 {
            self.now += FRAME;
            let due = self.replies.partition_point(|&at| at <= self.now);
            self.replies.drain(..due).for_each(|at| self.pacer.acknowledge(at));
            stats.stalls += u32::from(self.pacer.is_stalled(false, self.now));
            if self.pacer.allows_frame(true, self.now) {
                let bytes = if self.pacer.is_frugal() { full * 2 / 3 } else { full };
                self.free_at =
                    self.free_at.max(self.now) + Duration::from_secs_f32(bytes as f32 / speed);
                if self.pacer.record_frame(bytes, self.now) && self.replying {
                    self.replies.push_back(self.free_at + 2 * ONE_WAY);
                }
                stats.lag = stats.lag.max(self.free_at - drawn + 2 * ONE_WAY);
                (stats.rate, drawn) = (stats.rate + 1.0 / seconds as f32, self.now);
            }
        }
        stats
    }
}

#[test]
fn a_slow_link_is_kept_full_and_not_late_and_decoration_returns_with_its_speed() {
    for (speed, full) in [(20e3, 1800), (100e3, 8000)] {
        let mut link = SimulatedLink::new(true);
        link.scroll(2, speed, full);
        let slow = link.scroll(60, speed, full);
        assert!(slow.rate >= 15.0 && slow.lag.as_millis() < 400 && slow.stalls == 0, "{slow:?}");
        assert!(link.pacer.is_frugal());
        link.scroll(5, 1e7, full);
        assert!(!link.pacer.is_frugal() && link.scroll(5, 1e7, full).rate > 59.9);
    }
}

#[test]
fn a_fast_link_keeps_every_frame_and_its_decoration_and_recovers_from_slowing_down() {
    let mut link = SimulatedLink::new(true);
    link.scroll(1, 1e7, 4000);
    assert!(!link.pacer.is_frugal() && link.scroll(10, 1e7, 4000).rate > 59.9);
    link.scroll(3, 50e3, 4000);
    assert!(link.scroll(10, 50e3, 4000).lag.as_millis() < 400);
}

#[test]
fn a_terminal_that_never_replies_gets_every_frame_and_soon_no_queries() {
    let mut link = SimulatedLink::new(false);
    let stats = link.scroll(10, 1e7, 4000);
    assert!(stats.rate > 59.9 && stats.stalls == 0 && !link.pacer.record_frame(1, link.now));
}

#[test]
fn lost_replies_hold_the_game_briefly_and_pacing_resumes_when_they_are_back() {
    let mut link = SimulatedLink::new(true);
    link.scroll(2, 1e7, 4000);
    link.replying = false;
    assert!(link.scroll(3, 1e7, 4000).stalls > 0);
    let silent = link.scroll(5, 1e7, 4000);
    assert!(silent.rate > 59.9 && silent.stalls == 0, "{silent:?}");
    link.replying = true;
    link.scroll(5, 1e7, 4000);
    link.scroll(3, 50e3, 4000);
    assert!(link.scroll(10, 50e3, 4000).lag.as_millis() < 400);
}

use std::time::Duration;

/// The time between frames, and between ticks at full speed.
pub(super) const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// After a longer stall the lost time is dropped, since nobody was steering through it.
const MAX_CATCH_UP: Duration = FRAME.saturating_mul(4);

/// Turns real time into whole ticks.
#[derive(Debug, Default)]
pub(super) struct Clock {
    /// The part of a tick that is left over.
    owed: f64,
}

impl Clock {
    /// How many ticks are due after `elapsed`.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.owed += elapsed.min(MAX_CATCH_UP).div_duration_f64(FRAME) * f64::from(speed);
        let due = self.owed as u32;
        self.owed -= f64::from(due);
        due
    }

    /// How far through the last tick to draw. It is the moment at which this frame leaves the
    /// screen, so that at full speed interpolation adds no lag.
    pub fn blend(&self, speed: f32) -> f32 {
        (self.owed as f32 + speed).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_speed_ticks_every_other_frame_and_draws_between() {
        let mut clock = Clock::default();
        let frames = [(); 4].map(|()| (clock.advance(FRAME, 0.5), clock.blend(0.5)));
        assert_eq!(frames, [(0, 1.0), (1, 0.5), (0, 1.0), (1, 0.5)]);
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        assert_eq!(Clock::default().advance(Duration::from_secs(2), 1.0), 4);
    }
}

use super::Travel;
use crate::geom::Vec2;
use crate::util::units::{DT, snap};

/// Movement through waypoints that repeats for ever. The position depends on the tick alone, so
/// moving objects cost nothing until they are queried, and add nothing to a copy of the world.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// Keyframes: a time in seconds, and a position. The last position equals the first.
    schedule: Vec<(f64, Vec2)>,
    head_start: f64,
    pub speed: f32,
}

impl Route {
    /// Back and forth between `ends`, starting at `home` toward the second.
    pub fn patrol(travel: &Travel, home: Vec2, ends: [Vec2; 2]) -> Option<Self> {
        let mut route = Self::new(travel, &ends)?;
        route.head_start += route.schedule[1].0 + f64::from(home.distance(ends[0]) / route.speed);
        Some(route)
    }

    /// Through `points` and back, or for a loop from the last straight to the first.
    pub fn new(travel: &Travel, points: &[Vec2]) -> Option<Self> {
        let &Travel { speed, wait, r#loop, phase, .. } = travel;
        let back = if r#loop { points.get(..1)? } else { points.split_last()?.1 };
        let mut schedule = vec![(0.0, points[0])];
        for &to in points[1..].iter().chain(back.iter().rev()) {
            let &(time, from) = schedule.last()?;
            let leave = time + f64::from(wait);
            schedule.extend([(leave, from), (leave + f64::from(from.distance(to) / speed), to)]);
        }
        let period = schedule.last()?.0;
        let head_start = period * f64::from(phase);
        (period > 0.0 && period.is_finite()).then_some(Self { schedule, head_start, speed })
    }

    /// In seconds.
    pub fn period(&self) -> f64 {
        self.schedule[self.schedule.len() - 1].0
    }

    pub fn waypoints(&self) -> impl Iterator<Item = Vec2> {
        self.schedule.iter().step_by(2).map(|entry| entry.1)
    }

    /// The position after `ticks`, which need not be whole.
    pub fn at(&self, ticks: f64) -> Vec2 {
        let time = (ticks * f64::from(DT) + self.head_start) % self.period();
        let next = self.schedule.partition_point(|entry| entry.0 <= time);
        let ((leave, from), (arrive, to)) = (self.schedule[next - 1], self.schedule[next]);
        snap(from + (to - from) * ((time - leave) / (arrive - leave)) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::vec2;

    fn travel(speed: f32, wait: f32, r#loop: bool) -> Travel {
        Travel { speed, wait, r#loop, ..Travel::read(&[]) }
    }

    #[test]
    fn it_waits_travels_and_comes_back() {
        let route = Route::new(&travel(60.0, 0.5, false), &[Vec2::ZERO, vec2(60.0, 0.0)]).unwrap();
        let xs = [0, 30, 60, 100, 150, 180].map(|tick| route.at(f64::from(tick)).x);
        assert_eq!(xs, [0.0, 0.0, 30.0, 60.0, 30.0, 0.0]);
    }

    #[test]
    fn a_journey_that_takes_no_time_or_never_ends_is_none() {
        assert!(Route::new(&travel(10.0, 0.0, true), &[Vec2::ONE, Vec2::ONE]).is_none());
        assert!(Route::new(&travel(0.0, 0.0, true), &[Vec2::ZERO, Vec2::ONE]).is_none());
    }
}

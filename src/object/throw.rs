use crate::geom::{Rect, Vec2};
use crate::util::units::DT;

/// A flight on a parabola, which starts again when it is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Throw {
    pub velocity: Vec2,
    pub gravity: f32,
    pub ticks: u32,
}

impl Throw {
    /// The offset from the start at `clock`.
    pub fn offset(&self, clock: f64) -> Vec2 {
        self.after(clock.rem_euclid(self.ticks.into()) as f32 * DT)
    }

    fn after(&self, seconds: f32) -> Vec2 {
        (self.velocity + Vec2::Y * self.gravity * seconds / 2.0) * seconds
    }

    /// The bounds of all offsets.
    pub fn bounds(&self) -> Rect {
        let seconds = self.ticks as f32 * DT;
        let apex = self.after((-self.velocity.y / self.gravity).max(0.0).min(seconds));
        Rect::from_corners(Vec2::ZERO, self.after(seconds)).union(Rect::from_corners(apex, apex))
    }
}

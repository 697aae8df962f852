use std::f32::consts::TAU;

use crate::geom::Vec2;
use crate::util::units::DT;

/// A direction that turns steadily, with angles as fractions of a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spin {
    start: f64,
    per_tick: f64,
}

impl Spin {
    /// From degrees, and degrees a second.
    pub fn new(angle: f32, spin: f32) -> Self {
        Self { start: f64::from(angle) / 360.0, per_tick: f64::from(spin * DT) / 360.0 }
    }

    pub fn direction(self, ticks: f64) -> Vec2 {
        Vec2::from_angle((self.start + self.per_tick * ticks).fract() as f32 * TAU)
    }

    /// In ticks.
    pub fn period(self) -> f64 {
        self.per_tick.abs().recip()
    }
}

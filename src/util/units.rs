//! The units of space and time, and their limits.

use crate::geom::Vec2;

/// The column and row of a tile.
pub type TilePos = (i32, i32);

/// The side of a tile, in dots.
pub const TILE: f32 = 4.0;

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;

/// A tick, in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

pub const MAX_COORDINATE: f32 = 65_536.0;
pub const MAX_SPEED: f32 = 10_000.0;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// A speed after one tick of changing toward `target`. A `rate` of 0 is at once.
#[inline]
pub fn approach(speed: f32, target: f32, rate: f32) -> f32 {
    let (change, max_change) =
        (target - speed, if rate == 0.0 { f32::INFINITY } else { rate * DT });
    if change.abs() <= max_change { target } else { speed + max_change.copysign(change) }
}

/// Bodies and solids lie on a lattice this fine. Within the limits of a level `f32` holds every
/// point of it exactly, so sums are exact and "touching" needs no tolerance.
pub const QUANTUM: f32 = 1.0 / 128.0;

/// The nearest point of the lattice.
#[inline]
pub fn snap(point: Vec2) -> Vec2 {
    point.map(|dots| (dots / QUANTUM + 0.5_f32.copysign(dots)) as i32 as f32 * QUANTUM)
}

/// What a number measures, which sets its range.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Coordinate,
    Length,
    /// A length that costs time in every tick, and so is kept short.
    Reach,
    Speed,
    Acceleration,
    Seconds,
    Factor,
    Fraction,
    /// A whole number.
    Count,
    /// Likewise, for a boss.
    Phases,
    Degrees,
}

impl Unit {
    /// The minimum, the maximum, and the unit's name in messages.
    pub fn range(self) -> (f32, f32, &'static str) {
        match self {
            Self::Coordinate => (-MAX_COORDINATE, MAX_COORDINATE, "a coordinate"),
            Self::Length => (0.0, MAX_COORDINATE, "a size in dots"),
            Self::Reach => (0.0, 64.0, "a distance in dots"),
            Self::Speed => (0.0, MAX_SPEED, "a speed in dots/s"),
            Self::Acceleration => (0.0, 1e6, "an acceleration in dots/s²"),
            Self::Seconds => (0.0, 3600.0, "a time in seconds"),
            Self::Factor => (0.0, 100.0, "a factor"),
            Self::Fraction => (0.0, 1.0, "a fraction"),
            Self::Count => (0.0, 100.0, "a count"),
            Self::Phases => (0.0, 3.0, "a count of phases"),
            Self::Degrees => (-3600.0, 3600.0, "an angle in degrees"),
        }
    }
}

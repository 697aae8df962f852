//! Steering for [`Arrows::Thrust`](super::Arrows::Thrust): a press pushes the blade, and it coasts.

use crate::geom::{Vec2, cross};
use crate::sim::DT;

/// The share of its speed that a coasting blade keeps each tick.
const DAMPING: f32 = 0.68;
/// Below this speed, the blade turns at once.
const MIN_CURVE_SPEED: f32 = 35.0;
/// A second arrow within this many ticks makes a diagonal. A later one makes a curve.
const CHORD_TICKS: u32 = 5;
/// The cosine and sine of the 30 degrees by which a curve turns in a tick.
const TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);

#[derive(Clone, Copy, Debug)]
pub(super) struct ThrustSteering {
    thrust_speed: f32,
    thrust_ticks: u32,
    /// The direction of the last press, toward which `heading` turns.
    pub direction: Vec2,
    heading: Vec2,
    last_arrow: Vec2,
    speed: f32,
    since_press: u32,
}

impl ThrustSteering {
    pub fn new(thrust_speed: f32, thrust_ticks: u32) -> Self {
        Self {
            thrust_speed,
            thrust_ticks,
            direction: Vec2::X,
            heading: Vec2::X,
            last_arrow: Vec2::ZERO,
            speed: 0.0,
            since_press: u32::MAX,
        }
    }

    /// Takes this tick's arrows, if any. Returns whether they reverse the blade.
    pub fn press(&mut self, arrow: Vec2) -> bool {
        self.since_press = self.since_press.saturating_add(1);
        if arrow == Vec2::ZERO {
            return false;
        }
        let chord = self.since_press <= CHORD_TICKS && arrow.dot(self.last_arrow) == 0.0;
        self.direction =
            (if chord { arrow + self.last_arrow } else { arrow }).normalize_or(Vec2::X);
        let reversed = self.direction.dot(self.heading) < -0.5;
        if chord || reversed || self.speed < MIN_CURVE_SPEED {
            self.heading = self.direction;
        }
        (self.last_arrow, self.since_press, self.speed) = (arrow, 0, self.thrust_speed);
        reversed
    }

    pub fn stop(&mut self) {
        self.speed = 0.0;
    }

    /// Returns this tick's motion.
    pub fn advance(&mut self) -> Vec2 {
        if self.heading.dot(self.direction) >= TURN.x {
            self.heading = self.direction;
        } else {
            self.heading = Vec2::new(TURN.x, TURN.y.copysign(cross(self.heading, self.direction)))
                .rotate(self.heading);
        }
        if self.since_press >= self.thrust_ticks {
            self.speed = if self.speed < 5.0 { 0.0 } else { self.speed * DAMPING };
        }
        self.heading * self.speed * DT
    }
}

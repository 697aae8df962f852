use crate::level::TILE;
use crate::sim::{DT, Input, World};

/// A step that has not moved for this many ticks has hit a wall.
const TIMEOUT_TICKS: u32 = 6;

/// A walk of whole tiles, for Shift with an arrow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileStep {
    side: f32,
    /// In dots.
    remaining: f32,
    stuck: u32,
}

impl TileStep {
    /// Adds a tile. A held key's repeats keep the walk going, but do not pile up.
    pub fn add(&mut self, side: f32, repeat: bool) {
        if side != self.side {
            *self = Self { side, ..Self::default() };
        }
        if !repeat || self.remaining < TILE / 4.0 {
            self.remaining += TILE;
        }
    }

    pub fn side(&self) -> f32 {
        self.side
    }

    /// The input for the next tick, unless the step is over.
    pub fn steer(&mut self, world: &World) -> Option<Input> {
        let (speed, tuning) = (world.velocity().x * self.side, &world.level().tuning);
        let braking = if world.on_ground() { tuning.acceleration } else { tuning.air_acceleration };
        let skid = if braking > 0.0 { speed.max(0.0).powi(2) / (2.0 * braking) } else { 0.0 };
        self.remaining -= speed.max(0.0) * DT;
        self.stuck = if speed == 0.0 { self.stuck + 1 } else { 0 };
        if self.remaining <= skid || self.stuck > TIMEOUT_TICKS {
            *self = Self::default();
            return None;
        }
        Some(Input::toward(self.side) | Input::WALK)
    }
}

//! Climbing.

use super::{DT, Event, Input, Player, Space, Tuning, Vec2, vec2};
use crate::level::{TILE, Tile};

/// How far beside a ladder the player's middle may be.
const GRASP: f32 = 1.0;
/// How far below the feet Down finds one.
const FOOTHOLD: f32 = 0.5;

impl Player {
    /// The middle of the ladder that Up (-1) or Down (1) would take, or that would bear (0).
    pub fn ladder(&self, space: &Space, way: f32) -> Option<f32> {
        let level = &space.stage.level;
        if level.map.count(Tile::Ladder) == 0 {
            return None;
        }
        let (mut reach, x) = (self.body, self.body.center().x);
        (reach.min.x, reach.max.x) = (x - GRASP, x + GRASP);
        if way > 0.0 {
            // From the top too, but not from the floor at its foot.
            reach.max.y += FOOTHOLD;
            reach.min.y = if self.climbing { reach.min.y } else { self.body.max.y };
        }
        let ladders = level.tiles_in(reach).filter(|tile| tile.2 == Tile::Ladder);
        let middles = ladders.map(|(column, row, _)| Tile::bounds(column, row).center().x);
        middles.min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
    }

    /// The height at which the ladder ends below the feet, as far as this tick's climb can tell.
    pub(super) fn ladder_foot(&self, space: &Space) -> f32 {
        let feet = self.body.max.y;
        let Some(column) = self.ladder(space, 1.0).map(Tile::index) else { return feet };
        let tile = |row| space.stage.level.tile(column, row);
        // A ladder may go on behind a plank.
        let goes_on = |row| tile(row + i32::from(tile(row) == Tile::OneWay)) == Tile::Ladder;
        let [first, last] = [0.0, self.velocity.y * DT].map(|by| Tile::index(feet + by + FOOTHOLD));
        (first..=last).find(|&row| !goes_on(row)).map_or(f32::INFINITY, |row| row as f32 * TILE)
    }

    /// Takes hold of a ladder, or loses it.
    pub(super) fn feel_ladder(
        &mut self,
        input: Input,
        pressed: Input,
        space: &Space,
    ) -> Option<Event> {
        let way = input.direction().y;
        if self.climbing {
            self.climbing = self.ladder(space, way).is_some();
            // Going over the top is no leap.
            self.velocity.y = self.velocity.y.max(0.0);
            return None;
        }
        // A key that was already down does not undo a jump.
        let wanted = way != 0.0 && (self.velocity.y >= 0.0 || pressed.has(Input::UP | Input::DOWN));
        (wanted && self.ladder(space, way).is_some()).then(|| {
            (self.climbing, self.jumping, self.sliding) = (true, false, false);
            (self.steering_lock, self.lift, self.drift) = (0, Vec2::ZERO, 0.0);
            Event::Grabbed
        })
    }

    pub(super) fn climb(&mut self, input: Input, space: &Space, tuning: &Tuning) {
        let (way, speed) = (input.direction(), tuning.climb_speed);
        self.velocity = match self.ladder(space, way.y).filter(|_| way.y != 0.0) {
            // Drawn to its middle, the player fits through a hatch that is no wider.
            Some(middle) => {
                vec2(((middle - self.body.center().x) / DT).clamp(-speed, speed), way.y * speed)
            }
            None => way * speed,
        };
    }
}

//! Climbing.

use super::{Colliders, DT, Event, Input, Player, Tuning, Vec2};
use crate::level::{TILE, Tile};

/// How far beside a ladder the player's middle may be.
const GRAB_RANGE: f32 = 1.0;
/// How far below the feet Down finds a ladder.
const REACH_BELOW: f32 = 0.5;

impl Player {
    /// The centre x of the ladder in reach. `vertical` is -1 for Up, 1 for Down, 0 to hang on.
    pub fn ladder(&self, colliders: &Colliders, vertical: f32) -> Option<f32> {
        let level = &colliders.statics.level;
        if level.map.count(Tile::Ladder) == 0 {
            return None;
        }
        let (mut reach, x) = (self.body, self.body.center().x);
        (reach.min.x, reach.max.x) = (x - GRAB_RANGE, x + GRAB_RANGE);
        if vertical > 0.0 {
            // Down grabs a ladder from its top, but not from the floor at its foot.
            reach.max.y += REACH_BELOW;
            reach.min.y = if self.climbing { reach.min.y } else { self.body.max.y };
        }
        let ladders = level.tiles_in(reach).filter(|tile| tile.2 == Tile::Ladder);
        let middles = ladders.map(|(column, row, _)| Tile::bounds(column, row).center().x);
        middles.min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
    }

    /// The y at which the ladder ends below the feet, or infinity if this tick does not reach it.
    pub(super) fn ladder_foot(&self, colliders: &Colliders) -> f32 {
        let feet = self.body.max.y;
        let Some(column) = self.ladder(colliders, 1.0).map(Tile::index) else { return feet };
        let tile = |row| colliders.statics.level.tile(column, row);
        // A ladder may go on behind a plank.
        let goes_on = |row| tile(row + i32::from(tile(row) == Tile::OneWay)) == Tile::Ladder;
        let [first, last] =
            [0.0, self.velocity.y * DT].map(|by| Tile::index(feet + by + REACH_BELOW));
        (first..=last).find(|&row| !goes_on(row)).map_or(f32::INFINITY, |row| row as f32 * TILE)
    }

    /// Takes hold of a ladder, or loses it.
    pub(super) fn update_ladder_grip(
        &mut self,
        input: Input,
        pressed: Input,
        colliders: &Colliders,
    ) -> Option<Event> {
        let vertical = input.direction().y;
        if self.climbing {
            self.climbing = self.ladder(colliders, vertical).is_some();
            // Climbing off the top must not throw the player up.
            self.velocity.y = self.velocity.y.max(0.0);
            return None;
        }
        // A key that was already held does not cancel a jump.
        let may_grab = self.velocity.y >= 0.0 || pressed.has(Input::UP | Input::DOWN);
        (vertical != 0.0 && may_grab && self.ladder(colliders, vertical).is_some()).then(|| {
            (self.climbing, self.jumping, self.wall_sliding) = (true, false, false);
            (self.platform_velocity, self.inherited_speed) = (Vec2::ZERO, 0.0);
            self.steering_lock = 0;
            Event::Grabbed
        })
    }

    pub(super) fn climb(&mut self, input: Input, colliders: &Colliders, tuning: &Tuning) {
        let (direction, speed) = (input.direction(), tuning.climb_speed);
        self.velocity = direction * speed;
        if let Some(middle) = self.ladder(colliders, direction.y).filter(|_| direction.y != 0.0) {
            // Centring on the ladder lets the player through a gap of the ladder's width.
            self.velocity.x = ((middle - self.body.center().x) / DT).clamp(-speed, speed);
        }
    }
}

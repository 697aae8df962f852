//! Changes to a world from outside the rules: for the editor, live reload, assists and replays.

use std::sync::Arc;

use super::static_world::StaticWorld;
use super::world::{State, World, spawn};
use crate::geom::{Rect, Vec2};
use crate::level::Tile;
use crate::physics::Solids;

impl World {
    /// Puts the player's top left corner at `at`, or at the nearest free place.
    pub(crate) fn place_player(&mut self, at: Vec2) {
        self.player = spawn(&self.colliders(), at);
    }

    /// Carries a game over to an edited level: the tick, deaths and coins, the checkpoint if it
    /// still exists, and the player's position if that is still free.
    pub(crate) fn carry_over(&mut self, old: &Self) {
        (self.tick, self.deaths) = (old.tick, old.deaths);
        let level = &self.statics.level;
        self.checkpoint = old.checkpoint.filter(|&(x, y)| level.tile(x, y) == Tile::Checkpoint);
        self.coins = level.coins().filter(|&coin| old.coins.contains(coin)).collect();
        // The feet stay at the same height if the player's size has changed.
        let min = old.body().min + (old.body().size() - self.statics.player_size) * Vec2::Y;
        let body = Rect { min, max: min + self.statics.player_size };
        self.respawn();
        let is_inside = body.min.y < self.level().size.y;
        if old.state() == State::Alive && is_inside && self.colliders().is_free(body) {
            self.player = old.player;
            (self.player.body, self.player.ground_object) = (body, None);
        }
    }

    /// Turns the invincibility assist on or off, and keeps all other state.
    pub(crate) fn set_invincible(&mut self, invincible: bool) {
        let mut level = self.level().clone();
        level.tuning.invincible = invincible;
        self.statics = Arc::new(StaticWorld::new(level.into()));
    }

    /// Advances one tick without the rules, and moves the player to the recorded position `at`.
    pub(crate) fn follow_recording(&mut self, at: Vec2) {
        let motion = at - self.player.body.min;
        self.tick += 1;
        self.player.body = self.player.body.offset(motion);
        self.player.velocity = motion / super::DT;
        self.player.on_ground = motion.y == 0.0;
        if motion.x != 0.0 {
            self.player.facing = motion.x.signum();
        }
    }

    /// Gives the player full speed toward `side`, and lets them jump in the next tick even in mid-air.
    pub(crate) fn start_running(&mut self, side: f32) {
        self.player.velocity.x = side * self.level().tuning.run_speed;
        self.player.coyote_timer = 1;
    }
}

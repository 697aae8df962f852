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

    /// Carries a game over to a changed level: the clock, the deaths, the checkpoint if it is still one, and
    /// the player's place if it is still free.
    pub(crate) fn carry_over(&mut self, old: &Self) {
        (self.tick, self.deaths) = (old.tick, old.deaths);
        self.checkpoint = old
            .checkpoint
            .filter(|&(column, row)| self.level().tile(column, row) == Tile::Checkpoint);
        self.coins = self.level().coins().filter(|&coin| old.coins.contains(coin)).collect();
        let feet =
            old.player.body.min + (old.player.body.size() - self.statics.player_size) * Vec2::Y;
        let body = Rect { min: feet, max: feet + self.statics.player_size };
        self.respawn();
        if old.state() == State::Alive
            && self.colliders().is_free(body)
            && body.min.y < self.level().size.y
        {
            self.player = old.player;
            (self.player.body, self.player.ground_object) = (body, None);
        }
    }

    /// Turns the assist on or off. All else stays as it is.
    pub(crate) fn set_invincible(&mut self, invincible: bool) {
        let mut level = self.level().clone();
        level.tuning.invincible = invincible;
        self.statics = Arc::new(StaticWorld::new(level.into()));
    }

    /// Shows a recorded path in place of the rules: a tick passes, and the player is at `at`.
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

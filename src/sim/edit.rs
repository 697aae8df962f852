//! Changes to a world from outside the rules: for the editor, live reload, assists and replays.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Input;
use super::bodies::place_absent;
use super::static_world::StaticWorld;
use super::world::{State, World, spawn};
use crate::geom::{Rect, Vec2};
use crate::level::{Level, Tile};
use crate::object::{Behaviour, ObjectState};
use crate::physics::SolidQueries;

impl World {
    /// Puts the player's top left corner at `at`, or at the nearest free place.
    pub(crate) fn place_player(&mut self, at: Vec2) {
        self.player = spawn(&self.colliders(), at);
    }

    /// Carries a game over to an edited level: the tick, deaths and coins, the checkpoint if it
    /// still exists, what is in motion, and the player's position if that is still free.
    pub(crate) fn carry_over(&mut self, old: &Self) {
        (self.tick, self.deaths) = (old.tick, old.deaths);
        let level = &self.statics.level;
        self.checkpoint = old.checkpoint.filter(|&(x, y)| level.tile(x, y) == Tile::Checkpoint);
        self.coins = level.coins().filter(|&coin| old.coins.contains(coin)).collect();
        // The feet stay at the same height if the player's size has changed.
        let min = old.body().min + (old.body().size() - self.statics.player_size) * Vec2::Y;
        let body = Rect { min, max: min + self.statics.player_size };
        self.respawn();
        self.carry_over_objects(old);
        let is_inside = body.min.y < self.level().size.y;
        if old.state() == State::Alive && is_inside && self.colliders().is_free(body) {
            self.player = old.player;
            (self.player.body, self.player.ground_object) = (body, None);
        }
        self.place_absent_bodies();
    }

    /// The loose bodies and timed switches that are in both versions go on as they were.
    fn carry_over_objects(&mut self, old: &Self) {
        let keys = |world: &Self| {
            let mut counts = BTreeMap::new();
            let key = |(object, id): (&crate::object::Object, u32)| {
                let throw = object.rules().body().map_or(Vec2::ZERO, |body| body.velocity);
                let key = (
                    object.kind.name,
                    [object.home, throw].map(|it| it.to_array().map(f32::to_bits)),
                );
                ((key, *counts.entry(key).and_modify(|count| *count += 1).or_insert(0)), id)
            };
            BTreeMap::from_iter(world.statics.objects.iter().zip(0..).map(key))
        };
        let (statics, old_ids) = (Arc::clone(&self.statics), keys(old));
        for (key, id) in keys(self) {
            let object = statics.object(id);
            if let Some((index, set)) = object.body.zip(self.bodies.as_mut()) {
                Arc::make_mut(set).take_away(index);
            }
            let Some(twin) = old_ids.get(&key).map(|&id| old.statics.object(id)) else { continue };
            if let (Some(from), Some(to), Some(set)) = (twin.body, object.body, &mut self.bodies) {
                Arc::make_mut(set).take_over(to, &old.bodies()[from as usize]);
            } else if let (Behaviour::Switch(from), Behaviour::Switch(to)) =
                (&twin.behaviour, &object.behaviour)
                && let Some((from, to)) = from.signal.zip(to.signal)
                && (1..ObjectState::FOREVER).contains(&old.object_states.signal(from).until)
            {
                self.object_states.signals.set(to.0, old.object_states.signal(from));
            }
        }
    }

    /// A copy to look ahead with. Its cost does not grow with the number of moving bodies, of which
    /// only the nearest move on.
    pub(crate) fn forecast(&self) -> Self {
        let mut copy = self.clone();
        if let Some(set) = copy.bodies.as_mut().filter(|set| set.is_busy()) {
            Arc::make_mut(set).limit_to_forecast(self.body().center());
        }
        copy
    }

    /// Puts the object `id` back at its place, if it is a loose body.
    pub(crate) fn send_home(&mut self, id: usize) {
        let index = self.statics.objects.get(id).and_then(|object| object.body);
        if let Some((index, set)) = index.zip(self.bodies.as_mut()) {
            Arc::make_mut(set).take_away(index);
            self.place_absent_bodies();
        }
    }

    fn place_absent_bodies(&mut self) {
        if let Some(set) = self.bodies.as_mut().map(Arc::make_mut) {
            place_absent(set, &self.statics, &self.object_states, self.tick, self.player.body);
        }
    }

    /// Changes the level's tiles or physics, and keeps all other state.
    pub(crate) fn change_level(&mut self, change: impl FnOnce(&mut Level)) {
        let mut level = self.level().clone();
        change(&mut level);
        self.statics = Arc::new(StaticWorld::new(level.into()));
    }

    /// The world once the player has given up, and is back at the checkpoint.
    pub(crate) fn after_retry(&self) -> Self {
        let mut world = self.clone();
        world.step(Input::RETRY);
        while world.state() == State::Dead && world.tick < u32::MAX {
            world.step(Input::NONE);
        }
        world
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

use std::sync::Arc;

use super::bodies::{self, Bodies, BodyStep, Pusher};
use super::body_set::Body;
use super::colliders::Colliders;
use super::keys::KeyRing;
use super::moving_platforms::ride;
use super::object_states::ObjectStates;
use super::player::Player;
use super::projectile::Projectile;
use super::sparse::SparseMap;
use super::static_world::StaticWorld;
use super::{CoinSet, Event, Input};
use crate::geom::{Rect, Vec2};
use crate::level::{Level, Tile};
use crate::object::{Kind, ObjectInfo, ObjectSnapshot, SweptBox};
use crate::physics::Contact;
use crate::util::hash::StableHash;
use crate::util::units::{snap, ticks};

/// How the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Playing.
    Alive,
    /// Waiting to come back at the last checkpoint.
    Dead,
    /// At the flag. Nothing moves the player any more.
    Won,
}

/// A level being played. A copy is cheap, so looking ahead is a matter of stepping one.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) statics: Arc<StaticWorld>,
    pub(super) player: Player,
    pub(crate) object_states: ObjectStates,
    pub(super) bodies: Bodies,
    pub(crate) projectiles: Vec<Projectile>,
    pub(crate) keys: KeyRing,
    /// The column and row of the checkpoint that was touched last.
    pub(crate) checkpoint: Option<(i32, i32)>,
    /// The tick of that touch, or of the last respawn that restarted the objects.
    pub(super) checkpoint_tick: u32,
    /// The tick at which each area of false wall was found.
    pub(super) secrets: SparseMap<u32>,
    /// The tick at which `state` began.
    pub(crate) state_since: u32,
    pub(super) coins: CoinSet,
    state: State,
    pub(super) tick: u32,
    pub(super) deaths: u32,
}

/// Whom the objects act on.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub swept: SweptBox,
    pub is_dashing: bool,
    /// The index of a loose body, or `None` for the player.
    pub body: Option<u32>,
}

impl World {
    /// The level at tick 0.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let statics = Arc::new(StaticWorld::new(level.into()));
        let object_states = ObjectStates::default();
        let bodies = bodies::start(&statics, &object_states, 0);
        let colliders =
            Colliders::new(&statics, &object_states, bodies.as_deref(), 0, Rect::default());
        Self {
            player: spawn(&colliders, statics.level.start),
            statics,
            object_states,
            bodies,
            projectiles: Vec::new(),
            keys: KeyRing::default(),
            checkpoint_tick: 0,
            secrets: SparseMap::default(),
            checkpoint: None,
            state_since: 0,
            coins: CoinSet::default(),
            state: State::Alive,
            tick: 0,
            deaths: 0,
        }
    }

    /// Advances by one tick, and tells what happened.
    pub fn step(&mut self, input: Input) -> Vec<Event> {
        self.step_with_contacts(input, drop)
    }

    /// Like [`step`](Self::step), and reports each contact that had to be resolved.
    pub(crate) fn step_with_contacts(
        &mut self,
        input: Input,
        report: impl FnMut(Contact),
    ) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick = self.tick.saturating_add(1);
        let respawn_ticks = || ticks(self.level().tuning.respawn_time);
        match self.state {
            State::Alive if input.has(Input::RETRY) => self.die(&mut events),
            State::Alive => self.step_alive(input, &mut events, report),
            State::Dead if self.tick - self.state_since >= respawn_ticks() => {
                self.respawn();
                self.player.last_input = input;
                events.push(Event::Respawned);
            }
            State::Dead | State::Won => drop(self.step_bodies(Input::NONE, &mut events)),
        }
        events
    }

    fn step_alive(
        &mut self,
        input: Input,
        events: &mut Vec<Event>,
        mut report: impl FnMut(Contact),
    ) {
        let (statics, tick, start) = (Arc::clone(&self.statics), self.tick, self.player.body);
        let tuning = &statics.level.tuning;
        // Expires object states. A solid does not come back while the player overlaps it.
        self.object_states.objects.remove_where(|id, state| {
            let object = statics.object(id);
            state.until <= tick
                && !(object.solidity.is_some() && object.rect(tick.into()).intersects(start))
        });

        let pushed = self.step_bodies(input, events);
        // The player keeps up with a crate, though running into it stops them in every tick.
        self.player.velocity.x = pushed.unwrap_or(self.player.velocity.x);
        let was_dashing = self.player.dash_timer > 0;

        let drops = self.player.drops_through(input, tuning);
        let colliders = Colliders {
            one_ways_from: if drops { f32::INFINITY } else { f32::NEG_INFINITY },
            player_before: (start, 1.0),
            ..Colliders::new(&statics, &self.object_states, self.bodies.as_deref(), tick, start)
        };
        let mut crushed = false;
        if statics.has_movers {
            let ride = ride(&colliders, start, self.player.ground_object, &mut report);
            crushed = ride.crushed && tuning.resolver_guards;
            let escapes = crushed && tuning.invincible;
            self.player.body = if escapes { colliders.nearest_free(ride.body) } else { ride.body };
            if self.player.on_ground && !crushed {
                self.player.ride(ride.platform_velocity, &colliders);
            }
        }
        if !crushed {
            self.player.update(input, &colliders, events, report);
        }

        if let Some(speed) = pushed.filter(|_| self.player.velocity.x == 0.0) {
            self.player.velocity.x = speed;
        }

        let swept = SweptBox { from: start, to: self.player.body };
        let is_dashing = was_dashing || events.contains(&Event::Dashed);
        let hurt = crushed
            | self.touch_tiles(&statics.level, swept, events)
            | self.move_projectiles(swept)
            | self.update_objects(&statics, Subject { swept, is_dashing, body: None }, events);

        let fell = self.player.body.min.y >= statics.level.size.y;
        if fell && tuning.invincible {
            self.player.bounce(1.6 * tuning.jump_speed, tuning);
        } else if (hurt || fell) && !tuning.invincible && self.state == State::Alive {
            self.die(events);
        }
    }

    fn die(&mut self, events: &mut Vec<Event>) {
        self.deaths += 1;
        self.set_state(State::Dead);
        events.push(Event::Died);
    }

    /// Moves the loose bodies, and lets objects act on them. Returns the speed of a crate that `input` pushes.
    #[inline]
    fn step_bodies(&mut self, input: Input, events: &mut Vec<Event>) -> Option<f32> {
        self.bodies.as_ref()?;
        let (statics, tick) = (&Arc::clone(&self.statics), self.tick);
        let platform = self.player.ground_object.filter(|&id| statics.object(id).is_mover());
        let carried = platform.map_or(Vec2::ZERO, |id| self.colliders().snapshot(id).last_step());
        let player = Pusher {
            body: self.player.body.offset(carried),
            velocity: self.player.velocity,
            push: self.player.push_speed(input, &statics.level.tuning),
        };
        let set = Arc::make_mut(self.bodies.as_mut().filter(|set| set.is_active(player))?);
        let object_states = &self.object_states;
        let pushed = BodyStep { statics, object_states, tick, player, set, events }.run();
        let moved = Vec::from_iter(set.swept().filter(|_| !statics.body_sensors.is_empty()));
        for (index, swept) in moved {
            self.update_objects(
                statics,
                Subject { swept, is_dashing: false, body: Some(index) },
                events,
            );
        }
        pushed
    }

    /// Returns whether any projectile hits the player.
    fn move_projectiles(&mut self, swept: SweptBox) -> bool {
        if self.projectiles.is_empty() {
            return false;
        }
        let mut shots = std::mem::take(&mut self.projectiles);
        let colliders = self.colliders();
        let hurt_box = swept.shrink(self.level().tuning.hurt_inset);
        let mut hurt = false;
        shots.retain_mut(|shot| {
            let Some(path) = shot.advance(&colliders) else { return false };
            hurt |= hurt_box.hits(path);
            true
        });
        self.projectiles = shots;
        hurt
    }

    pub(super) fn set_state(&mut self, state: State) {
        (self.state, self.state_since) = (state, self.tick);
        if state != State::Alive {
            self.player.velocity = Vec2::ZERO;
            self.projectiles.clear();
        }
    }

    pub(super) fn respawn(&mut self) {
        self.object_states.reset_for_respawn(self.tick);
        if let Some(clock) = self.level().restart_objects {
            self.object_states.restart(self.tick, clock, self.checkpoint_tick);
            self.checkpoint_tick = self.tick;
        }
        self.bodies = bodies::start(&self.statics, &self.object_states, self.tick);
        let level = self.level();
        let checkpoint =
            self.checkpoint.map(|(column, row)| level.standing_in(Tile::bounds(column, row)).min);
        self.player = spawn(&self.colliders(), checkpoint.unwrap_or(level.start));
        self.set_state(State::Alive);
    }

    /// Forgets the secrets, and unless `keep_coins` the coins. They do not affect movement, so a search
    /// saves memory this way.
    pub(crate) fn forget_pickups(&mut self, keep_coins: bool) {
        self.secrets = SparseMap::default();
        if !keep_coins {
            self.coins = CoinSet::default();
        }
    }

    /// The tile that the player's feet are in.
    pub(crate) fn feet_tile(&self) -> (i32, i32) {
        (Tile::index(self.body().center().x), Tile::index(self.body().max.y - 0.5))
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn taken_coins(&self) -> &CoinSet {
        &self.coins
    }

    pub(crate) fn colliders(&self) -> Colliders<'_> {
        let bodies = self.bodies.as_deref();
        Colliders::new(&self.statics, &self.object_states, bodies, self.tick, self.player.body)
    }

    pub(crate) fn bodies(&self) -> &[Body] {
        self.bodies.as_ref().map_or(&[], |set| set.all())
    }

    /// The level's objects as they are now, always in the same order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectInfo> {
        (0..self.level().objects.len() as u32).map(|id| self.colliders().snapshot(id).info())
    }

    /// Visits the objects that may show in `area`.
    pub(crate) fn objects_near(&self, area: Rect, mut visit: impl FnMut(&ObjectSnapshot)) {
        self.statics.for_each_near(area, |id| visit(&self.colliders().snapshot(id)));
        if let Some(bodies) = &self.bodies {
            bodies.query(area, |_, body| visit(&self.colliders().snapshot(body.id)));
        }
    }

    /// Where a boss that is awake and not yet beaten has its place.
    pub(crate) fn boss_area(&self) -> Option<Rect> {
        self.object_states.objects.iter().find_map(|(id, state)| {
            let object = self.statics.object(id);
            let fights = object.kind == Kind::Boss && !object.rules().is_gone(state, self.tick);
            fights.then(|| object.travel_bounds())
        })
    }

    /// A hash of the observable state. Runs store it, so it must not depend on the state's layout.
    pub(crate) fn checksum(&self) -> u32 {
        let mut hash = StableHash::default();
        hash.point(self.player.body.min).point(self.player.velocity).word(self.state as u32);
        hash.word(self.coins()).word(self.deaths).word(self.keys.colors().count() as u32);
        self.bodies().iter().for_each(|body| _ = hash.point(body.rect.min));
        hash.finish() as u32
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.statics.level
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// How the player is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// The player's box.
    pub fn body(&self) -> Rect {
        self.player.body
    }

    /// The player's velocity, in dots a second.
    pub fn velocity(&self) -> Vec2 {
        self.player.velocity
    }

    /// Whether the player stands on something.
    pub fn on_ground(&self) -> bool {
        self.player.on_ground
    }

    /// How many coins have been taken.
    pub fn coins(&self) -> u32 {
        self.coins.count()
    }

    /// Whether the coin in this column and row has been taken.
    pub fn has_taken(&self, column: i32, row: i32) -> bool {
        self.coins.contains((column, row))
    }

    /// How many areas of false wall have been found.
    pub fn secrets(&self) -> u32 {
        self.secrets.entries().len() as u32
    }

    /// How often the player has died.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }
}

pub(super) fn spawn(colliders: &Colliders, at: Vec2) -> Player {
    let min = snap(at);
    let body = Rect { min, max: min + colliders.statics.player_size };
    let colliders = &Colliders { player_before: (body, 0.0), ..*colliders };
    Player::new(colliders.nearest_free(body), colliders)
}

use std::sync::Arc;

use super::keys::Keys;
use super::memory::Memory;
use super::player::Player;
use super::ride::ride;
use super::shot::Shot;
use super::space::Space;
use super::sparse::Sparse;
use super::stage::Stage;
use super::{Coins, Event, Input};
use crate::geom::{Rect, Vec2};
use crate::level::{Level, Tile};
use crate::object::ObjectInfo;
use crate::object::{Moment, Touch};
use crate::physics::Contact;
use crate::util::hash::Digest;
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
    pub(crate) stage: Arc<Stage>,
    pub(super) player: Player,
    pub(crate) memory: Memory,
    pub(crate) shots: Vec<Shot>,
    pub(crate) keys: Keys,
    /// The column and row of the checkpoint that was touched last.
    pub(crate) checkpoint: Option<(i32, i32)>,
    /// When that was, or when the player last came back there.
    pub(super) checkpoint_tick: u32,
    /// The tick at which each area of false wall was found.
    pub(super) secrets: Sparse<u32>,
    /// The tick at which `state` began.
    pub(crate) since: u32,
    pub(super) coins: Coins,
    state: State,
    pub(super) tick: u32,
    pub(super) deaths: u32,
}

impl World {
    /// The level at its first moment.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let (stage, memory) = (Arc::new(Stage::new(level.into())), Memory::default());
        let player = spawn(&Space::new(&stage, &memory, 0, Rect::default()), stage.level.start);
        let (shots, coins) = (Vec::new(), Coins::default());
        Self {
            stage,
            player,
            memory,
            shots,
            keys: Keys::default(),
            checkpoint_tick: 0,
            secrets: Sparse::default(),
            checkpoint: None,
            since: 0,
            coins,
            state: State::Alive,
            tick: 0,
            deaths: 0,
        }
    }

    /// Advances by one tick, and tells what happened.
    pub fn step(&mut self, input: Input) -> Vec<Event> {
        self.step_noting(input, drop)
    }

    /// The same, and reports each contact that had to be resolved.
    pub(crate) fn step_noting(&mut self, input: Input, note: impl FnMut(Contact)) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick = self.tick.saturating_add(1);
        match self.state {
            State::Alive => self.live(input, &mut events, note),
            State::Dead if self.tick - self.since >= ticks(self.level().tuning.respawn_time) => {
                self.respawn();
                self.player.held = input;
                events.push(Event::Respawned);
            }
            State::Dead | State::Won => {}
        }
        events
    }

    fn live(&mut self, input: Input, events: &mut Vec<Event>, note: impl FnMut(Contact)) {
        let (stage, tick, start) = (Arc::clone(&self.stage), self.tick, self.player.body);
        let tuning = &stage.level.tuning;
        // Nothing comes back while the player is in its place.
        self.memory.marks.remove_where(|id, mark| {
            let object = stage.object(id);
            mark.until <= tick
                && !(object.solidity.is_some() && object.rect(tick.into()).intersects(start))
        });

        let drops = self.player.drops(input, tuning);
        let space = Space {
            one_ways_from: if drops { f32::INFINITY } else { f32::NEG_INFINITY },
            spared: (start, 1.0),
            ..Space::new(&stage, &self.memory, tick, start)
        };
        let mut crushed = false;
        if stage.has_movers {
            let ride = ride(&space, start, self.player.footing);
            crushed = ride.crushed;
            self.player.body = if crushed && tuning.invincible {
                space.nearest_free(ride.body)
            } else {
                ride.body
            };
            if self.player.on_ground && !crushed {
                self.player.ride(ride.lift, &space);
            }
        }
        if !crushed {
            self.player.update(input, &space, events, note);
        }

        let touch = Touch { from: start, to: self.player.body };
        let hurt = crushed
            | self.touch_tiles(&stage.level, touch, events)
            | self.fly_shots(touch)
            | self.meet_objects(&stage, touch, events);

        let fell = self.player.body.min.y >= stage.level.size.y;
        if fell && tuning.invincible {
            self.player.bounce(1.6 * tuning.jump_speed, tuning);
        } else if (hurt || fell) && !tuning.invincible && self.state == State::Alive {
            self.deaths += 1;
            self.enter(State::Dead);
            events.push(Event::Died);
        }
    }

    fn fly_shots(&mut self, touch: Touch) -> bool {
        if self.shots.is_empty() {
            return false;
        }
        let mut shots = std::mem::take(&mut self.shots);
        let (space, hurt_box) = (self.space(), touch.shrink(self.level().tuning.hurt_inset));
        let mut hurt = false;
        shots.retain_mut(|shot| {
            let Some(way) = shot.fly(&space) else { return false };
            hurt |= hurt_box.meets(way);
            true
        });
        self.shots = shots;
        hurt
    }

    pub(super) fn enter(&mut self, state: State) {
        (self.state, self.since) = (state, self.tick);
        if state != State::Alive {
            self.player.velocity = Vec2::ZERO;
            self.shots.clear();
        }
    }

    pub(super) fn respawn(&mut self) {
        self.memory.begin_life(self.tick);
        if let Some(clock) = self.level().restart_objects {
            self.memory.restart(self.tick, clock, self.checkpoint_tick);
            self.checkpoint_tick = self.tick;
        }
        let level = self.level();
        let checkpoint =
            self.checkpoint.map(|(column, row)| level.standing_in(Tile::bounds(column, row)).min);
        self.player = spawn(&self.space(), checkpoint.unwrap_or(level.start));
        self.enter(State::Alive);
    }

    /// Forgets the secrets, and unless `keep_coins` the coins. They do not affect movement, so a search
    /// saves memory this way.
    pub(crate) fn forget_pickups(&mut self, keep_coins: bool) {
        self.secrets = Sparse::default();
        if !keep_coins {
            self.coins = Coins::default();
        }
    }

    pub(crate) fn player(&self) -> &Player {
        &self.player
    }

    pub(crate) fn taken_coins(&self) -> &Coins {
        &self.coins
    }

    pub(crate) fn space(&self) -> Space<'_> {
        Space::new(&self.stage, &self.memory, self.tick, self.player.body)
    }

    /// The level's objects as they are now. Each keeps its place in the list.
    pub fn objects(&self) -> impl Iterator<Item = ObjectInfo> {
        (0..self.level().objects.len() as u32).map(|id| self.space().moment(id).info())
    }

    /// Visits the objects that may show in `area`.
    pub(crate) fn objects_near(&self, area: Rect, mut visit: impl FnMut(&Moment)) {
        self.stage.near(area, |id| visit(&self.space().moment(id)));
    }

    /// A summary of what can be seen of the state. Runs store it, so it does not depend on how the
    /// state is laid out.
    pub(crate) fn check(&self) -> u32 {
        let mut digest = Digest::default();
        digest.point(self.player.body.min).point(self.player.velocity).word(self.state as u32);
        digest.word(self.coins()).word(self.deaths).word(self.keys.all().count() as u32).finish()
            as u32
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.stage.level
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
        self.secrets.all().len() as u32
    }

    /// How often the player has died.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }
}

pub(super) fn spawn(space: &Space, at: Vec2) -> Player {
    let min = snap(at);
    let body = Rect { min, max: min + space.stage.player_size };
    let space = &Space { spared: (body, 0.0), ..*space };
    Player::new(space.nearest_free(body), space)
}

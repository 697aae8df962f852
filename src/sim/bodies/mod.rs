//! Loose bodies: crates and balls. In a tick they move after the platforms and before the player,
//! from the lowest up, so that each finds its support where it will be.

mod balls;
mod crates;

use std::sync::Arc;

use super::Event;
use super::body_set::{Body, BodySet};
use super::colliders::Colliders;
use super::object_states::ObjectStates;
use super::static_world::StaticWorld;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::tuning::Tuning;
use crate::object::{BodyDef, SweptBox};
use crate::physics::SolidQueries;
use crate::util::units::{DT, MAX_COORDINATE, TILE, snap};

/// A body sleeps after this many ticks in which it has moved less than `REST_STEP` dots.
const REST_TICKS: u8 = 12;
const REST_STEP: f32 = 0.02;
const MAX_BODY_SPEED: f32 = 600.0;
/// The share of its speed that a body loses in a tick in water.
const WATER_DRAG: f32 = 0.12;
/// How far from its place a body may start, in dots, if something is in the way.
const PLACING_REACH: u8 = 8;
/// How often a body whose place is taken tries again.
const RETRY_TICKS: u32 = 30;
/// An impact is an event from this speed up, within this many dots of the player.
const LOUD_SPEED: f32 = 45.0;
const EARSHOT: f32 = 160.0;
/// How many moving bodies a forecast simulates.
#[cfg(feature = "app")]
const FORECAST_BODIES: usize = 4;

/// Copies of a world share it until a body moves. A level with no bodies has none.
pub(crate) type Bodies = Option<Arc<BodySet>>;

/// What the bodies know of the player.
#[derive(Clone, Copy, Default)]
pub(super) struct Pusher {
    pub body: Rect,
    pub velocity: Vec2,
    /// The sideways speed at which the player would push a crate.
    pub push: f32,
}

/// One tick of the bodies.
pub(super) struct BodyStep<'a> {
    pub statics: &'a StaticWorld,
    pub object_states: &'a ObjectStates,
    pub tick: u32,
    pub player: Pusher,
    pub set: &'a mut BodySet,
    pub events: &'a mut Vec<Event>,
}

/// Every body at its starting place.
pub(super) fn start(statics: &StaticWorld, object_states: &ObjectStates, tick: u32) -> Bodies {
    statics.bodies.first()?;
    let list = statics.bodies.iter().map(|&(id, def)| Body {
        id,
        is_ball: def.is_ball,
        rect: statics.object(id).home_rect(),
        step: Vec2::ZERO,
        velocity: Vec2::ZERO,
        ground: None,
        heading: Vec2::ZERO,
        wind: Vec2::ZERO,
        rest_ticks: 0,
        is_awake: false,
        absent_until: Some(0),
    });
    let mut set = BodySet::default();
    set.list = list.collect();
    (0..statics.bodies.len() as u32).for_each(|index| set.wake(index));
    place_absent(&mut set, statics, object_states, tick, Rect::default());
    Some(Arc::new(set))
}

/// Puts each body that is due back at its place, or as near as the others and `player` allow.
pub(super) fn place_absent(
    set: &mut BodySet,
    statics: &StaticWorld,
    object_states: &ObjectStates,
    tick: u32,
    player: Rect,
) {
    let (player, events) = (Pusher { body: player, ..Pusher::default() }, &mut Vec::new());
    let mut step = BodyStep { statics, object_states, tick, player, set, events };
    (0..statics.bodies.len() as u32).for_each(|index| _ = step.update_presence(index));
}

impl BodySet {
    /// Whether a tick could change anything.
    pub(super) fn is_active(&self, player: Pusher) -> bool {
        !self.awake.is_empty() || !self.asleep_in(player.reach()).is_empty()
    }

    /// Each body that is present and awake, with its movement in this tick.
    pub(super) fn swept(&self) -> impl Iterator<Item = (u32, SweptBox)> {
        let present = self.awake.iter().filter(|&&index| self.get(index).is_present());
        present.map(|&index| {
            let Body { rect, step, .. } = *self.get(index);
            (index, SweptBox { from: rect.offset(-step), to: rect })
        })
    }

    pub(super) fn throw_up(&mut self, index: u32, speed: f32) {
        let body = self.get_mut(index);
        (body.velocity.y, body.ground, body.rest_ticks) = (-speed, None, 0);
    }
}

#[cfg(feature = "app")]
impl BodySet {
    pub(super) fn is_busy(&self) -> bool {
        !self.is_forecast && self.list.len() > FORECAST_BODIES
    }

    /// Stops all moving bodies but the few nearest to `point`.
    pub(super) fn limit_to_forecast(&mut self, point: Vec2) {
        let (mut moving, resting): (Vec<_>, _) =
            self.awake.iter().partition(|&&index| self.get(index).rest_ticks < REST_TICKS);
        let distance = |&index: &u32| self.get(index).rect.center().distance_squared(point);
        moving.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for index in moving.split_off(moving.len().min(FORECAST_BODIES)) {
            let body = self.get_mut(index);
            (body.is_awake, body.step) = (false, Vec2::ZERO);
        }
        (self.awake, self.is_forecast) = ([moving, resting].concat(), true);
    }

    /// Takes a body away, for [`place_absent`] to put back.
    pub(super) fn take_away(&mut self, index: u32) {
        self.update(index, |body| {
            (body.absent_until, body.step, body.ground) = (Some(0), Vec2::ZERO, None)
        });
        self.wake(index);
    }

    /// Gives a body the motion that `old` had in another version of the level.
    pub(super) fn take_over(&mut self, index: u32, old: &Body) {
        self.update(index, |body| {
            *body =
                Body { id: body.id, ground: None, rest_ticks: 0, is_awake: body.is_awake, ..*old }
        });
        self.wake(index);
    }
}

impl Pusher {
    /// Where the player can disturb a body.
    fn reach(&self) -> Rect {
        self.body.union(self.body.offset(self.velocity * DT)).grow(1.0)
    }
}

impl BodyStep<'_> {
    /// Moves the bodies. Returns the speed of the crate that the player is pushing.
    pub fn run(&mut self) -> Option<f32> {
        self.wake_in(self.player.reach());
        let mut order = self.set.awake.clone();
        order.iter().for_each(|&index| self.set.get_mut(index).step = Vec2::ZERO);
        let key =
            |&index: &u32| (self.set.get(index).is_ball, -self.set.get(index).rect.max.y, index);
        order.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(a.cmp(b)));

        let (mut pushed, mut next, known) = (None, 0, order.len());
        // A body that is woken on the way moves in this tick too, so that a stack keeps together.
        while let Some(&index) = order.get(next).or_else(|| self.set.awake.get(next.max(known))) {
            next += 1;
            if !self.update_presence(index) {
                self.set.get_mut(index).wind = Vec2::ZERO;
                continue;
            }
            let is_supported = match self.set.get(index).is_ball {
                true => self.move_ball(index),
                false => self.move_crate(index, &mut pushed),
            };
            self.set.get_mut(index).wind = Vec2::ZERO;
            self.settle(index, is_supported);
        }
        let BodySet { awake, list, .. } = self.set;
        awake.retain(|&index| list[index as usize].is_awake);
        awake.sort_unstable();
        awake.dedup();
        pushed
    }

    fn colliders(&self) -> Colliders<'_> {
        Colliders::new(
            self.statics,
            self.object_states,
            Some(self.set),
            self.tick,
            self.player.body,
        )
    }

    fn tuning(&self) -> &Tuning {
        &self.statics.level.tuning
    }

    fn def(&self, index: u32) -> BodyDef {
        self.statics.bodies[index as usize].1
    }

    fn wake_in(&mut self, area: Rect) {
        self.set.asleep_in(area).into_iter().for_each(|index| self.set.wake(index));
    }

    /// Takes a body away or brings it back, as its signals and its timer say. Returns whether it moves.
    fn update_presence(&mut self, index: u32) -> bool {
        let body = *self.set.get(index);
        let snapshot = self.object_states.snapshot(self.statics, body.id, self.tick);
        match body.absent_until {
            None if snapshot.is_off => self.remove(index, 0),
            None => return snapshot.is_running || snapshot.object.wiring.moves.is_none(),
            Some(tick) if tick <= self.tick && !snapshot.is_off => {
                let (place, velocity) = (self.free_place(index), self.def(index).velocity);
                let retry = self.tick.saturating_add(RETRY_TICKS);
                self.set.update(index, |body| match place {
                    Some(rect) => {
                        (body.rect, body.velocity, body.absent_until) = (rect, velocity, None)
                    }
                    None => body.absent_until = Some(retry),
                });
            }
            Some(_) => {}
        }
        false
    }

    /// The nearest box to a body's home in which nothing is.
    fn free_place(&self, index: u32) -> Option<Rect> {
        let home = self.statics.object(self.set.get(index).id).home_rect();
        let is_free = |&rect: &Rect| {
            let mut is_taken = rect.intersects(self.player.body);
            self.set.query(rect, |_, _| is_taken = true);
            !is_taken && self.colliders().is_free(rect)
        };
        let ways =
            [vec2(0.0, -1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), Vec2::NEG_X, Vec2::X, Vec2::Y];
        let shifts = (0..=PLACING_REACH).flat_map(|dots| ways.map(|way| way * f32::from(dots)));
        shifts.skip(ways.len() - 1).map(|shift| home.offset(shift)).find(is_free)
    }

    /// Takes a body away, and lets it try to come back from the tick `until`.
    fn remove(&mut self, index: u32, until: u32) {
        let Body { rect, id, .. } = *self.set.get(index);
        let home = self.statics.object(id).home_rect();
        self.set.update(index, |body| {
            (body.absent_until, body.rect, body.step) = (Some(until), home, Vec2::ZERO);
            (body.ground, body.rest_ticks) = (None, 0);
        });
        self.wake_in(rect.grow(1.0));
    }

    /// Takes away a body that is crushed, or has left the level.
    fn lose(&mut self, index: u32) {
        self.emit(index);
        self.remove(
            index,
            self.def(index).respawn.map_or(u32::MAX, |it| self.tick.saturating_add(it)),
        );
    }

    fn emit(&mut self, index: u32) {
        let Body { id, rect, .. } = *self.set.get(index);
        if rect.center().distance(self.player.body.center()) < EARSHOT {
            let kind = self.statics.object(id).kind.name;
            self.events.push(Event::Object { kind, at: rect.center() });
        }
    }

    fn emit_impact(&mut self, index: u32, speed: f32) {
        let Body { id, rect, .. } = *self.set.get(index);
        if speed > LOUD_SPEED && rect.center().distance(self.player.body.center()) < EARSHOT {
            let kind = self.statics.object(id).kind.name;
            self.events.push(Event::Impact { kind, at: rect.center(), speed });
        }
    }

    /// A body's velocity after a tick of gravity, water and wind, and whether it floats.
    fn accelerated(&self, index: u32) -> (Vec2, bool) {
        let (Body { rect, mut velocity, .. }, map) =
            (*self.set.get(index), &self.statics.level.map);
        let mut wet = 0.0;
        for row in 0..3 {
            let top = ((rect.min.y / TILE).floor() + row as f32) * TILE;
            if map.is_water(vec2(rect.center().x, top + 1.0)) {
                wet += (rect.max.y.min(top + TILE) - rect.min.y.max(top)).max(0.0) / rect.size().y;
            }
        }
        // It is half as dense as water.
        velocity.y += self.tuning().gravity * (1.0 - 2.0 * wet) * DT;
        velocity *= if wet > 0.0 { 1.0 - WATER_DRAG } else { 1.0 };
        velocity.y = self.tuning().blown(velocity.y, self.set.get(index).wind.y);
        velocity.y = velocity.y.min(2.0 * self.tuning().max_fall);
        (snap(velocity.clamp_length_max(MAX_BODY_SPEED)), wet > 0.0)
    }

    /// After a move: wakes what the body has disturbed, or lets it fall asleep.
    fn settle(&mut self, index: u32, is_supported: bool) {
        let body = *self.set.get(index);
        if !body.is_present() {
            return;
        } else if body.rect.min.y > self.statics.level.size.y || body.rect.min.y < -MAX_COORDINATE {
            return self.lose(index);
        }
        let is_moving = body.step.abs().max_element() > REST_STEP;
        if is_moving && !self.set.is_forecast {
            self.wake_in(body.rect.union(body.rect.offset(-body.step)).grow(0.5));
        }
        let rests = !is_moving && (is_supported || self.tuning().gravity == 0.0);
        let rest_ticks = if rests { body.rest_ticks.saturating_add(1) } else { 0 };
        let sleeps = rest_ticks >= REST_TICKS && self.may_sleep(&body);
        let body = self.set.get_mut(index);
        body.rest_ticks = rest_ticks;
        if sleeps {
            (body.is_awake, body.velocity, body.step) = (false, Vec2::ZERO, Vec2::ZERO);
        }
    }

    /// Only the player and other bodies wake a body, so near anything else that changes it stays awake.
    fn may_sleep(&self, body: &Body) -> bool {
        let mut is_quiet = self.statics.object(body.id).wiring.signals().next().is_none()
            && !body.rect.intersects(self.player.reach());
        self.statics.solids.query(body.rect.grow(1.0), |_| is_quiet = false);
        self.statics.body_sensors.query(body.rect, |_| is_quiet = false);
        is_quiet
    }
}

//! What objects can see of the world, and do to it.

use std::sync::Arc;

use super::projectile::Projectile;
use super::static_world::StaticWorld;
use super::world::Subject;
use super::{Event, World};
use crate::geom::{Ray, Rect, Shape, Vec2, contact};
use crate::object::{Beam, ObjectContext, ObjectSnapshot, ObjectState, Rgb, Signal, SweptBox};

/// The [`ObjectContext`] of one object for one tick.
struct Interaction<'a> {
    world: &'a mut World,
    events: &'a mut Vec<Event>,
    id: u32,
    snapshot: &'a ObjectSnapshot<'a>,
    subject: Subject,
    hurt: bool,
}

impl World {
    /// Lets each object within reach of `subject` act, and returns whether any of them hurts.
    pub(super) fn update_objects(
        &mut self,
        statics: &StaticWorld,
        subject: Subject,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut hurt = false;
        let act = |id| {
            let snapshot = &self.object_states.snapshot(statics, id, self.tick());
            if !snapshot.is_gone() || (!snapshot.is_off && snapshot.object.rules().moves_freely()) {
                let mut cx =
                    Interaction { world: self, events, id, snapshot, subject, hurt: false };
                snapshot.object.rules().act(snapshot, &mut cx);
                hurt |= cx.hurt;
            }
        };
        match subject.body {
            None => statics.for_each_near(subject.swept.bounds(), act),
            Some(_) => statics.body_sensors.query(subject.swept.bounds(), act),
        }
        hurt
    }
}

impl ObjectContext for Interaction<'_> {
    fn body(&self) -> SweptBox {
        self.subject.swept
    }

    fn hurt_box(&self) -> SweptBox {
        self.body().shrink(self.world.level().tuning.hurt_inset)
    }

    fn mirror_moved_near(&self, beam: &Beam) -> bool {
        self.world.statics.has_moving_mirrors && self.world.colliders().mirror_moved_near(beam)
    }

    fn velocity(&self) -> Vec2 {
        let body = self.subject.body.zip(self.world.bodies.as_ref());
        body.map_or(self.world.player.velocity, |(index, bodies)| bodies.get(index).velocity)
    }

    fn is_dashing(&self) -> bool {
        self.subject.is_dashing
    }

    fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.world.colliders().can_see(from, to)
    }

    fn beam(&self, ray: Ray, range: f32, ago: f32) -> Beam {
        self.world.colliders().beam(ray, range, ago)
    }

    fn body_speed_at(&self, shape: Shape) -> f32 {
        let mut fastest = 0.0_f32;
        self.world.bodies.iter().for_each(|bodies| {
            bodies.query(shape.bounds(), |_, body| {
                if contact(shape, body.rect).depth > 0.0 {
                    fastest = fastest.max(body.velocity.length());
                }
            })
        });
        fastest
    }

    fn has_just_turned_on(&self, signal: Signal) -> bool {
        self.world.object_states.signal(signal).since == self.snapshot.tick
    }

    fn blow(&mut self, velocity: Vec2) {
        match self.subject.body.zip(self.world.bodies.as_mut()) {
            Some((index, bodies)) => Arc::make_mut(bodies).get_mut(index).wind += velocity,
            None => self.world.player.wind += velocity,
        }
    }

    fn replace_state(&mut self, state: ObjectState) {
        if self.snapshot.state != Some(state) {
            self.world.object_states.objects.set(self.id, state);
        }
    }

    fn announce(&mut self) {
        self.events.push(Event::Warning(self.snapshot.rect.center()));
    }

    fn hurt(&mut self) {
        self.hurt = true;
    }

    fn bounce(&mut self, speed: Option<f32>) {
        let tuning = &self.world.statics.level.tuning;
        let speed = speed.unwrap_or(tuning.stomp_speed);
        match self.subject.body.zip(self.world.bodies.as_mut()) {
            Some((index, bodies)) => Arc::make_mut(bodies).throw_up(index, speed),
            None => self.world.player.bounce(speed, tuning),
        }
    }

    fn refill_dash(&mut self) -> bool {
        let spent = !self.world.player.can_dash;
        if spent {
            self.world.player.refill_dash();
        }
        spent
    }

    fn give_key(&mut self, color: Option<Rgb>) {
        self.world.keys.add(color);
    }

    fn take_key(&mut self, color: Option<Rgb>) -> bool {
        self.world.keys.take(color)
    }

    fn fire(&mut self, from: Vec2, velocity: Vec2) {
        self.world.projectiles.push(Projectile::new(from, velocity));
    }

    fn set_state(&mut self, until: u32) {
        if self.snapshot.state.is_none() {
            let state = ObjectState::new(self.snapshot.tick, until);
            self.world.object_states.objects.set(self.id, state);
        }
    }

    fn clear_state(&mut self) {
        self.world.object_states.objects.remove(self.id);
    }

    fn move_by(&mut self, by: Vec2) -> Rect {
        let fresh = ObjectState::new(self.snapshot.tick, ObjectState::UNTIL_RESPAWN);
        let mut state = self.snapshot.state.unwrap_or(fresh);
        state.offset += by;
        self.world.object_states.objects.set(self.id, state);
        self.snapshot.object.rect_with_state(self.snapshot.clock, Some(state))
    }

    fn send_signal(&mut self, signal: Signal, hold: Option<u32>) -> bool {
        self.world.object_states.send(signal, self.snapshot.tick, hold)
    }

    fn emit_event(&mut self) {
        let at = self.snapshot.rect.center();
        self.events.push(Event::Object { kind: self.snapshot.object.kind.name, at });
    }
}

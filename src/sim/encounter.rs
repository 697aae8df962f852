//! What objects can see of the world, and do to it.

use super::shot::Shot;
use super::stage::Stage;
use super::{Event, World};
use crate::geom::{Ray, Rect, Vec2};
use crate::object::{Beam, Encounter, Mark, Moment, Rgb, Signal, Touch};

struct Meeting<'a> {
    world: &'a mut World,
    events: &'a mut Vec<Event>,
    id: u32,
    now: &'a Moment<'a>,
    body: Touch,
    hurt: bool,
}

impl World {
    /// Lets each object within reach of the player act, and says whether any of them hurts.
    pub(super) fn meet_objects(
        &mut self,
        stage: &Stage,
        body: Touch,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut hurt = false;
        stage.near(body.area(), |id| {
            let now = &self.memory.moment(stage, id, self.tick());
            if !now.is_gone() {
                let mut meeting = Meeting { world: self, events, id, now, body, hurt: false };
                now.object.rules().act(now, &mut meeting);
                hurt |= meeting.hurt;
            }
        });
        hurt
    }
}

impl Encounter for Meeting<'_> {
    fn body(&self) -> Touch {
        self.body
    }

    fn hurt_box(&self) -> Touch {
        self.body.shrink(self.world.level().tuning.hurt_inset)
    }

    fn is_stirred(&self, beam: &Beam) -> bool {
        self.world.stage.has_moving_mirrors && self.world.space().is_stirred(beam)
    }

    fn velocity(&self) -> Vec2 {
        self.world.player.velocity
    }

    fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.world.space().can_see(from, to)
    }

    fn beam(&self, ray: Ray, range: f32, ago: f32) -> Beam {
        self.world.space().beam(ray, range, ago)
    }

    fn hurt(&mut self) {
        self.hurt = true;
    }

    fn bounce(&mut self, speed: Option<f32>) {
        let tuning = &self.world.stage.level.tuning;
        self.world.player.bounce(speed.unwrap_or(tuning.stomp_speed), tuning);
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
        self.world.shots.push(Shot::new(from, velocity));
    }

    fn mark(&mut self, until: u32) {
        if self.now.mark.is_none() {
            self.world
                .memory
                .marks
                .set(self.id, Mark { since: self.now.tick, until, shift: Vec2::ZERO });
        }
    }

    fn unmark(&mut self) {
        self.world.memory.marks.remove(self.id);
    }

    fn roam(&mut self, by: Vec2) -> Rect {
        let fresh = Mark { since: self.now.tick, until: Mark::FOR_THIS_LIFE, shift: Vec2::ZERO };
        let old = self.now.mark.unwrap_or(fresh);
        let mark = Mark { shift: old.shift + by, ..old };
        self.world.memory.marks.set(self.id, mark);
        self.now.object.place(self.now.clock, Some(mark))
    }

    fn send(&mut self, signal: Signal, hold: Option<u32>) -> bool {
        self.world.memory.send(signal, self.now.tick, hold)
    }

    fn announce(&mut self) {
        self.events
            .push(Event::Object { kind: self.now.object.kind.name, at: self.now.rect.center() });
    }
}

//! How a crate moves: it is carried, pushed by whatever has moved into it, and then by its own speed.

use super::{Body, BodyStep};
use crate::geom::{Rect, Vec2, minimum_overlap, vec2};
use crate::physics::{Filtered, Response, Solid, SolidQueries, Solids, Surface, move_box};
use crate::util::units::{DT, approach, snap};

/// How many more crates a crate can shove: when the player pushes it, and when a machine or water does.
const PLAYER_STRENGTH: u32 = 2;
const MACHINE_STRENGTH: u32 = 64;
/// A crate bounces only if it lands faster than this.
const BOUNCE_SPEED: f32 = 160.0;
/// A crate lifts the player only with this many dots free above them, so that it never crushes.
const HEADROOM: f32 = 4.0;
/// How near the player has to be to push, in dots.
const PUSH_REACH: f32 = 0.5;

impl BodyStep<'_> {
    /// Returns whether something holds it up. Sets `pushed` to its speed if the player pushes it.
    pub(super) fn move_crate(&mut self, index: u32, pushed: &mut Option<f32>) -> bool {
        let wind = snap(Vec2::X * self.set.get(index).wind.x * DT);
        self.shove(index, wind, &mut { PLAYER_STRENGTH });
        let carried = self.carry(index);
        if !self.make_way(index) {
            self.lose(index);
            return false;
        }
        let ((mut velocity, floats), body) = (self.accelerated(index), *self.set.get(index));
        let was_on_ground = self.obstacles(index).ground_under(body.rect).is_some();
        let is_pushed = self.is_pushed(body.rect);
        if is_pushed {
            velocity.x = self.player.push;
        } else if was_on_ground {
            velocity.x = approach(velocity.x, 0.0, self.tuning().acceleration);
        }
        let motion = snap(velocity * DT);
        self.clear_way(
            index,
            vec2(motion.x, 0.0),
            &mut if is_pushed { PLAYER_STRENGTH } else { 0 },
        );
        self.clear_way(index, vec2(0.0, motion.y.min(0.0)), &mut { MACHINE_STRENGTH });

        let response = match !was_on_ground && velocity.length() > BOUNCE_SPEED {
            true => Response::Bounce(self.tuning().bounce / 3.0),
            false => Response::Slide,
        };
        let moved = move_box(&self.obstacles(index), body.rect, velocity * DT, |_| response);
        let ground =
            moved.on_ground.then(|| self.obstacles(index).ground_under(moved.body)).flatten();
        self.set.move_to(index, moved.body);
        self.emit_impact(index, (moved.velocity / DT - velocity).length());
        // One that leaves its ground keeps that ground's speed.
        let kept = if moved.on_ground { 0.0 } else { carried.x / DT };
        let body = self.set.get_mut(index);
        body.velocity = snap(moved.velocity / DT + Vec2::X * kept);
        body.ground = ground.and_then(|ground| ground.object);
        *pushed = pushed.or(is_pushed.then_some(body.velocity.x));
        moved.on_ground || floats
    }

    /// What a crate's own motion runs into. Whatever has moved into it is left to `make_way`, and a
    /// player above it is lifted, if there is room.
    fn obstacles(&self, index: u32) -> impl Solids {
        let (Body { id, rect, .. }, player) = (*self.set.get(index), self.player.body);
        let lifts = player.max.y <= rect.min.y
            && rect.grow(HEADROOM).intersects(player)
            && self.colliders().is_free(player.offset(Vec2::NEG_Y * HEADROOM));
        let player = Filtered(PlayerSolid(player), move |_| !lifts);
        Filtered((self.colliders(), player), move |solid| {
            solid.object != Some(id) && !solid.blocks(rect)
        })
    }

    fn is_pushed(&self, rect: Rect) -> bool {
        let (player, side) = (self.player.body, self.player.push.signum());
        let hands = player.offset(Vec2::X * side * PUSH_REACH).overlap(rect);
        self.player.push != 0.0
            && (rect.center().x - player.center().x) * side > 0.0
            && hands.is_some_and(|hands| hands.size().y > 2.0)
    }

    /// Moves a crate as its ground has moved, and returns that step.
    fn carry(&mut self, index: u32) -> Vec2 {
        let (body, colliders) = (self.set.get(index), self.colliders());
        let ground =
            body.ground.map(|id| colliders.snapshot(id)).filter(|ground| !ground.is_gone());
        let Some(ground) = ground.filter(|ground| ground.last_step() != Vec2::ZERO) else {
            return Vec2::ZERO;
        };
        // Up to its top, not by its step: a crate below has lifted this one already.
        let step = vec2(ground.last_step().x, ground.rect.min.y - body.rect.max.y);
        self.shove(index, vec2(0.0, step.y), &mut { MACHINE_STRENGTH });
        self.shove(index, vec2(step.x, 0.0), &mut 0);
        step
    }

    /// Pushes a crate out of whatever has moved into it. Returns false if it is crushed.
    fn make_way(&mut self, index: u32) -> bool {
        let (Body { id, rect, step, .. }, colliders) = (*self.set.get(index), self.colliders());
        let mut pushes = Vec::new();
        colliders.for_each_in(rect, |solid| {
            let Some(other) = solid.object.filter(|&other| other != id) else { return };
            let (before, then) = (rect.offset(-step), colliders.snapshot(other).last_step());
            let was_above = before.max.y <= solid.rect.min.y - then.y;
            match solid.surface {
                _ if was_above => pushes.push(vec2(0.0, solid.rect.min.y - rect.max.y)),
                Surface::OneWay => {}
                _ => pushes.push(minimum_overlap(rect, solid.rect, before.offset(then))[0]),
            }
        });
        // A lift has raised the player into a crate on their head.
        pushes.extend(rect.separation(self.player.body));
        for push in pushes {
            let done =
                (self.set.get(index).rect.min - rect.min) * push.abs().normalize_or_zero().round();
            self.shove(
                index,
                push - done.clamp(push.min(Vec2::ZERO), push.max(Vec2::ZERO)),
                &mut { MACHINE_STRENGTH },
            );
        }
        let rect = self.set.get(index).rect;
        Filtered(self.colliders(), |solid| solid.object != Some(id)).is_free(rect)
    }

    /// Slides a crate along one axis, and up to `strength` others ahead of it.
    fn shove(&mut self, index: u32, motion: Vec2, strength: &mut u32) {
        if motion != Vec2::ZERO {
            self.clear_way(index, motion, strength);
            let rect = self.set.get(index).rect;
            let moved = move_box(&self.obstacles(index), rect, motion, |_| Response::Slide);
            self.set.move_to(index, moved.body);
        }
    }

    /// Shoves the crates that lie in the way of `motion`, which is along one axis.
    fn clear_way(&mut self, index: u32, motion: Vec2, strength: &mut u32) {
        if motion == Vec2::ZERO || *strength == 0 {
            return;
        }
        let (rect, mut ahead) = (self.set.get(index).rect, Vec::new());
        let goal = rect.offset(motion);
        self.set.query(rect.union(goal), |other, body| {
            ahead.extend((other != index && !body.is_ball).then_some(other))
        });
        for other in ahead {
            let (Some(left), rect) = (strength.checked_sub(1), self.set.get(other).rect) else {
                return;
            };
            *strength = left;
            let flush =
                if motion.max_element() > 0.0 { goal.max - rect.min } else { goal.min - rect.max };
            self.shove(
                other,
                flush.clamp(motion.min(Vec2::ZERO), motion.max(Vec2::ZERO)),
                strength,
            );
        }
    }
}

struct PlayerSolid(Rect);

impl Solids for PlayerSolid {
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid)) {
        [Solid { rect: self.0, surface: Surface::Block, object: None }].for_each_in(area, visit);
    }
}

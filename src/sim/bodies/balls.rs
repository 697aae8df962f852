//! How a ball moves: in substeps, with an impulse along the normal of whatever it meets.

use super::{BodyStep, REST_STEP};
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::physics::{CircleContact, deepest_contact};
use crate::util::units::{DT, approach, snap};

/// A slower impact than this has no bounce, and does not move another ball. So piles come to rest.
const BOUNCE_SPEED: f32 = 24.0;
const KNOCK_SPEED: f32 = 12.0;
/// In dots a second squared, on ground of the usual grip.
const ROLLING_FRICTION: f32 = 18.0;
/// How fast a ball takes up the speed of a wind, likewise.
const WIND_DRAG: f32 = 180.0;
/// The bounce off the player, and the share of a kick that lifts the ball.
const KICK_BOUNCE: f32 = 0.8;
const KICK_LIFT: f32 = 0.6;
/// In a pile, a ball does not turn back by fewer dots than this.
const JITTER: f32 = 0.3;
const MAX_CONTACTS: usize = 8;
/// A wedged ball is crushed when it is this many dots deep in a solid.
const CRUSH_DEPTH: f32 = 1.0;

/// A ball within its tick.
struct Ball {
    circle: Circle,
    velocity: Vec2,
    /// The speed that gravity has added in this tick. It is not bounced back, or bouncing would never end.
    pull: f32,
    is_supported: bool,
    /// Whether it has met another ball, or two solids at once.
    is_hemmed_in: bool,
    /// The speed of the hardest impact.
    impact: f32,
}

impl Ball {
    /// Turns the velocity away from a surface that moves at `other`.
    fn reflect(&mut self, normal: Vec2, other: Vec2, bounce: f32) {
        let speed = (other - self.velocity).dot(normal).max(0.0);
        let rebound = if speed > BOUNCE_SPEED { speed - self.pull * normal.y.abs() } else { 0.0 };
        self.velocity += normal * (speed + bounce * rebound.max(0.0));
        self.impact = self.impact.max(speed);
    }
}

impl BodyStep<'_> {
    /// Returns whether something holds it up.
    pub(super) fn move_ball(&mut self, index: u32) -> bool {
        let ((velocity, floats), body) = (self.accelerated(index), *self.set.get(index));
        let mut ball = Ball {
            circle: body.circle(),
            velocity,
            pull: self.tuning().gravity * DT,
            is_supported: floats,
            is_hemmed_in: false,
            impact: 0.0,
        };
        if body.wind.x != 0.0 {
            ball.velocity.x = approach(ball.velocity.x, body.wind.x, WIND_DRAG);
        }
        self.kick(index, &mut ball);
        let substeps = (2.0 * ball.velocity.length() * DT / ball.circle.radius) as u32 + 1;
        let mut ground = None;
        for _ in 0..substeps {
            let before = ball.circle.center;
            ball.circle.center += ball.velocity * DT / substeps as f32;
            self.knock_balls(index, &mut ball);
            // So far and no further, or other balls could squeeze it through a wall.
            let step = (ball.circle.center - before).clamp_length_max(0.7 * ball.circle.radius);
            ball.circle.center = before + step;
            if !self.leave_solids(&mut ball, before, &mut ground) {
                // It is wedged. It stays where it was, unless the gap has closed on it there too.
                (ball.circle.center, ball.velocity, ball.is_supported) = (before, Vec2::ZERO, true);
                let contact = deepest_contact(&self.colliders(), ball.circle, before);
                if contact.is_some_and(|contact| contact.depth > CRUSH_DEPTH) {
                    self.lose(index);
                    return false;
                }
            }
        }
        let grip = match self.tuning().acceleration {
            0.0 => 1.0,
            acceleration => (acceleration / 720.0).min(2.0),
        };
        if let Some(ground) = ground.or(ball.is_supported.then_some(0.0)) {
            ball.velocity.x = approach(ball.velocity.x, ground, ROLLING_FRICTION * grip);
        }
        // In a pile the pushes of its neighbours would move it to and fro for ever.
        let step = ball.circle.center - body.rect.center();
        let is_squeezed = ball.is_hemmed_in
            && ball.velocity.length() < KNOCK_SPEED
            && self.is_in_a_ball(index, ball.circle);
        let is_jitter = is_squeezed
            || step.length() < if step.dot(body.heading) < 0.0 { JITTER } else { REST_STEP };
        if !(ball.is_hemmed_in && is_jitter) {
            self.set.get_mut(index).heading = step;
            self.set.move_to(index, Rect::from_center(snap(ball.circle.center), body.rect.size()));
        }
        self.set.get_mut(index).velocity = snap(ball.velocity);
        self.emit_impact(index, ball.impact);
        ball.is_supported || ground.is_some()
    }

    fn is_in_a_ball(&self, index: u32, circle: Circle) -> bool {
        let (core, mut found) = (Circle::new(circle.center, circle.radius - JITTER), false);
        self.set.query(core.bounds(), |other, body| {
            found |= other != index && body.is_ball && body.circle().intersects(core)
        });
        found
    }

    /// The player is no obstacle, but hits a ball that they are about to touch.
    fn kick(&mut self, index: u32, ball: &mut Ball) {
        let (player, velocity) = (self.player.body, self.player.velocity);
        let ahead = ball.circle.offset((ball.velocity - velocity) * DT);
        if ahead.intersects_rect(player) && !ball.circle.intersects_rect(player.grow(-0.25)) {
            let away = ball.circle.center - player.closest_point(ball.circle.center);
            let normal = away.normalize_or(Vec2::NEG_Y);
            ball.reflect(normal, velocity, KICK_BOUNCE);
            let kick = (velocity.x * normal.x).max(0.0);
            ball.velocity.y -= KICK_LIFT * kick;
            if kick > BOUNCE_SPEED {
                self.emit(index);
                ball.impact = 0.0;
            }
        }
    }

    /// Moves a ball out of the others, and shares its speed with those that it hits hard enough.
    fn knock_balls(&mut self, index: u32, ball: &mut Ball) {
        let mut others = Vec::new();
        self.set.query(ball.circle.bounds(), |other, body| {
            others.extend((other != index && body.is_ball).then_some(other))
        });
        for other in others {
            let (circle, velocity) = (self.set.get(other).circle(), self.set.get(other).velocity);
            let mut away = ball.circle.center - circle.center;
            let depth = ball.circle.radius + circle.radius - away.length();
            if depth <= 0.0 {
                continue;
            }
            // One ball does not balance on another.
            if away.x.abs() < 0.1 * circle.radius && away.y < 0.0 {
                away.x = 0.1 * circle.radius * if away.x < 0.0 { -1.0 } else { 1.0 };
            }
            let normal = away.normalize_or(vec2(1.0, 0.0));
            ball.circle.center += normal * depth;
            (ball.is_hemmed_in, ball.is_supported) = (true, ball.is_supported || normal.y < 0.0);
            let speed = (velocity - ball.velocity).dot(normal);
            if speed > KNOCK_SPEED && !self.set.is_forecast {
                let impulse = normal * speed * (1.0 + self.tuning().bounce.sqrt()) / 2.0;
                (ball.velocity, ball.impact) = (ball.velocity + impulse, ball.impact.max(speed));
                self.set.get_mut(other).velocity = snap(velocity - impulse);
                self.set.wake(other);
            } else {
                ball.reflect(normal, Vec2::ZERO, 0.0);
            }
        }
    }

    /// Moves a ball out of the solids, unless it is wedged. `ground` gets the speed of what it rolls on.
    fn leave_solids(&self, ball: &mut Ball, before: Vec2, ground: &mut Option<f32>) -> bool {
        let colliders = self.colliders();
        let mut is_carried = false;
        for count in 0..MAX_CONTACTS {
            let contact = deepest_contact(&colliders, ball.circle, before);
            let Some(CircleContact { solid, normal, depth }) =
                contact.filter(|it| it.depth > 0.004)
            else {
                ball.is_hemmed_in = (ball.is_hemmed_in || count > 1) && !is_carried;
                return true;
            };
            let step = solid.object.map_or(Vec2::ZERO, |id| colliders.snapshot(id).last_step());
            is_carried |= step != Vec2::ZERO;
            if depth >= ball.circle.radius && step == Vec2::ZERO {
                return false;
            }
            let normal = if depth < ball.circle.radius { normal } else { step.normalize() };
            ball.circle.center += normal * depth;
            ball.reflect(normal, step / DT, self.tuning().bounce);
            *ground = ground.or((normal.y < -0.3).then_some(step.x / DT));
        }
        false
    }
}

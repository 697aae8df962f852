//! How the player moves.

mod ladder;
mod water;

use super::colliders::Colliders;
use super::{Event, Input};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::tuning::Tuning;
use crate::physics::{Contact, Solid, SolidQueries, corner_correction, slide, textbook_slide};
use crate::util::units::{DT, MAX_COORDINATE, MAX_SPEED, QUANTUM, approach, snap, ticks};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Player {
    pub body: Rect,
    pub velocity: Vec2,
    /// -1 for left, 1 for right.
    pub facing: f32,
    pub on_ground: bool,
    /// The object underfoot.
    pub ground_object: Option<u32>,
    /// The velocity of the last ground, which a jump inherits.
    platform_velocity: Vec2,
    /// The sideways speed inherited from a platform. It lasts even with no steering.
    pub inherited_speed: f32,
    /// The wind for the next tick.
    pub wind: Vec2,
    /// Whether the player is sliding down the wall that they face.
    pub wall_sliding: bool,
    pub climbing: bool,
    /// Whether Down is still held from a climb. It must not drop through a plank as well.
    climbed_down: bool,
    pub swimming: bool,
    /// Whether the player is swimming, or has just bobbed above the surface.
    afloat: bool,
    pub can_dash: bool,
    pub air_jumps_used: u8,
    /// Whether the rise comes from a jump, so that releasing the key cuts it short.
    pub jumping: bool,
    /// The last tick's input, to tell a press from a hold.
    pub last_input: Input,
    /// The side of the last wall touched, valid while `wall_coyote_timer` runs.
    wall_side: f32,
    // These count ticks down to zero.
    pub dash_timer: u32,
    pub dash_cooldown: u32,
    pub steering_lock: u32,
    pub coyote_timer: u32,
    wall_coyote_timer: u32,
    jump_buffer_timer: u32,
}

impl Player {
    pub(super) fn new(body: Rect, colliders: &Colliders) -> Self {
        let mut player = Self { body, facing: 1.0, can_dash: true, ..Self::default() };
        player.stand_on(colliders.ground_under(body));
        player
    }

    fn stand_on(&mut self, ground: Option<Solid>) {
        self.on_ground = ground.is_some();
        self.ground_object = ground.and_then(|solid| solid.object);
    }

    /// Whether `input` drops through one-way platforms.
    pub(super) fn drops_through(&self, input: Input, tuning: &Tuning) -> bool {
        tuning.drop_through && input.direction().y > 0.0 && !self.climbed_down
    }

    /// Hands the inherited speed back to the platform that the player has landed on.
    pub(super) fn ride(&mut self, velocity: Vec2, colliders: &Colliders) {
        let replaced = common_speed(self.inherited_speed, velocity.x);
        self.velocity.x -= replaced;
        // The take-off tick counted the platform's speed twice. Undo that, or each jump creeps forward.
        self.body = slide(colliders, self.body, vec2(-replaced * DT, 0.0), drop).body;
        (self.platform_velocity, self.inherited_speed) = (velocity, 0.0);
    }

    pub(super) fn update(
        &mut self,
        input: Input,
        colliders: &Colliders,
        events: &mut Vec<Event>,
        on_contact: impl FnMut(Contact),
    ) {
        let tuning = &colliders.statics.level.tuning;
        let pressed = input.without(self.last_input);
        self.last_input = input;
        self.start_grace_timers(pressed, colliders, tuning);

        let side = input.direction().x;
        if side != 0.0 && self.steering_lock == 0 && self.dash_timer == 0 {
            self.facing = side;
        }
        if pressed.has(Input::DASH)
            && tuning.dash
            && self.can_dash
            && self.dash_timer == 0
            && self.dash_cooldown == 0
        {
            self.dash(input.direction().normalize_or(vec2(self.facing, 0.0)), tuning);
            events.push(Event::Dashed);
        }
        events.extend(self.update_water_state(colliders, tuning));
        if self.dash_timer == 0 {
            events.extend(self.update_ladder_grip(input, pressed, colliders));
            if self.climbing {
                self.climb(input, colliders, tuning);
            } else {
                self.run(input, tuning);
                match self.swimming {
                    true => events.extend(self.swim(input, colliders, tuning)),
                    false => self.fall(input, colliders, tuning),
                }
            }
            if self.jump_buffer_timer > 0 {
                events.extend(self.jump(pressed, tuning));
            }
        }

        let wind =
            std::mem::take(&mut self.wind) * f32::from(!self.climbing && self.dash_timer == 0);
        self.velocity.y = tuning.blown(self.velocity.y, wind.y);
        // Letting go of jump does not cut a ride on the wind short.
        self.jumping &= wind.y >= 0.0;
        let (was_on_ground, fall_speed) = (self.on_ground, self.velocity.y);
        let descending = self.climbing && self.velocity.y > 0.0;
        self.climbed_down = descending || (self.climbed_down && input.direction().y > 0.0);
        let one_ways_from =
            if descending { self.ladder_foot(colliders) } else { colliders.one_ways_from };
        self.move_and_collide(&Colliders { one_ways_from, ..*colliders }, wind.x, on_contact);
        self.climbing &= !self.on_ground;
        if self.on_ground && !was_on_ground {
            events.push(Event::Landed { speed: fall_speed });
        }

        if self.dash_timer == 1 {
            self.velocity *= tuning.dash_keep;
        }
        // Inherited speed that a wall or steering has cancelled stays lost.
        self.inherited_speed = common_speed(self.inherited_speed, self.velocity.x);
        for timer in [
            &mut self.dash_timer,
            &mut self.dash_cooldown,
            &mut self.steering_lock,
            &mut self.coyote_timer,
            &mut self.wall_coyote_timer,
            &mut self.jump_buffer_timer,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }

    /// Starts the jump buffer and coyote time, which forgive a jump pressed a little early or late.
    fn start_grace_timers(&mut self, pressed: Input, colliders: &Colliders, tuning: &Tuning) {
        let grace = ticks(tuning.coyote_time) + 1;
        if self.is_supported() {
            self.air_jumps_used = 0;
        }
        if pressed.has(Input::JUMP) {
            self.jump_buffer_timer = ticks(tuning.jump_buffer) + 1;
        }
        if self.on_ground || self.climbing {
            (self.coyote_timer, self.wall_coyote_timer) = (grace, 0);
            self.can_dash |= self.dash_timer == 0;
        } else if let Some(wall) = self.wall_nearby(colliders, tuning) {
            (self.wall_side, self.wall_coyote_timer) = (wall, grace);
        }
    }

    /// The side on which there is a wall to jump off, unless the player has just left it.
    fn wall_nearby(&self, colliders: &Colliders, tuning: &Tuning) -> Option<f32> {
        let sides = [self.facing, -self.facing].into_iter();
        let mut sides = sides
            .filter(|&side| tuning.wall_jump && (self.steering_lock == 0 || side == self.facing));
        sides.find(|&side| colliders.has_wall(self.body, side, tuning.wall_reach))
    }

    /// Whether something keeps the player from falling.
    pub fn is_supported(&self) -> bool {
        self.on_ground || self.climbing || self.swimming
    }

    /// The side of the wall that a jump would now push off.
    pub fn wall_to_jump_off(&self) -> Option<f32> {
        (self.wall_coyote_timer > 0 && self.coyote_timer == 0 && !self.on_ground)
            .then_some(self.wall_side)
    }

    /// Whether a jump would now be one of the extra jumps in the air. A wall comes first.
    pub fn can_air_jump(&self, tuning: &Tuning) -> bool {
        f32::from(self.air_jumps_used) < tuning.air_jumps
            && !self.is_supported()
            && self.wall_to_jump_off().is_none()
    }

    /// The sideways speed at which `input` would push a crate.
    pub(super) fn push_speed(&self, input: Input, tuning: &Tuning) -> f32 {
        let speed = if input.has(Input::WALK) { tuning.walk_speed } else { tuning.run_speed };
        let has_footing = self.on_ground || self.swimming;
        if has_footing { input.direction().x * speed.min(tuning.push_speed) } else { 0.0 }
    }

    fn dash(&mut self, direction: Vec2, tuning: &Tuning) {
        let climbed = self.climbing;
        self.launch(direction * tuning.dash_speed);
        (self.dash_timer, self.can_dash, self.wall_sliding) =
            (ticks(tuning.dash_time).max(1), false, false);
        (self.dash_cooldown, self.inherited_speed) = (ticks(tuning.dash_cooldown), 0.0);
        self.on_ground =
            !climbed && direction.y >= 0.0 && self.coyote_timer > ticks(tuning.coyote_time);
        if direction.y < 0.0 {
            self.coyote_timer = 0;
        }
    }

    fn run(&mut self, input: Input, tuning: &Tuning) {
        if self.steering_lock > 0 {
            return;
        }
        let speed = if input.has(Input::WALK) { tuning.walk_speed } else { tuning.run_speed };
        let speed = speed.min(tuning.run_speed);
        let speed = if self.swimming { speed.min(tuning.swim_speed) } else { speed };
        let steered = input.direction().x * speed;
        let keeps_inherited =
            steered * self.inherited_speed >= 0.0 && steered.abs() < self.inherited_speed.abs();
        let target = if keeps_inherited { self.inherited_speed } else { steered };
        let coasting = self.velocity.x * input.direction().x > tuning.run_speed;
        let rate = match self.on_ground {
            true => tuning.acceleration,
            false if coasting => tuning.air_drag,
            false => tuning.air_acceleration,
        };
        self.velocity.x = approach(self.velocity.x, target, rate);
    }

    fn fall(&mut self, input: Input, colliders: &Colliders, tuning: &Tuning) {
        let factor = match input.has(Input::JUMP) {
            _ if !self.jumping => 1.0,
            false if self.velocity.y < 0.0 => tuning.release_gravity,
            true if self.velocity.y.abs() < tuning.apex_speed => tuning.apex_gravity,
            _ => 1.0,
        };
        let side = input.direction().x;
        self.wall_sliding = self.velocity.y >= 0.0
            && self.wall_coyote_timer > 0
            && side == self.wall_side
            && colliders.has_wall(self.body, side, 0.0);
        let limit = if self.wall_sliding { tuning.wall_slide_speed } else { tuning.max_fall };
        let speed = self.velocity.y + tuning.gravity * factor * DT;
        self.velocity.y = speed.min(limit).min(tuning.max_fall);
    }

    fn jump(&mut self, pressed: Input, tuning: &Tuning) -> Option<Event> {
        let (rise, was_jumping) = (self.velocity.y, self.jumping);
        let event = if self.coyote_timer > 0 {
            let Vec2 { x, y } = self.platform_velocity;
            self.launch(vec2(self.velocity.x + x, y.min(0.0) - tuning.jump_speed));
            self.inherited_speed = self.platform_velocity.x * tuning.lift_keep;
            Event::Jumped
        } else if pressed.has(Input::JUMP) && self.can_air_jump(tuning) {
            self.launch(vec2(self.velocity.x, -tuning.jump_speed));
            self.air_jumps_used += 1;
            Event::Jumped
        } else {
            self.facing = -self.wall_to_jump_off()?;
            self.launch(vec2(self.facing * tuning.wall_jump_speed, -tuning.jump_speed));
            self.steering_lock = ticks(tuning.wall_jump_time);
            Event::WallJumped
        };
        // A jump never slows a rise, and does not make a spring's launch one that a release cuts short.
        self.jumping = was_jumping || rise >= self.velocity.y;
        (self.velocity.y, self.coyote_timer) = (self.velocity.y.min(rise), 0);
        Some(event)
    }

    fn launch(&mut self, velocity: Vec2) {
        self.velocity = velocity.clamp(Vec2::splat(-MAX_SPEED), Vec2::splat(MAX_SPEED));
        (self.on_ground, self.ground_object, self.jumping, self.wall_sliding) =
            (false, None, false, false);
        (self.climbing, self.afloat) = (false, false);
        (self.dash_timer, self.steering_lock, self.wall_coyote_timer, self.jump_buffer_timer) =
            (0, 0, 0, 0);
    }

    /// Throws the player up, with a fresh dash. Letting go of jump does not cut it short.
    pub(super) fn bounce(&mut self, speed: f32, tuning: &Tuning) {
        self.launch(vec2(self.velocity.x.clamp(-tuning.run_speed, tuning.run_speed), -speed));
        (self.coyote_timer, self.air_jumps_used) = (0, 0);
        self.refill_dash();
    }

    pub(super) fn refill_dash(&mut self) {
        (self.can_dash, self.dash_cooldown) = (true, 0);
    }

    fn move_and_collide(
        &mut self,
        colliders: &Colliders,
        wind: f32,
        mut on_contact: impl FnMut(Contact),
    ) {
        let tuning = &colliders.statics.level.tuning;
        let motion = (self.velocity + Vec2::X * wind.clamp(-MAX_SPEED, MAX_SPEED)) * DT;
        let correct = |motion, across| {
            corner_correction(colliders, self.body, snap(motion), across, tuning.corner_correction)
        };
        let nudge = if !tuning.resolver_guards {
            None
        } else if motion.y < 0.0 {
            correct(vec2(0.0, motion.y), Vec2::X * self.facing)
                .filter(|contact| contact.push.x * motion.x >= 0.0)
        } else {
            (self.dash_timer > 0 && motion.y == 0.0).then(|| correct(motion, Vec2::NEG_Y)).flatten()
        };
        let body =
            self.body.offset(nudge.inspect(|&it| on_contact(it)).map_or(Vec2::ZERO, |it| it.push));
        let moved = match tuning.resolver_guards {
            true => slide(colliders, body, motion, &mut on_contact),
            false => textbook_slide(colliders, body, motion, &mut on_contact),
        };
        // A wind that holds the player against a wall does not stop them from starting away from it.
        let stopped = [moved.stopped[0] && self.velocity.x * motion.x >= 0.0, moved.stopped[1]];
        self.velocity = Vec2::select(stopped.into(), Vec2::ZERO, self.velocity);
        self.body = moved.body;
        if self.body.min.y < -MAX_COORDINATE {
            self.velocity.y = self.velocity.y.max(0.0);
        }

        let mut ground =
            (self.velocity.y >= 0.0).then(|| colliders.ground_under(self.body)).flatten();
        if ground.is_none() && self.on_ground && self.velocity.y >= 0.0 {
            ground = self.follow_slope(colliders, motion.x.abs(), on_contact);
        }
        self.stand_on(ground);
        if self.on_ground {
            (self.velocity.y, self.jumping, self.steering_lock) = (0.0, false, 0);
        }
    }

    /// Snaps the feet down to a descending slope.
    fn follow_slope(
        &mut self,
        colliders: &Colliders,
        run: f32,
        on_contact: impl FnMut(Contact),
    ) -> Option<Solid> {
        let lower = slide(colliders, self.body, vec2(0.0, run + 2.0 * QUANTUM), on_contact).body;
        let ground = colliders.ground_under(lower)?;
        self.body = lower;
        Some(ground)
    }
}

/// The slower of two speeds that go the same way, or else 0.
fn common_speed(one: f32, other: f32) -> f32 {
    one.max(other.min(0.0)).min(other.max(0.0))
}

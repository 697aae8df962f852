//! Swimming.

use super::{Colliders, Event, Input, Player, Tuning, Vec2, approach, vec2};

/// How fast water changes the speed of a swimmer, and of someone who has plunged in.
const DRAG: f32 = 180.0;
const PLUNGE_DRAG: f32 = 900.0;

impl Player {
    /// Notes whether the player's middle is in water, or has only bobbed out of it.
    pub(super) fn update_water_state(
        &mut self,
        colliders: &Colliders,
        tuning: &Tuning,
    ) -> Option<Event> {
        let (map, middle) = (&colliders.statics.level.map, self.body.center());
        let was_swimming = self.swimming;
        self.swimming = map.is_wet(middle);
        let bobbing = self.afloat
            && !(self.swimming || self.jumping)
            && map.is_wet(middle + Vec2::Y * tuning.leap_reach);
        self.afloat = self.swimming || bobbing;
        if self.swimming {
            (self.platform_velocity, self.inherited_speed) = (Vec2::ZERO, 0.0);
        } else if bobbing {
            // A jump in this tick or the next is still a leap, even beside a wall.
            self.coyote_timer = self.coyote_timer.max(2);
        }
        self.can_dash |= self.swimming && self.dash_timer == 0;
        (self.swimming != was_swimming).then_some(Event::Splashed)
    }

    pub(super) fn swim(
        &mut self,
        input: Input,
        colliders: &Colliders,
        tuning: &Tuning,
    ) -> Option<Event> {
        let surfaced =
            !colliders.statics.level.map.is_wet(vec2(self.body.center().x, self.body.min.y));
        if surfaced && self.jumping && self.velocity.y < 0.0 {
            self.fall(input, colliders, tuning);
            return None;
        }
        (self.jumping, self.wall_sliding, self.wall_coyote_timer) = (false, false, 0);
        // With the head out a jump is a jump, and whoever swims up to the surface leaps out.
        self.coyote_timer = u32::from(surfaced);
        if surfaced && input.has(Input::JUMP) && self.velocity.y < 0.0 {
            self.jump_buffer_timer = 1;
        }
        if !surfaced && self.jump_buffer_timer > 0 {
            (self.velocity.y, self.jump_buffer_timer) =
                (self.velocity.y.min(-tuning.swim_speed), 0);
            return Some(Event::Swam);
        }
        let target = match if input.has(Input::JUMP) { -1.0 } else { input.direction().y } {
            0.0 => tuning.sink_speed,
            way => way * tuning.swim_speed,
        };
        let drag = if self.velocity.y > tuning.swim_speed { PLUNGE_DRAG } else { DRAG };
        self.velocity.y = approach(self.velocity.y, target, drag);
        None
    }
}

//! Swimming.

use super::{Event, Input, Player, Space, Tuning, Vec2, approach, vec2};

/// How fast water changes the speed of a swimmer, and of someone who has plunged in.
const DRAG: f32 = 180.0;
const PLUNGE_DRAG: f32 = 900.0;

impl Player {
    /// Notes whether the player's middle is in water, or has only bobbed out of it.
    pub(super) fn feel_water(&mut self, space: &Space, tuning: &Tuning) -> Option<Event> {
        let (map, middle) = (&space.stage.level.map, self.body.center());
        let was_swimming = self.swimming;
        self.swimming = map.is_wet(middle);
        let bobbing = self.afloat
            && !(self.swimming || self.jumping)
            && map.is_wet(middle + Vec2::Y * tuning.leap_reach);
        self.afloat = self.swimming || bobbing;
        if self.swimming {
            (self.lift, self.drift) = (Vec2::ZERO, 0.0);
        } else if bobbing {
            // A jump in this tick or the next is still a leap, even beside a wall.
            self.ground_grace = self.ground_grace.max(2);
        }
        self.can_dash |= self.swimming && self.dashing == 0;
        (self.swimming != was_swimming).then_some(Event::Splashed)
    }

    pub(super) fn swim(&mut self, input: Input, space: &Space, tuning: &Tuning) -> Option<Event> {
        let surfaced = !space.stage.level.map.is_wet(vec2(self.body.center().x, self.body.min.y));
        if surfaced && self.jumping && self.velocity.y < 0.0 {
            self.fall(input, space, tuning);
            return None;
        }
        (self.jumping, self.sliding, self.wall_grace) = (false, false, 0);
        // With the head out a jump is a jump, and whoever swims up to the surface leaps out.
        self.ground_grace = u32::from(surfaced);
        if surfaced && input.has(Input::JUMP) && self.velocity.y < 0.0 {
            self.jump_wish = 1;
        }
        if !surfaced && self.jump_wish > 0 {
            (self.velocity.y, self.jump_wish) = (self.velocity.y.min(-tuning.swim_speed), 0);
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

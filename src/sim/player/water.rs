//! Swimming.

use super::{Event, Input, Player, Space, Tuning, approach, vec2};

/// How fast water changes the speed of a swimmer, and of someone who has plunged in.
const DRAG: f32 = 180.0;
const PLUNGE_DRAG: f32 = 900.0;

impl Player {
    /// Notes whether the player's middle is in water.
    pub(super) fn feel_water(&mut self, space: &Space) -> Option<Event> {
        let was_swimming = self.swimming;
        self.swimming = space.stage.level.map.is_wet(self.body.center());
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

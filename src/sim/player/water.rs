//! Swimming.

use super::{Colliders, Event, Input, Player, Tuning, Vec2, approach, vec2};

/// Vertical drag in dots/s²: at up to swimming speed, and when sinking faster.
const DRAG: f32 = 180.0;
const PLUNGE_DRAG: f32 = 900.0;

impl Player {
    /// Updates `swimming` and `afloat` from where the player's centre is.
    pub(super) fn update_water_state(
        &mut self,
        colliders: &Colliders,
        tuning: &Tuning,
    ) -> Option<Event> {
        let (map, middle) = (&colliders.statics.level.map, self.body.center());
        let was_swimming = self.swimming;
        self.swimming = map.is_water(middle);
        let is_near_water = || map.is_water(middle + Vec2::Y * tuning.leap_reach);
        let bobbing = self.afloat && !(self.swimming || self.jumping) && is_near_water();
        self.afloat = self.swimming || bobbing;
        if self.swimming {
            (self.platform_velocity, self.inherited_speed) = (Vec2::ZERO, 0.0);
        } else if bobbing {
            // Coyote time keeps a jump in this tick or the next from becoming a wall jump.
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
        let head = vec2(self.body.center().x, self.body.min.y);
        let surfaced = !colliders.statics.level.map.is_water(head);
        if surfaced && self.jumping && self.velocity.y < 0.0 {
            self.fall(input, colliders, tuning);
            return None;
        }
        (self.jumping, self.wall_sliding, self.wall_coyote_timer) = (false, false, 0);
        // With the head out the player can jump, and does so on surfacing with jump held.
        self.coyote_timer = u32::from(surfaced);
        if surfaced && input.has(Input::JUMP) && self.velocity.y < 0.0 {
            self.jump_buffer_timer = 1;
        }
        if !surfaced && self.jump_buffer_timer > 0 {
            self.velocity.y = self.velocity.y.min(-tuning.swim_speed);
            self.jump_buffer_timer = 0;
            return Some(Event::Swam);
        }
        let vertical = if input.has(Input::JUMP) { -1.0 } else { input.direction().y };
        let target = if vertical == 0.0 { tuning.sink_speed } else { vertical * tuning.swim_speed };
        let drag = if self.velocity.y > tuning.swim_speed { PLUNGE_DRAG } else { DRAG };
        self.velocity.y = approach(self.velocity.y, target, drag);
        None
    }
}

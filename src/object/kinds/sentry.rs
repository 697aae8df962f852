use super::prelude::*;

settings! {
    /// While it has a line of sight to the player it takes aim, and then fires. What stops a
    /// laser, and a mirror too, blocks its view and its shots.
    pub struct Sentry {
        /// How far it sees.
        range: f32 = number(Length, 64.0),
        /// Seconds of unbroken sight before each shot.
        aim: Ticks = seconds(1.0),
        /// Dots a second.
        shot_speed: f32 = number(Speed, 60.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Sentry::INFO };

impl Rules for Sentry {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(6.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let (eye, target) = (snapshot.rect.center(), cx.body().to.center());
        if eye.distance(target) > self.range || !cx.can_see(eye, target) {
            cx.clear_state();
        } else if snapshot.state.is_some_and(|state| snapshot.tick + 1 == state.until) {
            cx.fire(eye, (target - eye).normalize_or(Vec2::X) * self.shot_speed);
            cx.emit_event();
        } else {
            cx.set_state(snapshot.tick.saturating_add(self.aim.max(2)));
        }
    }

    fn reach(&self) -> f32 {
        self.range
    }
}

use super::prelude::*;

/// How long a spring is drawn stretched after a bounce.
const STRETCH_TICKS: Ticks = 10;

settings! {
    /// It throws the player up and gives the dash back. It throws crates and balls too.
    pub struct Spring {
        /// Dots a second; 200 throws ten tiles high.
        speed: f32 = number(Speed, 200.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { letter: Some('S'), ..Spring::INFO };

impl Rules for Spring {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(6.0, 3.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn acts_on_bodies(&self) -> bool {
        true
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if cx.velocity().y > -0.8 * self.speed && cx.body().hits(snapshot.rect) {
            cx.bounce(Some(self.speed));
            cx.set_state(snapshot.tick.saturating_add(STRETCH_TICKS));
            cx.emit_event();
        }
    }
}

use super::prelude::*;

settings! {
    /// It gives the dash back in the air.
    pub struct Refill {
        /// Seconds until it is back.
        respawn: Ticks = seconds(2.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { letter: Some('*'), ..Refill::INFO };

impl Rules for Refill {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(8.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if cx.body().hits(snapshot.rect) && cx.refill_dash() {
            cx.set_state(snapshot.tick.saturating_add(self.respawn));
            cx.emit_event();
        }
    }

    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        true
    }
}

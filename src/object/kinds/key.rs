use super::prelude::*;

settings! {
    /// It opens one door, and is kept after a death.
    pub struct Key {
        /// It fits only doors of the same colour; without one, only plain doors.
        color: Option<Rgb> = KEY_COLOR,
    }
}

pub(super) const KIND: KindInfo = KindInfo { letter: Some('K'), ..Key::INFO };

impl Rules for Key {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(6.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Pickup
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if cx.body().hits(snapshot.rect) {
            cx.give_key(self.color);
            cx.set_state(ObjectState::FOREVER);
            cx.emit_event();
        }
    }

    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        true
    }
}

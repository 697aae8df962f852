use super::prelude::*;

settings! {
    /// It opens at a touch and uses a key up. It stays open after a death. A column of `D` is one door.
    pub struct Door {
        /// It takes only a key of the same colour; without one, only a plain key.
        color: Option<Rgb> = KEY_COLOR,
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { letter: Some('D'), is_box: true, stacks: true, ..Door::INFO };

impl Rules for Door {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Lock(self.color)
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if cx.body().hits(snapshot.rect.grow(1.0)) && cx.take_key(self.color) {
            cx.set_state(ObjectState::FOREVER);
            cx.emit_event();
        }
    }

    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        true
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(Solidity::Block)
    }
}

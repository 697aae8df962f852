use super::prelude::*;

settings! {
    /// It hurts from the side, and can be stomped for a bounce and a fresh dash. Without a path it
    /// patrols its floor from where it stands, up to a wall, a door, or 64 tiles each way.
    /// With no tile of floor beside it, it walks on crumbling blocks and platforms too, and it rides a
    /// moving platform that it starts on.
    /// It never falls, so `check` warns if it has no floor, or one that a key or a signal takes away.
    /// It is back after the player's next death.
    pub struct Walker {}
}

pub(super) const KIND: KindInfo =
    KindInfo { letter: Some('W'), can_have_path: true, ..Walker::INFO };

impl Rules for Walker {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(6.0, 5.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let body = cx.body();
        let (feet_before, feet) = (body.from.max.y, body.to.max.y);
        let from_above = feet > feet_before && feet_before <= snapshot.rect.center().y;
        if from_above && snapshot.hits(body, 0.0, ObjectSnapshot::shape) {
            cx.bounce(None);
            cx.set_state(ObjectState::UNTIL_RESPAWN);
            cx.emit_event();
        } else if snapshot.hits(cx.hurt_box(), 0.0, |then| then.rect.grow(-0.5).into()) {
            cx.hurt();
        }
    }

    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        true
    }

    fn patrols(&self) -> bool {
        true
    }
}

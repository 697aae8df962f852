use super::prelude::*;
use crate::util::units::QUANTUM;

settings! {
    /// A block that falls away soon after it is touched, on top or on a side.
    pub struct Crumble {
        /// Seconds from the touch until it falls.
        delay: Ticks = seconds(0.5),
        /// Seconds until it is back.
        respawn: Ticks = seconds(2.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { letter: Some('%'), is_box: true, ..Crumble::INFO };

impl Rules for Crumble {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn acts_on_bodies(&self) -> bool {
        true
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let body = cx.body().to;
        if snapshot.rect.grow(QUANTUM).intersects(body) && body.min.y < snapshot.rect.max.y {
            cx.set_state(snapshot.tick.saturating_add(self.delay + self.respawn));
        }
    }

    fn is_gone(&self, state: ObjectState, tick: u32) -> bool {
        tick >= state.since + self.delay
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(Solidity::Block)
    }
}

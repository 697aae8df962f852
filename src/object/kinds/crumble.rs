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

pub(super) const KIND: KindInfo = KindInfo {
    letter: Some('%'),
    is_box: true,
    ..KindInfo::new("crumble", Crumble::ABOUT, Crumble::FIELDS)
};

impl Rules for Crumble {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn act(&self, now: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let body = cx.body().to;
        if now.rect.grow(QUANTUM).intersects(body) && body.min.y < now.rect.max.y {
            cx.set_state(now.tick.saturating_add(self.delay + self.respawn));
        }
    }

    fn is_gone(&self, mark: ObjectState, tick: u32) -> bool {
        tick >= mark.since + self.delay
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(Solidity::Block)
    }
}

use super::prelude::*;

settings! {
    /// It carries, pushes, passes its speed on to a jump, and crushes the player against a solid.
    pub struct Platform {
        /// By default it suits the theme.
        color: Option<Rgb> = COLOR => cosmetic,
        /// Whether it is solid only from above.
        one_way: bool = FLAG,
    }
}

pub(super) const KIND: KindInfo = KindInfo { is_box: true, can_have_path: true, ..Platform::INFO };

impl Rules for Platform {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        if self.one_way { PathRole::Neutral } else { PathRole::Wall }
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(if self.one_way { Solidity::OneWay } else { Solidity::Block })
    }
}

use super::prelude::*;

settings! {
    /// It carries, pushes, passes its speed on to a jump, and crushes the player against a solid.
    pub struct Platform {
        /// By default it suits the theme.
        color: Option<Rgb> = COLOR => cosmetic,
        /// Whether it bears only feet that come from above.
        one_way: bool = FLAG,
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    is_box: true,
    travels: true,
    ..KindInfo::new("platform", Platform::ABOUT, Platform::FIELDS)
};

impl Rules for Platform {
    fn extent(&self, size: Vec2) -> Rect {
        filling(size)
    }

    fn role(&self) -> Role {
        if self.one_way { Role::Passing } else { Role::Wall }
    }

    fn act(&self, _now: &Moment, _game: &mut dyn Encounter) {}

    fn solidity(&self) -> Option<Solidity> {
        Some(if self.one_way { Solidity::OneWay } else { Solidity::Block })
    }
}

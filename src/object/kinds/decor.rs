use super::prelude::*;

settings! {
    /// A picture that stands there, with no part in the rules. Every theme has a `tree`, a `bush` and a `stone`.
    pub struct Decor {
        /// By default the sprite's own, or a dim one.
        color: Option<Rgb> = COLOR => cosmetic,
        /// Whether it faces the other way.
        flip: bool = FLAG => cosmetic,
        /// Whether it is twice as large.
        large: bool = FLAG => cosmetic,
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    is_decoration: true,
    can_have_path: true,
    needs: Some("sprite"),
    initial_text: &[("sprite", "tree")],
    ..Decor::INFO
};

impl Rules for Decor {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(8.0, 8.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    /// Far enough for the largest sprite.
    fn reach(&self) -> f32 {
        64.0
    }
}

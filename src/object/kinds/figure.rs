use super::prelude::*;

settings! {
    /// Someone who starts to talk when the player is within eight tiles, a line at a time, and never holds them up.
    /// Keys are named as on a [sign](#sign).
    pub struct Figure {
        /// What it says: each line shows for as long as it takes to read.
        text: Option<String> = TEXT => cosmetic,
        /// It goes before each line.
        name: Option<String> = TEXT => cosmetic,
        /// By default the sprite's own, or violet.
        color: Option<Rgb> = COLOR => cosmetic,
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    is_decoration: true,
    can_have_path: true,
    initial_text: &[("text", "Hello.")],
    ..Figure::INFO
};

impl Rules for Figure {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(8.0, 10.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }
}

use super::prelude::*;

settings! {
    /// It lights the wall behind, and whatever stops a beam casts a shadow. It has no part in the rules.
    pub struct Lamp {
        /// How far it shines, in dots.
        radius: f32 = number(Reach, 40.0) => cosmetic,
        /// By default the theme's `light`.
        color: Option<Rgb> = COLOR => cosmetic,
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { is_decoration: true, can_have_path: true, ..Lamp::INFO };

impl Rules for Lamp {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(6.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn reach(&self) -> f32 {
        self.radius
    }
}

use super::prelude::*;
use crate::geom::Circle;

settings! {
    /// A circle that hurts.
    pub struct Saw {
        /// In dots.
        radius: f32 = number(Length, 5.0),
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { can_have_path: true, ..KindInfo::new("saw", Saw::ABOUT, Saw::FIELDS) };

impl Rules for Saw {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, now: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if now.hits(cx.hurt_box(), 0.0, ObjectSnapshot::shape) {
            cx.hurt();
        }
    }

    fn shape(&self, now: &ObjectSnapshot) -> Shape {
        Circle::new(now.rect.center(), now.rect.size().x / 2.0).into()
    }
}

use super::prelude::*;

settings! {
    /// A circle that hurts.
    pub struct Saw {
        /// In dots.
        radius: f32 = number(Length, 5.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Saw::INFO };

impl Rules for Saw {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if snapshot.hits(cx.hurt_box(), 0.0, ObjectSnapshot::shape) {
            cx.hurt();
        }
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), snapshot.rect.size().x / 2.0).into()
    }
}

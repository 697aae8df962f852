use super::prelude::*;

settings! {
    /// A circle that reflects beams and blocks a sentry's view. The player passes through it.
    pub struct Mirror {
        /// In dots.
        radius: f32 = number(Length, 5.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Mirror::INFO };

impl Rules for Mirror {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), self.radius).into()
    }

    fn reflects(&self) -> bool {
        true
    }
}

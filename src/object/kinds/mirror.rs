use super::prelude::*;
use crate::geom::Circle;

settings! {
    /// A circle that reflects beams and blocks a sentry's view. The player passes through it.
    pub struct Mirror {
        /// In dots.
        radius: f32 = number(Length, 5.0),
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { can_have_path: true, ..KindInfo::new("mirror", Mirror::ABOUT, Mirror::FIELDS) };

impl Rules for Mirror {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn act(&self, _now: &ObjectSnapshot, _game: &mut dyn ObjectContext) {}

    fn shape(&self, now: &ObjectSnapshot) -> Shape {
        Circle::new(now.rect.center(), self.radius).into()
    }

    fn reflects(&self) -> bool {
        true
    }
}

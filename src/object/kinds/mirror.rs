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
    KindInfo { travels: true, ..KindInfo::new("mirror", Mirror::ABOUT, Mirror::FIELDS) };

impl Rules for Mirror {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(2.0 * self.radius)
    }

    fn role(&self) -> Role {
        Role::Passing
    }

    fn act(&self, _now: &Moment, _game: &mut dyn Encounter) {}

    fn shape(&self, now: &Moment) -> Shape {
        Circle::new(now.rect.center(), self.radius).into()
    }

    fn reflects(&self) -> bool {
        true
    }
}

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
    KindInfo { travels: true, ..KindInfo::new("saw", Saw::ABOUT, Saw::FIELDS) };

impl Rules for Saw {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(2.0 * self.radius)
    }

    fn role(&self) -> Role {
        Role::Hazard
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if now.strikes(game.hurt_box(), 0.0, Moment::shape) {
            game.hurt();
        }
    }

    fn shape(&self, now: &Moment) -> Shape {
        Circle::new(now.rect.center(), now.rect.size().x / 2.0).into()
    }
}

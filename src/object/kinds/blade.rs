use super::prelude::*;
use crate::geom::Triangle;
use crate::object::turning::Turning;

settings! {
    /// A triangle that hurts, and turns about a point near its base.
    pub struct Blade {
        /// From the pivot to the tip.
        radius: f32 = number(Length, 12.0),
        /// Degrees, clockwise from pointing right.
        angle: f32 = number(Degrees, 0.0),
        /// Degrees a second.
        spin: f32 = number(Degrees, 90.0),
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { travels: true, ..KindInfo::new("blade", Blade::ABOUT, Blade::FIELDS) };

impl Rules for Blade {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(2.0 * self.radius)
    }

    fn role(&self) -> Role {
        Role::Hazard
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        let turn = (self.spin * DT).to_radians().abs() * self.radius;
        if now.strikes(game.hurt_box(), turn, Moment::shape) {
            game.hurt();
        }
    }

    fn shape(&self, now: &Moment) -> Shape {
        let (center, tip) =
            (now.rect.center(), self.turning().direction(now.clock) * (now.rect.size().x / 2.0));
        let (heel, flare) = (center - tip * 0.3, tip.perp() * 0.3);
        Triangle::new(center + tip, heel + flare, heel - flare).into()
    }

    fn cycles(&self) -> [f64; 2] {
        [self.turning().period(), 0.0]
    }
}

impl Blade {
    fn turning(&self) -> Turning {
        Turning::new(self.angle, self.spin)
    }
}

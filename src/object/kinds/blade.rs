use super::prelude::*;
use crate::geom::Triangle;
use crate::object::spin::Spin;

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

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Blade::INFO };

impl Rules for Blade {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let turn = (self.spin * DT).to_radians().abs() * self.radius;
        if snapshot.hits(cx.hurt_box(), turn, ObjectSnapshot::shape) {
            cx.hurt();
        }
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        let center = snapshot.rect.center();
        let tip = self.rotation().direction(snapshot.clock) * (snapshot.rect.size().x / 2.0);
        let (base, half_base) = (center - tip * 0.3, tip.perp() * 0.3);
        Triangle::new(center + tip, base + half_base, base - half_base).into()
    }

    fn cycle_periods(&self) -> [f64; 2] {
        [self.rotation().period(), 0.0]
    }
}

impl Blade {
    fn rotation(&self) -> Spin {
        Spin::new(self.angle, self.spin)
    }
}

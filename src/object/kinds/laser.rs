use super::prelude::*;
use crate::geom::Ray;
use crate::object::spin::Spin;

settings! {
    /// Its beam reflects off mirrors, up to 12 times, and stops at solids, crates, balls and every
    /// kind of platform object. Shortly before it comes on, a dotted line shows where.
    pub struct Laser {
        /// Degrees, clockwise from pointing right.
        angle: f32 = number(Degrees, 0.0),
        /// Degrees a second.
        spin: f32 = number(Degrees, 0.0),
        /// Seconds for which it shines.
        on: Ticks = seconds(1.0),
        /// Seconds for which it then rests; 0 never does.
        off: Ticks = seconds(0.0),
        /// The beam's whole length.
        range: f32 = number(Length, 240.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Laser::INFO };

impl Rules for Laser {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(4.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if self.ticks_until_on(snapshot) > 0 {
            return;
        }
        let hurt_box = cx.hurt_box();
        let trace = |ago| cx.beam(self.ray(&snapshot.earlier(ago)), self.range, ago);
        let beam = trace(0.0);
        let moves = self.spin != 0.0 || snapshot.object.travels() || cx.mirror_moved_near(&beam);
        let sweeps = moves && self.ticks_until_on(&snapshot.earlier(1.0)) == 0;
        if beam.hits(hurt_box) || (sweeps && beam.swept_over(hurt_box, &trace)) {
            cx.hurt();
        }
    }

    fn reach(&self) -> f32 {
        self.range
    }

    fn cycle_periods(&self) -> [f64; 2] {
        [self.rotation().period(), if self.off > 0 { (self.on + self.off).into() } else { 0.0 }]
    }
}

impl Laser {
    pub fn ray(&self, snapshot: &ObjectSnapshot) -> Ray {
        Ray::new(snapshot.rect.center(), self.rotation().direction(snapshot.clock))
    }

    /// 0 while the beam is on.
    pub fn ticks_until_on(&self, snapshot: &ObjectSnapshot) -> Ticks {
        let period = self.on + self.off;
        let head_start = (snapshot.object.phase * period as f32) as u32;
        let time = (snapshot.clock as u32).wrapping_add(head_start) % period.max(1);
        if time < self.on || self.off == 0 { 0 } else { period - time }
    }

    fn rotation(&self) -> Spin {
        Spin::new(self.angle, self.spin)
    }
}

use super::prelude::*;
use crate::geom::Ray;
use crate::object::turning::Turning;

settings! {
    /// Its beam reflects off mirrors, up to 12 times, and stops at solids and at every kind of
    /// platform object. Shortly before it comes on, a dotted line shows where.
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

pub(super) const KIND: KindInfo =
    KindInfo { travels: true, ..KindInfo::new("laser", Laser::ABOUT, Laser::FIELDS) };

impl Rules for Laser {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(4.0)
    }

    fn role(&self) -> Role {
        Role::Hazard
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if self.wait(now) > 0 {
            return;
        }
        let hurt_box = game.hurt_box();
        let shine = |ago| game.beam(self.ray(&now.earlier(ago)), self.range, ago);
        let beam = shine(0.0);
        let moves = self.spin != 0.0 || now.object.travels() || game.is_stirred(&beam);
        if beam.meets(hurt_box)
            || (moves && self.wait(&now.earlier(1.0)) == 0 && beam.swept_over(hurt_box, &shine))
        {
            game.hurt();
        }
    }

    fn reach(&self) -> f32 {
        self.range
    }

    fn cycles(&self) -> [f64; 2] {
        [self.turning().period(), if self.off > 0 { (self.on + self.off).into() } else { 0.0 }]
    }
}

impl Laser {
    pub fn ray(&self, now: &Moment) -> Ray {
        Ray::new(now.rect.center(), self.turning().direction(now.clock))
    }

    /// How long it is until it shines, which is 0 while it does.
    pub fn wait(&self, now: &Moment) -> Ticks {
        let period = self.on + self.off;
        let time = (now.clock as u32).wrapping_add((now.object.phase * period as f32) as u32)
            % period.max(1);
        if time < self.on || self.off == 0 { 0 } else { period - time }
    }

    fn turning(&self) -> Turning {
        Turning::new(self.angle, self.spin)
    }
}

use super::prelude::*;
use crate::geom::Circle;
use crate::object::Touch;

settings! {
    /// It sleeps until the player comes near, and then flies straight at them, through walls. After
    /// a death it is asleep at its place again.
    pub struct Chaser {
        /// Dots a second; the player runs at 52.
        speed: f32 = number(Speed, 30.0),
        /// How near the player has to come to wake it.
        range: f32 = number(Length, 64.0),
        /// In dots.
        radius: f32 = number(Length, 3.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo::new("chaser", Chaser::ABOUT, Chaser::FIELDS);

impl Rules for Chaser {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(2.0 * self.radius)
    }

    fn role(&self) -> Role {
        Role::Hazard
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        let (way, mut step) = (game.body().to.center() - now.rect.center(), Vec2::ZERO);
        if now.running && (now.mark.is_some() || way.length() <= self.range) {
            if now.mark.is_none() {
                game.announce();
            }
            step = way.clamp_length_max(self.speed * DT);
            game.roam(step);
        }
        // As the chaser sees it, the player makes the whole move.
        let Touch { from, to } = game.hurt_box();
        if (Touch { from, to: to.offset(-step) }).meets(self.shape(now)) {
            game.hurt();
        }
    }

    fn shape(&self, now: &Moment) -> Shape {
        Circle::new(now.rect.center(), self.radius).into()
    }

    fn roams(&self) -> bool {
        true
    }
}

use super::prelude::*;

/// How long it is seen to be stretched.
const STRETCHED: Ticks = 10;

settings! {
    /// It throws the player up and gives the dash back.
    pub struct Spring {
        /// Dots a second; 200 throws ten tiles high.
        speed: f32 = number(Speed, 200.0),
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { letter: Some('S'), ..KindInfo::new("spring", Spring::ABOUT, Spring::FIELDS) };

impl Rules for Spring {
    fn extent(&self, _size: Vec2) -> Rect {
        standing(6.0, 3.0)
    }

    fn role(&self) -> Role {
        Role::Passing
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if game.velocity().y > -0.8 * self.speed && game.body().meets(now.rect) {
            game.bounce(Some(self.speed));
            game.mark(now.tick.saturating_add(STRETCHED));
            game.announce();
        }
    }
}

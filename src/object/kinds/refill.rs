use super::prelude::*;

settings! {
    /// It gives the dash back in the air.
    pub struct Refill {
        /// Seconds until it is back.
        respawn: Ticks = seconds(2.0),
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { letter: Some('*'), ..KindInfo::new("refill", Refill::ABOUT, Refill::FIELDS) };

impl Rules for Refill {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(8.0)
    }

    fn role(&self) -> Role {
        Role::Passing
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if game.body().meets(now.rect) && game.refill_dash() {
            game.mark(now.tick.saturating_add(self.respawn));
            game.announce();
        }
    }

    fn is_gone(&self, _mark: Mark, _tick: u32) -> bool {
        true
    }
}

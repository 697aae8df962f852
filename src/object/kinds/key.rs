use super::prelude::*;

settings! {
    /// It opens one door, and is kept after a death.
    pub struct Key {
        /// It fits only doors of the same colour; without one, only plain doors.
        color: Option<Rgb> = KEY_COLOR,
    }
}

pub(super) const KIND: KindInfo =
    KindInfo { letter: Some('K'), ..KindInfo::new("key", Key::ABOUT, Key::FIELDS) };

impl Rules for Key {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(6.0)
    }

    fn role(&self) -> Role {
        Role::Errand
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if game.body().meets(now.rect) {
            game.give_key(self.color);
            game.mark(Mark::FOR_GOOD);
            game.announce();
        }
    }

    fn is_gone(&self, _mark: Mark, _tick: u32) -> bool {
        true
    }
}

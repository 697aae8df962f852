use super::prelude::*;

settings! {
    /// It opens one door, and is kept after a death.
    pub struct Key {}
}

pub(super) const KIND: Kind =
    Kind { letter: Some('K'), ..Kind::new("key", Key::ABOUT, Key::FIELDS) };

impl Rules for Key {
    fn extent(&self, _size: Vec2) -> Rect {
        centred(6.0)
    }

    fn role(&self) -> Role {
        Role::Errand
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if game.body().meets(now.rect) {
            game.give_key();
            game.mark(Mark::FOR_GOOD);
            game.announce();
        }
    }

    fn is_gone(&self, _mark: Mark, _tick: u32) -> bool {
        true
    }
}

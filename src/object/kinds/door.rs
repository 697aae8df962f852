use super::prelude::*;

settings! {
    /// It opens at a touch and uses a key up. It stays open after a death. A column of `D` is one door.
    pub struct Door {
        /// It takes only a key of the same colour; without one, only a plain key.
        color: Option<Rgb> = KEY_COLOR,
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    letter: Some('D'),
    is_box: true,
    stacks: true,
    ..KindInfo::new("door", Door::ABOUT, Door::FIELDS)
};

impl Rules for Door {
    fn extent(&self, size: Vec2) -> Rect {
        filling(size)
    }

    fn role(&self) -> Role {
        Role::Lock(self.color)
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if game.body().meets(now.rect.grow(1.0)) && game.take_key(self.color) {
            game.mark(Mark::FOR_GOOD);
            game.announce();
        }
    }

    fn is_gone(&self, _mark: Mark, _tick: u32) -> bool {
        true
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(Solidity::Block)
    }
}

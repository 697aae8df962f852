use super::prelude::*;

settings! {
    /// It hurts from the side, and can be stomped for a bounce and a fresh dash. Without a path it
    /// patrols its floor from where it stands, up to a wall, a door, or 64 tiles each way.
    /// With no tile of floor beside it, it walks on crumbling blocks and platforms too, and it rides a
    /// moving platform that it starts on.
    /// It never falls, so `check` warns if it has no floor, or one that a key or a signal takes away.
    /// It is back after the player's next death.
    pub struct Walker {}
}

pub(super) const KIND: KindInfo = KindInfo {
    letter: Some('W'),
    travels: true,
    ..KindInfo::new("walker", Walker::ABOUT, Walker::FIELDS)
};

impl Rules for Walker {
    fn extent(&self, _size: Vec2) -> Rect {
        standing(6.0, 5.0)
    }

    fn role(&self) -> Role {
        Role::Hazard
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        let body = game.body();
        let from_above = body.to.max.y > body.from.max.y && body.from.max.y <= now.rect.center().y;
        if from_above && now.strikes(body, 0.0, Moment::shape) {
            game.bounce(None);
            game.mark(Mark::FOR_THIS_LIFE);
            game.announce();
        } else if now.strikes(game.hurt_box(), 0.0, |then| then.rect.grow(-0.5).into()) {
            game.hurt();
        }
    }

    fn is_gone(&self, _mark: Mark, _tick: u32) -> bool {
        true
    }

    fn patrols(&self) -> bool {
        true
    }
}

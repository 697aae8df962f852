use super::prelude::*;

settings! {
    /// It turns a [signal](#signals) on while it is touched. Several may send the same one.
    pub struct Switch {
        /// The signal's name.
        signal: Option<Signal> = SIGNAL_OUT,
        /// Seconds that it stays on after the last touch; 0 is for good.
        hold: f32 = number(Seconds, 0.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    travels: true,
    starter: &[("signal", "a")],
    ..KindInfo::new("switch", Switch::ABOUT, Switch::FIELDS)
};

impl Rules for Switch {
    fn extent(&self, _size: Vec2) -> Rect {
        standing(6.0, 6.0)
    }

    fn role(&self) -> Role {
        self.signal.map_or(Role::Passing, Role::Sender)
    }

    fn act(&self, now: &Moment, game: &mut dyn Encounter) {
        if let Some(signal) = self.signal
            && game.body().meets(now.rect)
            && game.send(signal, self.hold())
        {
            game.announce();
        }
    }
}

impl Switch {
    /// The shortest hold is a tick, since none at all means for good.
    pub fn hold(&self) -> Option<Ticks> {
        (self.hold > 0.0).then(|| crate::util::units::ticks(self.hold).max(1))
    }
}

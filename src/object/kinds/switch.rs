use super::prelude::*;

settings! {
    /// It turns a [signal](#signals) on while the player, a crate or a ball touches it. Several may
    /// send the same one. With a `hold` of 0.1 it is a pressure plate.
    pub struct Switch {
        /// The signal's name.
        signal: Option<Signal> = SIGNAL_OUT,
        /// Seconds that it stays on after the last touch; 0 is forever.
        hold: f32 = number(Seconds, 0.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    can_have_path: true,
    needs: Some("signal"),
    initial_text: &[("signal", "a")],
    ..Switch::INFO
};

impl Rules for Switch {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(6.0, 6.0)
    }

    fn path_role(&self) -> PathRole {
        self.signal.map_or(PathRole::Neutral, PathRole::Switch)
    }

    fn acts_on_bodies(&self) -> bool {
        true
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if let Some(signal) = self.signal
            && cx.body().hits(snapshot.rect)
            && cx.send_signal(signal, self.hold())
        {
            cx.emit_event();
        }
    }
}

impl Switch {
    /// How long the signal stays on: at least a tick, or `None` for ever.
    pub fn hold(&self) -> Option<Ticks> {
        hold_ticks(self.hold)
    }
}

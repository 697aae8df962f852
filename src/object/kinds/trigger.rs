use super::prelude::*;

settings! {
    /// An unseen box that turns a [signal](#signals) on while the player is in it.
    pub struct Trigger {
        /// The signal's name.
        signal: Option<Signal> = SIGNAL_OUT,
        /// Seconds that it stays on after the player has left; 0 is forever.
        hold: f32 = number(Seconds, 0.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    is_box: true,
    needs: Some("signal"),
    initial_text: &[("signal", "a")],
    ..Trigger::INFO
};

impl Rules for Trigger {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        self.signal.map_or(PathRole::Neutral, PathRole::Switch)
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        if let Some(signal) = self.signal.filter(|_| cx.body().hits(snapshot.rect)) {
            cx.send_signal(signal, hold_ticks(self.hold));
        }
    }
}

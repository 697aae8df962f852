use super::prelude::*;
use crate::object::SweptBox;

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

pub(super) const KIND: KindInfo = Chaser::INFO;

impl Rules for Chaser {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let (to_player, mut step) = (cx.body().to.center() - snapshot.rect.center(), Vec2::ZERO);
        if snapshot.is_running && (snapshot.state.is_some() || to_player.length() <= self.range) {
            if snapshot.state.is_none() {
                cx.emit_event();
            }
            step = to_player.clamp_length_max(self.speed * DT);
            cx.move_by(step);
        }
        // The test is in the chaser's frame, where only the player moves.
        let SweptBox { from, to } = cx.hurt_box();
        if (SweptBox { from, to: to.offset(-step) }).hits(self.shape(snapshot)) {
            cx.hurt();
        }
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), self.radius).into()
    }

    fn moves_freely(&self) -> bool {
        true
    }
}

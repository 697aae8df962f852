use super::prelude::*;
use crate::geom::Circle;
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

pub(super) const KIND: KindInfo = KindInfo::new("chaser", Chaser::ABOUT, Chaser::FIELDS);

impl Rules for Chaser {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, now: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let (way, mut step) = (cx.body().to.center() - now.rect.center(), Vec2::ZERO);
        if now.is_running && (now.state.is_some() || way.length() <= self.range) {
            if now.state.is_none() {
                cx.emit_event();
            }
            step = way.clamp_length_max(self.speed * DT);
            cx.move_by(step);
        }
        // As the chaser sees it, the player makes the whole move.
        let SweptBox { from, to } = cx.hurt_box();
        if (SweptBox { from, to: to.offset(-step) }).hits(self.shape(now)) {
            cx.hurt();
        }
    }

    fn shape(&self, now: &ObjectSnapshot) -> Shape {
        Circle::new(now.rect.center(), self.radius).into()
    }

    fn moves_freely(&self) -> bool {
        true
    }
}

use super::prelude::*;
use crate::geom::{Quadratic, Segment};
use crate::object::Throw;
use crate::util::units::ticks;

/// How near the player's centre has to pass: the fruit's own radius, and the reach of the dash.
const CUT_RADIUS: f32 = 7.0;

settings! {
    /// It hangs there, or with a `speed` is thrown on an arc again and again, through anything. A dash
    /// through it cuts it, by the slicer's segment-circle test, and gives the dash back.
    pub struct Fruit {
        /// Dots a second at which it is thrown; 0 hangs still.
        speed: f32 = number(Speed, 0.0),
        /// The direction of the throw, in degrees clockwise from pointing right.
        angle: f32 = number(Degrees, -90.0),
        /// The pull on it, in dots a second squared.
        gravity: f32 = number(Acceleration, 120.0),
        /// Seconds from one throw to the next; 0 is until it is as low as it began, and at least 1.
        flight: Ticks = seconds(0.0),
        /// Seconds until it is back after a cut.
        respawn: Ticks = seconds(2.0),
    }
}

pub(super) const KIND: KindInfo = Fruit::INFO;

impl Rules for Fruit {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * CUT_RADIUS)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let dash = Segment::new(cx.body().from.center(), cx.body().to.center());
        let circle = Circle::new(snapshot.rect.center(), CUT_RADIUS);
        if cx.is_dashing() && Quadratic::segment(dash, circle).entry().is_some() {
            cx.refill_dash();
            cx.set_state(snapshot.tick.saturating_add(self.respawn.max(1)));
            cx.emit_event();
        }
    }

    fn throw(&self) -> Option<Throw> {
        let velocity = Vec2::from_angle(self.angle.to_radians()) * self.speed;
        let until_level = ticks((-2.0 * velocity.y / self.gravity.max(0.01)).clamp(1.0, 60.0));
        let ticks = if self.flight > 0 { self.flight } else { until_level };
        (self.speed > 0.0).then_some(Throw { velocity, gravity: self.gravity, ticks })
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), CUT_RADIUS).into()
    }

    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        true
    }
}

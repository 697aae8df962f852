use super::prelude::*;

settings! {
    /// It carries the player, crates and balls sideways at its speed, and lifts or presses them until they go
    /// as fast as it does. Where two overlap, they add up.
    pub struct Wind {
        /// Dots a second; the player runs at 52.
        speed: f32 = number(Speed, 30.0),
        /// Degrees, clockwise from pointing right.
        angle: f32 = number(Degrees, 0.0),
        /// True moves only what stands on the bottom of the box, and looks like a belt.
        conveyor: bool = FLAG,
    }
}

pub(super) const KIND: KindInfo = KindInfo { is_box: true, ..Wind::INFO };

impl Rules for Wind {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn acts_on_bodies(&self) -> bool {
        true
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let body = cx.body().to;
        let stands = (body.max.y - snapshot.rect.max.y).abs() < 0.5;
        if body.intersects(snapshot.rect) && (stands || !self.conveyor) {
            cx.blow(self.velocity());
        }
    }
}

impl Wind {
    pub fn velocity(&self) -> Vec2 {
        // Snapped, so that a wind straight up has nothing sideways.
        let velocity =
            crate::util::units::snap(Vec2::from_angle(self.angle.to_radians()) * self.speed);
        if self.conveyor { velocity * Vec2::X } else { velocity }
    }
}

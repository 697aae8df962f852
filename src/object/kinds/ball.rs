use super::prelude::*;

settings! {
    /// A circle of 6 dots that falls, floats, bounces and rolls. It knocks other balls, presses a
    /// switch and stops a beam, and the player kicks it by running into it. It is
    /// [a loose body](levels.md#loose-bodies).
    pub struct Ball {
        /// Dots a second at which it starts.
        speed: f32 = number(Speed, 0.0),
        /// The direction of that, in degrees clockwise from pointing right.
        angle: f32 = number(Degrees, 0.0),
        /// Seconds until it is back, once it is crushed or has fallen out; 0 waits for a death.
        respawn: Ticks = seconds(1.0),
    }
}

pub(super) const KIND: KindInfo = Ball::INFO;

impl Rules for Ball {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(6.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn body(&self) -> Option<BodyDef> {
        Some(BodyDef::new(true, self.speed, self.angle, self.respawn))
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), snapshot.rect.size().x / 2.0).into()
    }
}

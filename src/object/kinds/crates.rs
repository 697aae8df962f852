use super::prelude::*;

settings! {
    /// A box of 2 x 2 tiles that falls and floats, and is pushed, stacked and stood on. It rides
    /// platforms, holds a switch down and stops a beam. The player can push three in a row. It is
    /// [a loose body](levels.md#loose-bodies).
    pub struct Crate {
        /// Dots a second at which it starts.
        speed: f32 = number(Speed, 0.0),
        /// The direction of that, in degrees clockwise from pointing right.
        angle: f32 = number(Degrees, 0.0),
        /// Seconds until it is back, once it is crushed or has fallen out; 0 waits for a death.
        respawn: Ticks = seconds(1.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { name: "crate", ..Crate::INFO };

impl Rules for Crate {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(8.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }

    fn body(&self) -> Option<BodyDef> {
        Some(BodyDef::new(false, self.speed, self.angle, self.respawn))
    }

    fn solidity(&self) -> Option<Solidity> {
        Some(Solidity::Block)
    }
}

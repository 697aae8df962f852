use super::FIELD;
use crate::geom::{Circle, Quadratic, Segment, Vec2, vec2};

/// Gentle, so that a keyboard has about three seconds for each fruit.
const GRAVITY: f32 = 58.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Freeze,
    Frenzy,
    Double,
}

impl Power {
    pub const ALL: [Self; 3] = [Self::Freeze, Self::Frenzy, Self::Double];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FruitKind {
    Melon,
    Apple,
    Orange,
    Banana,
    Pear,
    Grapes,
    /// The last fruit of Arcade, which takes any number of cuts.
    Pomegranate,
    Bomb,
    Pickup(Power),
}

impl FruitKind {
    pub const FRUITS: [Self; 6] =
        [Self::Melon, Self::Apple, Self::Orange, Self::Banana, Self::Pear, Self::Grapes];

    pub fn is_fruit(self) -> bool {
        !matches!(self, Self::Bomb | Self::Pickup(_))
    }

    /// The radius of the circle that the blade is tested against.
    pub fn radius(self) -> f32 {
        match self {
            Self::Pomegranate => 13.0,
            Self::Melon => 8.5,
            Self::Banana | Self::Pear | Self::Grapes | Self::Pickup(_) => 7.0,
            Self::Apple | Self::Orange => 6.5,
            Self::Bomb => 5.0,
        }
    }
}

/// Anything that is tossed up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fruit {
    pub kind: FruitKind,
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous_position: Vec2,
    pub velocity: Vec2,
    /// In radians, and radians a second.
    pub angle: f32,
    pub spin: f32,
}

impl Fruit {
    pub fn at_rest(kind: FruitKind, position: Vec2) -> Self {
        Self {
            kind,
            position,
            previous_position: position,
            velocity: Vec2::ZERO,
            angle: 0.0,
            spin: 0.0,
        }
    }

    /// Tossed from below the field so that it peaks at `apex`, drifting sideways at `drift`.
    pub(super) fn tossed(kind: FruitKind, apex: Vec2, drift: f32, spin: f32) -> Self {
        let y = FIELD.y + kind.radius();
        let rise = (2.0 * GRAVITY * (y - apex.y)).sqrt();
        let at = vec2(apex.x - drift * rise / GRAVITY, y);
        Self { velocity: vec2(drift, -rise), spin, ..Self::at_rest(kind, at) }
    }

    /// Thrown in from the left if `way` is 1, and from the right if it is -1.
    pub(super) fn from_the_side(kind: FruitKind, way: f32, height: f32, spin: f32) -> Self {
        let at = vec2(FIELD.x / 2.0 - way * (FIELD.x / 2.0 + kind.radius()), FIELD.y - 12.0);
        let velocity = vec2(way * 44.0, -(2.0 * GRAVITY * (at.y - height)).sqrt());
        Self { velocity, spin, ..Self::at_rest(kind, at) }
    }

    /// The blade's `path` in the last tick, relative to the fruit's middle. That takes in the
    /// fruit's own motion, so neither can tunnel through the other.
    pub fn relative(&self, path: Segment) -> Segment {
        Segment::new(path.start - self.previous_position, path.end - self.position)
    }

    /// The segment circle test for a path that is [`relative`](Self::relative) to the fruit.
    pub fn segment_circle(&self, along: Segment) -> Quadratic {
        Quadratic::segment(along, Circle::new(Vec2::ZERO, self.kind.radius()))
    }

    pub fn position_after(&self, seconds: f32) -> Vec2 {
        self.position + self.velocity * seconds + vec2(0.0, GRAVITY / 2.0 * seconds * seconds)
    }

    /// Seconds until it is back at the height it has now.
    pub(super) fn flight_time(&self) -> f32 {
        -2.0 * self.velocity.y / GRAVITY
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        (self.previous_position, self.position) = (self.position, self.position_after(seconds));
        self.velocity.y += GRAVITY * seconds;
        self.angle += self.spin * seconds;
    }

    /// What has barely come up cannot be cut: nobody should hit a bomb that they could not see.
    pub(super) fn is_in_view(&self) -> bool {
        self.position.y <= FIELD.y || self.velocity.y > 0.0
    }

    pub fn is_on_field(&self) -> bool {
        self.position.y <= FIELD.y && (0.0..=FIELD.x).contains(&self.position.x)
    }

    pub(super) fn has_fallen(&self) -> bool {
        self.velocity.y > 0.0 && self.position.y > FIELD.y + self.kind.radius()
    }
}

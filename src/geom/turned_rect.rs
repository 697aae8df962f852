use super::{Rect, SLOP, Vec2, points, turn};

/// An oriented bounding box (OBB): a box that is turned about its middle.
///
/// ```
/// use dotdash::geom::{Rect, contact, vec2};
///
/// let diamond = Rect::new(-1.0, -1.0, 2.0, 2.0).turn(std::f32::consts::FRAC_PI_4);
/// assert!(diamond.contains(vec2(1.4, 0.0)) && !diamond.contains(vec2(1.0, 1.0)));
/// assert!((contact(diamond, vec2(3.0, 0.0)).distance - (3.0 - 2_f32.sqrt())).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("OBB", "rotated rectangle"))]
pub struct TurnedRect {
    /// The box before it is turned.
    pub rect: Rect,
    /// Clockwise on the screen.
    pub radians: f32,
}

impl Rect {
    /// This box, turned about its middle.
    pub fn turn(self, radians: f32) -> TurnedRect {
        TurnedRect { rect: self, radians }
    }
}

impl TurnedRect {
    /// In the order of [`Rect::corners`].
    pub fn corners(self) -> [Vec2; 4] {
        let (center, way) = (self.rect.center(), Vec2::from_angle(self.radians));
        self.rect.corners().map(|corner| center + way.rotate(corner - center))
    }

    /// The smallest upright box around it.
    pub fn bounds(self) -> Rect {
        points::bounds(&self.corners())
    }

    /// Whether `point` is inside or on a side, to within [`SLOP`].
    pub fn contains(self, point: Vec2) -> bool {
        self.rect.grow(SLOP).contains(turn(point, self.rect.center(), -self.radians))
    }

    /// This box, moved.
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        Self { rect: self.rect.offset(by), ..self }
    }
}

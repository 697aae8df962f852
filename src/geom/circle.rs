use super::{Rect, Vec2};

/// A disc.
///
/// ```
/// use dotdash::geom::{Circle, Rect, vec2};
///
/// let saw = Circle::new(vec2(0.0, 0.0), 5.0);
/// assert!(saw.intersects_rect(Rect::new(3.0, 3.0, 4.0, 8.0)));
/// assert!(!saw.intersects_rect(Rect::new(3.0, 4.0, 4.0, 8.0))); // only touches
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance to the rim. Zero makes a point.
    pub radius: f32,
}

impl Circle {
    /// A disc around `center`.
    #[inline]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// This disc, moved.
    #[inline]
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    /// The smallest box around it.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::from_corners(self.center - self.radius, self.center + self.radius)
    }

    /// Whether `point` is inside or on the rim.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.center.distance_squared(point) <= self.radius * self.radius
    }

    /// Whether the discs overlap by more than a point.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.center.distance_squared(other.center) < reach * reach
    }

    /// Whether the disc and the box overlap by more than a point.
    #[inline]
    pub fn intersects_rect(self, rect: Rect) -> bool {
        self.intersects(Self::new(rect.closest_point(self.center), 0.0))
            || rect.intersects(Rect::from_corners(self.center, self.center))
    }
}

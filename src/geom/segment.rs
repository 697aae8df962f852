//! Segments, rays, and the hit that a cast or a sweep returns.

use super::{Rect, SLOP, Vec2, turn};

/// The straight piece between two points: a triangle's side, or one tick of a blade.
/// With no length it is a point.
///
/// ```
/// use dotdash::geom::{Segment, vec2};
///
/// let side = Segment::new(vec2(0.0, 0.0), vec2(10.0, 0.0));
/// assert_eq!(side.closest_point(vec2(4.0, 7.0)), vec2(4.0, 0.0));
/// assert_eq!((side.tangent(), side.normal()), (vec2(1.0, 0.0), vec2(0.0, -1.0)));
/// assert!(side.contains(vec2(10.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// Where t is 0.
    pub start: Vec2,
    /// Where t is 1.
    pub end: Vec2,
}

impl Segment {
    /// The segment from `start` to `end`.
    #[inline]
    pub const fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    /// The move from start to end.
    #[inline]
    pub fn delta(self) -> Vec2 {
        self.end - self.start
    }

    /// The point a fraction `t` of the way along.
    #[inline]
    pub fn at(self, t: f32) -> Vec2 {
        self.start + self.delta() * t
    }

    /// The unit vector along it, or zero if it has no length.
    pub fn tangent(self) -> Vec2 {
        self.delta().normalize_or_zero()
    }

    /// The unit vector to its left on the screen, which is outward for a clockwise shape.
    pub fn normal(self) -> Vec2 {
        -self.tangent().perp()
    }

    /// The smallest box around it.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::from_corners(self.start, self.end)
    }

    /// The point of this segment that is nearest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        let length_squared = self.delta().length_squared().max(f32::MIN_POSITIVE);
        self.at(((point - self.start).dot(self.delta()) / length_squared).clamp(0.0, 1.0))
    }

    /// Whether `point` lies on it, to within [`SLOP`].
    pub fn contains(self, point: Vec2) -> bool {
        self.closest_point(point).distance_squared(point) <= SLOP * SLOP
    }

    /// This segment, moved.
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// This segment turned about `pivot`.
    #[must_use]
    pub fn rotate_about(self, pivot: Vec2, radians: f32) -> Self {
        Self::new(turn(self.start, pivot, radians), turn(self.end, pivot, radians))
    }
}

/// Half a line: the points `origin + direction * t` for every t from 0 up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where t is 0.
    pub origin: Vec2,
    /// The move for each unit of t. With length 1, t is a distance.
    pub direction: Vec2,
}

impl Ray {
    /// The ray from `origin` along `direction`.
    #[inline]
    pub const fn new(origin: Vec2, direction: Vec2) -> Self {
        Self { origin, direction }
    }

    /// The point at `t`.
    #[inline]
    pub fn at(self, t: f32) -> Vec2 {
        self.origin + self.direction * t
    }
}

/// Where something that moves first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The time of impact, in units of the motion.
    pub t: f32,
    /// The point of impact.
    pub point: Vec2,
    /// The unit vector out of the shape that was hit.
    pub normal: Vec2,
}

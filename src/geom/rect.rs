use super::{Vec2, vec2};

/// An axis-aligned bounding box (AABB).
///
/// ```
/// use dotdash::geom::{Rect, vec2};
///
/// let floor = Rect::new(0.0, 10.0, 100.0, 5.0);
/// let body = Rect::new(20.0, 3.0, 4.0, 8.0);
/// let push = body.separation(floor).unwrap();
/// assert_eq!(push, vec2(0.0, -1.0));
/// assert!(!body.offset(push).intersects(floor));
/// ```
#[doc(alias("AABB", "box"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A box from its top left corner and size. A negative size reaches left or up.
    #[inline]
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_corners(vec2(x, y), vec2(x + width, y + height))
    }

    /// The box between two opposite corners, in any order.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// A box of `size` around `center`.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::from_corners(center - size / 2.0, center + size / 2.0)
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// This box, moved.
    #[inline]
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// This box with every side moved out by `margin`. It shrinks no further than to its middle.
    #[inline]
    #[must_use]
    pub fn grow(self, margin: f32) -> Self {
        let center = self.center();
        Self { min: (self.min - margin).min(center), max: (self.max + margin).max(center) }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.touches(Self { min: point, max: point })
    }

    /// The point of this box that is nearest to `point`.
    #[inline]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// Whether the boxes have any point in common, if only an edge.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether the boxes overlap by more than an edge.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// The region that both boxes cover.
    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        self.intersects(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// This box pushed out of `other`, and its velocity reflected on the axis of least overlap.
    /// A box that is already on its way out keeps its velocity.
    ///
    /// ```
    /// use dotdash::geom::{Rect, vec2};
    ///
    /// let wall = Rect::new(10.0, 0.0, 5.0, 50.0);
    /// let (ball, velocity) = Rect::new(7.0, 20.0, 4.0, 4.0).bounce(vec2(3.0, 1.0), wall).unwrap();
    /// assert_eq!((ball.max.x, velocity), (10.0, vec2(-3.0, 1.0)));
    /// ```
    pub fn bounce(self, velocity: Vec2, other: Self) -> Option<(Self, Vec2)> {
        let push = self.separation(other)?;
        let inward = (velocity * push).cmplt(Vec2::ZERO);
        Some((self.offset(push), Vec2::select(inward, -velocity, velocity)))
    }

    /// This box moved as little as puts it inside `bounds`, or to their top left if it is too big.
    #[must_use]
    pub fn keep_inside(self, bounds: Self) -> Self {
        self.offset((bounds.max - self.max).min(Vec2::ZERO).max(bounds.min - self.min))
    }

    /// The index of the first of `others` that this box overlaps.
    pub fn first_hit(self, others: impl IntoIterator<Item = Self>) -> Option<usize> {
        others.into_iter().position(|other| self.intersects(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_is_not_overlapping() {
        let (a, b) = (Rect::new(0.0, 0.0, 4.0, 4.0), Rect::new(4.0, 1.0, 4.0, 4.0));
        assert!(a.touches(b) && a.contains(vec2(4.0, 4.0)));
        assert_eq!((a.intersects(b), a.overlap(b), a.separation(b)), (false, None, None));
    }

    #[test]
    fn a_box_wholly_inside_leaves_by_the_nearest_side() {
        let room = Rect::new(0.0, 0.0, 100.0, 100.0);
        assert_eq!(Rect::new(90.0, 50.0, 2.0, 2.0).separation(room), Some(vec2(10.0, 0.0)));
    }

    #[test]
    fn keep_inside_and_first_hit() {
        let room = Rect::new(0.0, 0.0, 10.0, 10.0);
        let stray = Rect::new(9.0, -3.0, 2.0, 2.0);
        assert_eq!(stray.keep_inside(room), Rect::new(8.0, 0.0, 2.0, 2.0));
        assert_eq!(stray.first_hit([room, room.grow(2.0), stray]), Some(1));
    }
}

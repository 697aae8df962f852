use super::{Rect, Segment, Vec2, cross, turn};

/// A filled triangle, wound either way. It may be collapsed to a segment or a point.
///
/// ```
/// use dotdash::geom::{Triangle, vec2};
///
/// let sail = Triangle::new(vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(0.0, 3.0));
/// assert_eq!((sail.area(), sail.centroid()), (9.0, vec2(2.0, 1.0)));
/// assert!(sail.contains(vec2(1.0, 1.0)) && !sail.contains(vec2(5.0, 2.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Triangle {
    /// The corners.
    pub vertices: [Vec2; 3],
}

impl Triangle {
    /// The triangle with these corners.
    #[inline]
    pub const fn new(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self { vertices: [a, b, c] }
    }

    /// The sides. Side `n` runs from vertex `n` to the next.
    pub fn sides(self) -> [Segment; 3] {
        let [a, b, c] = self.vertices;
        [Segment::new(a, b), Segment::new(b, c), Segment::new(c, a)]
    }

    /// The area, which is never negative.
    pub fn area(self) -> f32 {
        let [a, b, c] = self.vertices;
        cross(b - a, c - a).abs() / 2.0
    }

    /// The point on which it would balance.
    pub fn centroid(self) -> Vec2 {
        self.vertices.iter().sum::<Vec2>() / 3.0
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rect {
        let [a, b, c] = self.vertices;
        Rect { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// Whether `point` is inside or on a side.
    pub fn contains(self, point: Vec2) -> bool {
        let sides = self.sides();
        let turns = sides.map(|side| cross(side.delta(), point - side.start));
        let inside = turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0);
        (inside && self.bounds().contains(point)) || sides.iter().any(|side| side.contains(point))
    }

    /// This triangle, moved.
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        Self { vertices: self.vertices.map(|vertex| vertex + by) }
    }

    /// This triangle turned about `pivot`.
    #[must_use]
    pub fn rotate_about(self, pivot: Vec2, radians: f32) -> Self {
        Self { vertices: self.vertices.map(|vertex| turn(vertex, pivot, radians)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::vec2;

    #[test]
    fn a_collapsed_triangle_holds_its_segment_and_not_the_line_beyond() {
        let flat = Triangle::new(vec2(0.0, 0.0), vec2(2.0, 2.0), vec2(4.0, 4.0));
        assert!(flat.contains(vec2(3.0, 3.0)));
        assert!(!flat.contains(vec2(5.0, 5.0)));
    }
}

use super::{SLOP, Vec2, cross, vec2};

/// The endless line `ax + by + c = 0`, scaled so that `(a, b)` has length 1.
///
/// ```
/// use dotdash::geom::{Line, Meet, vec2};
///
/// let across = Line::join(vec2(0.0, 2.0), vec2(5.0, 2.0)).unwrap();
/// let down = Line::new(1.0, 0.0, -3.0).unwrap();
/// assert_eq!(across.meet(down), Meet::Point(vec2(3.0, 2.0)));
/// assert_eq!(across.meet(Line::new(0.0, 1.0, 9.0).unwrap()), Meet::Parallel);
/// assert_eq!(across.project(vec2(7.0, 9.0)), vec2(7.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    normal: Vec2,
    c: f32,
}

/// What two lines have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meet {
    /// They cross here.
    Point(Vec2),
    /// They run side by side.
    Parallel,
    /// They are one line.
    Same,
}

/// Below this sine of their angle, rounding alone decides where two lines cross.
const PARALLEL_SINE: f32 = 1e-6;

impl Line {
    /// The line with these coefficients, unless `a` and `b` are both zero or any is not finite.
    pub fn new(a: f32, b: f32, c: f32) -> Option<Self> {
        let length = vec2(a, b).length();
        let line = Self { normal: vec2(a, b) / length, c: c / length };
        (line.normal.is_normalized() && line.c.is_finite()).then_some(line)
    }

    /// The line from `from` through `to`, unless they are one point.
    pub fn join(from: Vec2, to: Vec2) -> Option<Self> {
        let normal = -(to - from).try_normalize()?.perp();
        Some(Self { normal, c: -normal.dot(from) })
    }

    /// `[a, b, c]`.
    pub fn coefficients(self) -> [f32; 3] {
        [self.normal.x, self.normal.y, self.c]
    }

    /// The unit vector `(a, b)` across the line.
    pub fn normal(self) -> Vec2 {
        self.normal
    }

    /// The unit vector along the line.
    pub fn tangent(self) -> Vec2 {
        self.normal.perp()
    }

    /// The distance to `point`: positive on the side of the normal, negative on the other.
    pub fn signed_distance(self, point: Vec2) -> f32 {
        self.normal.dot(point) + self.c
    }

    /// Whether `point` lies on it, to within [`SLOP`].
    pub fn contains(self, point: Vec2) -> bool {
        self.signed_distance(point).abs() <= SLOP
    }

    /// The point of the line that is nearest to `point`.
    pub fn project(self, point: Vec2) -> Vec2 {
        point - self.normal * self.signed_distance(point)
    }

    /// Where two lines cross.
    pub fn meet(self, other: Self) -> Meet {
        let sine = cross(self.normal, other.normal);
        if sine.abs() > PARALLEL_SINE {
            Meet::Point((other.tangent() * self.c - self.tangent() * other.c) / sine)
        } else if self.contains(other.project(Vec2::ZERO)) {
            Meet::Same
        } else {
            Meet::Parallel
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn degenerate_questions_have_answers() {
        assert_eq!(Line::join(Vec2::ONE, Vec2::ONE), None);
        assert_eq!(Line::new(0.0, 0.0, 1.0), None);
        let line = Line::join(vec2(1.0, 2.0), vec2(4.0, 6.0)).unwrap();
        assert_eq!(line.meet(Line::join(vec2(7.0, 10.0), vec2(1.0, 2.0)).unwrap()), Meet::Same);
        assert!(line.tangent().abs_diff_eq(vec2(0.6, 0.8), 1e-6));
    }
}

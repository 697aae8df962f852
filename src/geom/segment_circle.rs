//! Segment-circle intersection: the test by which the slicer's blade cuts a fruit.

use super::{Circle, Hit, Ray, Segment, Vec2};

/// Where a segment or a ray meets a circle's rim: the roots of `at² + bt + c = 0`.
///
/// Crossing the rim and touching the disc are separate questions. A segment that lies wholly
/// inside has no [`crossings`](Self::crossings), yet it [`touches`](Self::touches).
///
/// ```
/// use dotdash::geom::{Circle, Quadratic, Roots, Segment, vec2};
///
/// let fruit = Circle::new(vec2(5.0, 0.0), 2.5);
/// let through = Quadratic::segment(Segment::new(vec2(0.0, 0.0), vec2(10.0, 0.0)), fruit);
/// assert_eq!(through.roots(), Roots::Two(0.25, 0.75));
/// assert_eq!(through.hit().unwrap().normal, vec2(-1.0, 0.0));
///
/// let inside = Quadratic::segment(Segment::new(vec2(4.0, 0.0), vec2(6.0, 0.0)), fruit);
/// assert!(inside.touches() && inside.crossings().next().is_none());
/// ```
#[doc(alias("segment circle", "ray circle", "line circle"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quadratic {
    path: Ray,
    /// The greatest t that counts.
    reach: f32,
    circle: Circle,
    // In double precision the products of two `f32` are exact, so a tangent is told from a miss.
    a: f64,
    half_b: f64,
    c: f64,
    quarter_discriminant: f64,
}

/// How an endless line meets a rim, with the values of t in ascending order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roots {
    /// It passes by.
    Miss,
    /// It grazes the rim.
    Tangent(f32),
    /// It goes in, and comes out.
    Two(f32, f32),
}

impl Quadratic {
    /// The equation for a segment, whose range of t is 0 to 1. One of no length is a point.
    #[inline]
    pub fn segment(segment: Segment, circle: Circle) -> Self {
        Self::new(Ray::new(segment.start, segment.delta()), 1.0, circle)
    }

    /// The equation for a ray, whose range of t is 0 and up.
    #[inline]
    pub fn ray(ray: Ray, circle: Circle) -> Self {
        Self::new(ray, f32::INFINITY, circle)
    }

    #[inline]
    fn new(path: Ray, reach: f32, circle: Circle) -> Self {
        let [dx, dy] = path.direction.to_array().map(f64::from);
        let [x, y] = (path.origin - circle.center).to_array().map(f64::from);
        let radius_squared = f64::from(circle.radius) * f64::from(circle.radius);
        let (a, sideways) = (dx * dx + dy * dy, x * dy - y * dx);
        Self {
            path,
            reach,
            circle,
            a,
            half_b: x * dx + y * dy,
            c: x * x + y * y - radius_squared,
            // Equal to b²/4 - ac, without the cancellation that a far, small circle brings.
            quarter_discriminant: a * radius_squared - sideways * sideways,
        }
    }

    /// `[a, b, c]`.
    pub fn coefficients(&self) -> [f32; 3] {
        [self.a as f32, (2.0 * self.half_b) as f32, self.c as f32]
    }

    /// `b² - 4ac`: negative for a miss, zero for a tangent.
    pub fn discriminant(&self) -> f32 {
        (4.0 * self.quarter_discriminant) as f32
    }

    /// The value of `at² + bt + c`, which is negative where the point at `t` is inside the circle.
    pub fn value(&self, t: f32) -> f32 {
        let t = f64::from(t);
        ((self.a * t + 2.0 * self.half_b) * t + self.c) as f32
    }

    /// The roots, in range or not. A point has the root 0 if it lies on the rim.
    #[inline]
    pub fn roots(&self) -> Roots {
        if self.quarter_discriminant < 0.0 {
            Roots::Miss
        } else if self.a == 0.0 {
            if self.c == 0.0 { Roots::Tangent(0.0) } else { Roots::Miss }
        } else if self.quarter_discriminant == 0.0 {
            Roots::Tangent((-self.half_b / self.a) as f32)
        } else {
            // Adding terms of like sign loses no digits; the other root follows from their product.
            let q = -(self.half_b + self.quarter_discriminant.sqrt().copysign(self.half_b));
            let (first, second) = ((q / self.a) as f32, (self.c / q) as f32);
            Roots::Two(first.min(second), first.max(second))
        }
    }

    /// The roots within range, ascending.
    #[inline]
    pub fn crossings(&self) -> impl Iterator<Item = f32> + use<> {
        let roots = match self.roots() {
            Roots::Miss => [f32::NAN; 2],
            Roots::Tangent(t) => [t, f32::NAN],
            Roots::Two(first, second) => [first, second],
        };
        let range = 0.0..=self.reach;
        // Adding zero turns -0 into 0.
        roots.into_iter().filter(move |t| range.contains(t)).map(|t| t + 0.0)
    }

    /// The least t at which it is on the disc: 0 if it starts there. This is the segment circle
    /// test that decides a cut.
    #[inline]
    pub fn entry(&self) -> Option<f32> {
        if self.c <= 0.0 {
            return Some(0.0);
        }
        if self.half_b >= 0.0 || self.quarter_discriminant < 0.0 {
            return None;
        }
        // Both terms are positive, so single precision loses nothing to cancellation here.
        let t = self.c as f32 / ((self.quarter_discriminant as f32).sqrt() - self.half_b as f32);
        (t <= self.reach).then_some(t)
    }

    /// Whether any point of it is on the disc.
    #[inline]
    pub fn touches(&self) -> bool {
        self.entry().is_some()
    }

    /// The nearest crossing of the rim, with the normal that points out of the circle.
    pub fn hit(&self) -> Option<Hit> {
        let t = self.crossings().next()?;
        let point = self.path.at(t);
        let back = -self.path.direction.normalize_or(Vec2::X);
        Some(Hit { t, point, normal: (point - self.circle.center).normalize_or(back) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::vec2;

    #[test]
    fn a_far_small_circle_is_still_hit() {
        let ray = Ray::new(vec2(0.0, 0.005), Vec2::X);
        let hit = Quadratic::ray(ray, Circle::new(vec2(60_000.0, 0.0), 0.01)).hit();
        assert!(hit.is_some_and(|hit| (hit.t - 59_999.99).abs() < 0.01));
    }

    #[test]
    fn a_segment_of_no_length_is_a_point() {
        let circle = Circle::new(Vec2::ZERO, 5.0);
        let at = |x| Quadratic::segment(Segment::new(vec2(x, 0.0), vec2(x, 0.0)), circle);
        assert_eq!([at(4.0), at(5.0), at(6.0)].map(|point| point.touches()), [true, true, false]);
        assert_eq!([at(4.0), at(5.0)].map(|point| point.crossings().count()), [0, 1]);
    }
}

//! Ray casts, line of sight, and swept circles and boxes (AABBs).

use super::outline::Outline;
use super::points::sides;
use super::{AnyShape, Circle, Hit, Quadratic, Ray, Rect, Segment, Shape, Vec2, contact, cross};

impl Ray {
    /// Where this ray first touches `shape`: at t = 0 if it starts there.
    ///
    /// ```
    /// use dotdash::geom::{Ray, Rect, vec2};
    ///
    /// let hit = Ray::new(vec2(0.0, 1.0), vec2(1.0, 0.0)).cast(Rect::new(7.0, 0.0, 2.0, 2.0));
    /// assert_eq!(hit.map(|hit| (hit.t, hit.normal)), Some((7.0, vec2(-1.0, 0.0))));
    /// ```
    #[doc(alias = "raycast")]
    pub fn cast<'a>(self, shape: impl Into<AnyShape<'a>>) -> Option<Hit> {
        let shape = shape.into();
        if shape.contains(self.origin) {
            let normal = contact(shape, self.origin).direction;
            return Some(Hit { t: 0.0, point: self.origin, normal });
        }
        cast_from_outside(self, 0.0, &shape.outline())
    }
}

impl Circle {
    /// Where this disc, moved by `motion`, first runs into `shape`. A disc that starts in overlap
    /// hits at t = 0. One that only touches is free to slide along or to leave.
    ///
    /// ```
    /// use dotdash::geom::{Circle, Rect, vec2};
    ///
    /// let ball = Circle::new(vec2(0.0, 5.0), 2.0);
    /// let hit = ball.sweep(vec2(100.0, 0.0), Rect::new(52.0, 0.0, 1.0, 10.0)).unwrap();
    /// assert_eq!((hit.t, hit.point), (0.5, vec2(52.0, 5.0)));
    /// ```
    pub fn sweep(self, motion: Vec2, shape: impl Into<Shape>) -> Option<Hit> {
        let shape = shape.into();
        let now = contact(shape, self);
        if now.distance == 0.0 {
            let blocked = now.depth > 0.0 || now.direction.dot(motion) < 0.0;
            return blocked.then_some(Hit { t: 0.0, point: now.source, normal: now.direction });
        }
        cast_from_outside(Ray::new(self.center, motion), self.radius, &Outline::Small(shape.hull()))
            .filter(|hit| hit.t <= 1.0)
    }
}

impl Rect {
    /// Where this box, moved by `motion`, first runs into `other`. A box that starts in overlap
    /// hits at t = 0. One that only touches is free to slide along or to leave.
    ///
    /// ```
    /// use dotdash::geom::{Rect, vec2};
    ///
    /// let (bullet, wall) = (Rect::new(0.0, 0.0, 2.0, 2.0), Rect::new(27.0, -5.0, 1.0, 10.0));
    /// assert!(!bullet.offset(vec2(100.0, 0.0)).intersects(wall)); // one step would tunnel
    /// assert_eq!(bullet.sweep(vec2(100.0, 0.0), wall).unwrap().t, 0.25);
    /// ```
    #[doc(alias = "swept AABB")]
    pub fn sweep(self, motion: Vec2, other: Self) -> Option<Hit> {
        let hit = |t: f32, normal| {
            let moved = self.offset(motion * t);
            let point = moved.min.max(other.min).midpoint(moved.max.min(other.max));
            Hit { t, point, normal }
        };
        if let Some(push) = self.separation(other) {
            return Some(hit(0.0, push.normalize_or(Vec2::NEG_Y)));
        }
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec2::ZERO);
        for axis in 0..2 {
            let (near, far) = (other.min[axis] - self.max[axis], other.max[axis] - self.min[axis]);
            if motion[axis] == 0.0 {
                if near >= 0.0 || far <= 0.0 {
                    return None;
                }
                continue;
            }
            let (a, b) = (near / motion[axis], far / motion[axis]);
            if a.min(b) >= enter {
                (enter, normal) = (a.min(b), Vec2::AXES[axis] * -motion[axis].signum());
            }
            leave = leave.min(a.max(b));
        }
        (enter < leave && (0.0..=1.0).contains(&enter)).then(|| hit(enter + 0.0, normal))
    }
}

/// The nearest of `shapes` along `ray`, with its index.
pub fn first_hit<'a, S: Into<AnyShape<'a>>>(
    ray: Ray,
    shapes: impl IntoIterator<Item = S>,
) -> Option<(usize, Hit)> {
    let hits = shapes.into_iter().enumerate().filter_map(|(i, shape)| Some((i, ray.cast(shape)?)));
    hits.min_by(|a, b| a.1.t.total_cmp(&b.1.t))
}

/// Whether `sight` gets to its end without touching any of `obstacles`.
///
/// ```
/// use dotdash::geom::{Circle, Segment, line_of_sight, vec2};
///
/// let pillar = [Circle::new(vec2(5.0, 0.0), 1.0)];
/// assert!(!line_of_sight(Segment::new(vec2(0.0, 0.0), vec2(10.0, 0.0)), pillar));
/// assert!(line_of_sight(Segment::new(vec2(0.0, 0.0), vec2(10.0, 5.0)), pillar));
/// ```
pub fn line_of_sight<'a, S: Into<AnyShape<'a>>>(
    sight: Segment,
    obstacles: impl IntoIterator<Item = S>,
) -> bool {
    let ray = Ray::new(sight.start, sight.delta());
    obstacles.into_iter().all(|shape| ray.cast(shape).is_none_or(|hit| hit.t > 1.0))
}

/// Casts a disc as a ray against the Minkowski sum: sides move out by `radius`, and corners round.
pub(super) fn cast_from_outside(ray: Ray, radius: f32, outline: &Outline) -> Option<Hit> {
    let reach = outline.radius() + radius;
    let sides = sides(outline.points()).filter_map(|side| {
        let normal = side.normal() * -side.normal().dot(ray.direction).signum();
        let offset = side.start + normal * reach - ray.origin;
        let sine = cross(ray.direction, side.delta());
        let (t, along) = (cross(offset, side.delta()) / sine, cross(offset, ray.direction) / sine);
        // A parallel side divides by zero, and fails these tests.
        (t >= 0.0 && (0.0..=1.0).contains(&along)).then(|| Hit { t, point: ray.at(t), normal })
    });
    let corners = outline.points().iter();
    let corners = corners.filter_map(|&at| Quadratic::ray(ray, Circle::new(at, reach)).hit());
    let hit = sides.chain(corners).min_by(|a, b| a.t.total_cmp(&b.t))?;
    Some(Hit { point: hit.point - hit.normal * radius, ..hit })
}

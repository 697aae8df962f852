//! Continuous collision detection: the time of impact of any two shapes.

use std::cell::LazyCell;

use super::cast::cast_from_outside;
use super::outline::Outline;
use super::points::{project, separating_axes, sides};
use super::{AnyShape, Hit, Ray, SLOP, Vec2, contact};

/// Where `moving`, moved by `motion` without turning, first runs into `fixed`.
///
/// Shapes that start in overlap hit at t = 0. Those that only touch are free to slide along or to
/// leave. If both move, give the difference of their motions.
///
/// ```
/// use dotdash::geom::{Polygon, Rect, sweep, vec2};
///
/// let dart = Polygon::new([(0., -1.), (4., 0.), (0., 1.)])?;
/// let hit = sweep(&dart, vec2(100.0, 0.0), Rect::new(29.0, -5.0, 1.0, 10.0)).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (0.25, vec2(29.0, 0.0), vec2(-1.0, 0.0)));
/// # Ok::<(), dotdash::geom::PolygonError>(())
/// ```
#[doc(alias("CCD", "time of impact", "shape cast", "tunnelling"))]
pub fn sweep<'a, 'b>(
    moving: impl Into<AnyShape<'a>>,
    motion: Vec2,
    fixed: impl Into<AnyShape<'b>>,
) -> Option<Hit> {
    let (moving, fixed) = (moving.into(), fixed.into());
    let (from, around) = (moving.bounds(), fixed.bounds());
    if !from.union(from.offset(motion)).grow(2.0 * SLOP).touches(around) {
        return None;
    }
    let (mover, obstacle) = (moving.outline(), fixed.outline());
    let initial = LazyCell::new(|| contact(fixed, moving));
    let immediate_hit = || Hit { t: 0.0, point: initial.source, normal: initial.direction };
    if from.touches(around) && initial.depth > SLOP {
        return Some(immediate_hit());
    }
    // Early out: most other misses are separated by the axis across the motion.
    let (aside, radii) = (motion.perp().normalize_or_zero(), mover.radius() + obstacle.radius());
    let (own, other) = (project(mover.hull(), aside), project(obstacle.hull(), aside));
    if (own[0] - other[1]).max(other[0] - own[1]) > radii + SLOP {
        return None;
    }
    if radii == 0.0 {
        if mover.is_convex() && obstacle.is_convex() {
            return sweep_convex(mover.hull(), motion, obstacle.hull());
        }
        let (parts, others) = (convex_parts(&mover), convex_parts(&obstacle));
        let hits = parts
            .iter()
            .flat_map(|part| others.iter().filter_map(|other| sweep_convex(part, motion, other)));
        return hits.min_by(|a, b| a.t.total_cmp(&b.t));
    }

    // A disc is cast as a ray, which has to start clear of what it touches.
    let touches = initial.distance < SLOP;
    if touches && initial.direction.dot(motion) < -SLOP {
        return Some(immediate_hit());
    }
    let clear = if touches { initial.direction * 2.0 * SLOP } else { Vec2::ZERO };
    let hit = if mover.radius() > 0.0 {
        cast_from_outside(Ray::new(mover.points()[0] + clear, motion), mover.radius(), &obstacle)?
    } else {
        let ray = Ray::new(obstacle.points()[0] - clear, -motion);
        let hit = cast_from_outside(ray, obstacle.radius(), &mover)?;
        Hit { t: hit.t, point: hit.point + motion * hit.t, normal: -hit.normal }
    };
    (hit.t <= 1.0).then_some(hit)
}

/// A concave shape is split into its sides, since from outside one of those is hit first.
fn convex_parts(outline: &Outline) -> Vec<Vec<Vec2>> {
    if outline.is_convex() {
        vec![outline.hull().to_vec()]
    } else {
        sides(outline.points()).map(|side| vec![side.start, side.end]).collect()
    }
}

/// The swept separating axis test. Convex shapes overlap while their projections do on every axis,
/// so the impact is at the latest time of entry.
fn sweep_convex(moving: &[Vec2], motion: Vec2, fixed: &[Vec2]) -> Option<Hit> {
    let (mut first, mut last, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec2::ZERO);
    for axis in separating_axes(moving, fixed) {
        let (own, other, speed) = (project(moving, axis), project(fixed, axis), motion.dot(axis));
        let (near, far) = (other[0] - own[1], other[1] - own[0]);
        let (near, far, speed, out) =
            if speed < 0.0 { (-far, -near, -speed, axis) } else { (near, far, speed.abs(), -axis) };
        // It is sliding along this axis's edge, or leaving it.
        if far < SLOP || near > speed || (speed < SLOP && near > -SLOP) {
            return None;
        }
        if near / speed > first {
            (first, normal) = (near / speed, out);
        }
        last = last.min(far / speed);
    }
    (first <= last && normal != Vec2::ZERO).then(|| {
        let t = first.max(0.0);
        Hit { t, point: contact_point(moving, motion * t, fixed, normal), normal }
    })
}

/// The middle of the contact between two convex shapes, which touch across `normal` once `moving`
/// has moved `by`.
fn contact_point(moving: &[Vec2], by: Vec2, fixed: &[Vec2], normal: Vec2) -> Vec2 {
    let along = normal.perp();
    // How far a shape reaches in a direction, and the extent of its corner or side there.
    let face = |points: &[Vec2], way: Vec2| {
        let reach = project(points, way)[1];
        let foremost = points.iter().filter(|point| point.dot(way) >= reach - SLOP);
        let widen = |[least, most]: [f32; 2], at: f32| [least.min(at), most.max(at)];
        (reach, foremost.map(|point| point.dot(along)).fold([f32::MAX, f32::MIN], widen))
    };
    let ((height, theirs), (_, own)) = (face(fixed, normal), face(moving, -normal));
    let own = own.map(|end| end + by.dot(along));
    normal * height + along * own[0].max(theirs[0]).midpoint(own[1].min(theirs[1]))
}

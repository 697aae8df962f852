//! Continuous collision detection: the time of impact of any two shapes.

use std::cell::LazyCell;
use std::hint::select_unpredictable as select;

use glam::Vec4;

use super::cast::cast_from_outside;
use super::faces::{Faces, Greatest};
use super::outline::Outline;
use super::points::{max, min, project, separating_axes, sides};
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
    let (mut spare, mut other_spare) = (None, None);
    let faces = [mover.faces(&mut spare), obstacle.faces(&mut other_spare)];
    if faces.iter().all(|faces| !faces.is_empty()) {
        let (t, normal) = sweep_faces(mover.points(), motion, obstacle.points(), faces)?;
        let hit = |normal| Hit {
            t,
            point: contact_point(mover.points(), motion * t, obstacle.points(), normal),
            normal,
        };
        return Some(normal.map_or_else(immediate_hit, hit));
    }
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

/// The swept separating axis test for shapes with an area: they overlap while each is behind every face
/// of the other. Gives the time of impact and the normal, which is `None` if they start in overlap.
#[inline]
fn sweep_faces(
    moving: &[Vec2],
    motion: Vec2,
    fixed: &[Vec2],
    [own, others]: [&[Faces]; 2],
) -> Option<(f32, Option<Vec2>)> {
    let (mut entry, mut exit, mut widest) = (Greatest::NONE, Vec4::INFINITY, Vec4::NEG_INFINITY);
    for (faces, points, closing) in [(others, moving, -motion), (own, fixed, motion)] {
        for faces in faces {
            let (gaps, speeds) = (faces.gaps(points), faces.along(closing));
            // They slide along a face or leave it, or do not get there.
            let is_clear = speeds.cmplt(Vec4::splat(SLOP)) & gaps.cmpgt(Vec4::splat(-SLOP));
            if (is_clear | (gaps.cmpgt(speeds) & speeds.cmpgt(Vec4::ZERO))).any() {
                return None;
            }
            let times = gaps / speeds;
            entry = entry.with(Vec4::select(speeds.cmpgt(Vec4::ZERO), times, Vec4::NEG_INFINITY));
            exit = exit.min(Vec4::select(speeds.cmplt(Vec4::ZERO), times, Vec4::INFINITY));
            widest = widest.max(gaps);
        }
    }
    if widest.max_element() <= -SLOP {
        return Some((0.0, None));
    }
    let (first, side) = entry.get();
    let normal = match (side / 4).checked_sub(others.len()) {
        None => others[side / 4].normal(side % 4),
        Some(index) => -own.get(index)?.normal(side % 4),
    };
    (first <= exit.min_element() && first.is_finite()).then_some((first.max(0.0), Some(normal)))
}

/// A concave shape is split into its sides, since from outside one of those is hit first.
fn convex_parts(outline: &Outline) -> Vec<Vec<Vec2>> {
    if outline.is_convex() {
        vec![outline.hull().to_vec()]
    } else {
        sides(outline.points()).map(|side| vec![side.start, side.end]).collect()
    }
}

/// The same test for outlines that may have no area. Convex shapes overlap while their projections do on every axis,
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
        let widen = |[least, most]: [f32; 2], point: &Vec2| {
            let (at, is_foremost) = (point.dot(along), point.dot(way) >= reach - SLOP);
            select(is_foremost, [min(least, at), max(most, at)], [least, most])
        };
        (reach, points.iter().fold([f32::MAX, f32::MIN], widen))
    };
    let ((height, theirs), (_, own)) = (face(fixed, normal), face(moving, -normal));
    let own = own.map(|end| end + by.dot(along));
    normal * height + along * own[0].max(theirs[0]).midpoint(own[1].min(theirs[1]))
}

//! Routines on a closed loop of points, which every shape shares.

use super::{Rect, Segment, Vec2, cross};

/// The sides of a closed outline. A segment has one, and a point has one of no length.
#[inline]
pub(crate) fn sides(points: &[Vec2]) -> impl Iterator<Item = Segment> + Clone {
    let count = if points.len() == 2 { 1 } else { points.len() };
    let next = |index| points.get(index + 1).unwrap_or(&points[0]);
    (0..count).map(move |index| Segment::new(points[index], *next(index)))
}

/// The axes for the separating axis test (SAT): each side's normal, and x and y as well, because
/// degenerate shapes have too few sides.
pub(super) fn separating_axes<'a>(a: &'a [Vec2], b: &'a [Vec2]) -> impl Iterator<Item = Vec2> + 'a {
    let normals = sides(a).chain(sides(b)).map(Segment::normal);
    Vec2::AXES.into_iter().chain(normals.filter(|&normal| normal != Vec2::ZERO))
}

/// The interval that the points cover when projected on to `axis`.
pub(crate) fn project(points: &[Vec2], axis: Vec2) -> [f32; 2] {
    let along = points.iter().map(|point| point.dot(axis));
    along.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], at| [min(low, at), max(high, at)])
}

/// The bounding box (AABB).
pub(super) fn bounds(points: &[Vec2]) -> Rect {
    let nothing = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    points.iter().fold(nothing, |all, &at| Rect { min: all.min.min(at), max: all.max.max(at) })
}

/// Positive if the points run clockwise on the screen.
pub(super) fn signed_area(points: &[Vec2]) -> f32 {
    (sides(points).map(|side| orientation(points[0], side.start, side.end)).sum::<f64>() / 2.0)
        as f32
}

/// Point in polygon, by the even-odd rule. A point on a side may count either way.
pub(super) fn encloses(points: &[Vec2], point: Vec2) -> bool {
    let passes_on_the_right = |side: &Segment| {
        (side.start.y <= point.y) != (side.end.y <= point.y)
            && cross(side.delta(), point - side.start) * side.delta().y > 0.0
    };
    points.len() > 2 && sides(points).filter(passes_on_the_right).count() % 2 == 1
}

/// Twice the signed area of a triangle, in double precision so that its sign can be trusted.
pub(super) fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| point.to_array().map(f64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether two sides have a point in common.
pub(super) fn segments_touch(a: Segment, b: Segment) -> bool {
    let straddles = |line: Segment, ends: Segment| {
        orientation(line.start, line.end, ends.start) * orientation(line.start, line.end, ends.end)
            <= 0.0
    };
    a.bounds().touches(b.bounds()) && straddles(a, b) && straddles(b, a)
}

/// One instruction, where `f32::min` also has to handle NaN.
#[inline]
pub(super) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

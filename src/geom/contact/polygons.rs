//! Contacts for any number of sides: the method of `simd.rs`, in plain loops.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::{Contact, Feature, concave, convex};
use crate::geom::outline::Outline;
use crate::geom::points::{project, segments_touch, separating_axes, sides};
use crate::geom::{SLOP, Vec2};

/// A point of an outline.
#[derive(Clone, Copy)]
struct ClosestPoint {
    at: Vec2,
    feature: Feature,
}

pub(super) fn between(a: &Outline, b: &Outline) -> Contact {
    let (radii, is_convex) = (a.radius() + b.radius(), a.is_convex() && b.is_convex());
    if is_convex && let Some(contact) = convex::between(a, b) {
        return contact;
    }
    // Lazy, because most pairs are clearly apart.
    let least = LazyCell::new(|| min_translation(a.hull(), b.hull()));
    let separation = || least.1 * (least.0 + radii);
    let push = match is_convex {
        _ if are_clearly_apart(a.hull(), b.hull(), radii) => None,
        true => (least.0 > 0.0).then(separation),
        false => (least.0 + radii > 0.0 && concave::overlap(a, b, Vec2::ZERO))
            .then(|| concave::separation(a, b, separation())),
    };

    // Pushed apart, they touch where the overlap was deepest.
    let shift = push.unwrap_or_default();
    let pushed: Cow<_> = match push {
        Some(push) => b.points().iter().map(|&point| point + push).collect(),
        None => b.points().into(),
    };
    let (source, target) = nearest(a.points(), &pushed);
    let (across, gap) = (target.at - source.at).normalize_and_length();
    let normal = match (gap > SLOP, is_convex) {
        (true, _) => across,
        (false, true) => least.1,
        (false, false) => outward_normal(a, source)
            .or(outward_normal(b, target).map(|way| -way))
            .unwrap_or(least.1),
    };
    // Slivers can cross with no vertex near a side, and be too thin to count as overlapping.
    let cross =
        || sides(a.points()).any(|side| sides(&pushed).any(|other| segments_touch(side, other)));
    let (gap, direction) = match push {
        Some(push) => (-push.length(), push.normalize_or(least.1)),
        None if is_convex => (gap - radii, normal),
        None if cross() => (0.0, normal),
        None => ((gap - radii).max(0.0), normal),
    };
    let feature = |outline: &Outline, closest: ClosestPoint| {
        if outline.radius() > 0.0 { Feature::Rim } else { closest.feature }
    };
    Contact {
        source: source.at + normal * a.radius(),
        target: target.at - normal * b.radius() - shift,
        distance: gap.max(0.0),
        depth: (-gap).max(0.0),
        direction,
        source_feature: feature(a, source),
        target_feature: feature(b, target),
    }
}

/// Whether the axis through their middles separates them by more than `margin`.
fn are_clearly_apart(a: &[Vec2], b: &[Vec2], margin: f32) -> bool {
    let middle = |points: &[Vec2]| points.iter().sum::<Vec2>() / points.len() as f32;
    let axis = (middle(b) - middle(a)).normalize_or_zero();
    project(b, axis)[0] - project(a, axis)[1] > margin + SLOP
}

/// The minimum translation of `b` that separates two convex outlines, as a depth and a direction.
/// The depth is negative if they are already apart.
fn min_translation(a: &[Vec2], b: &[Vec2]) -> (f32, Vec2) {
    let both_ways = separating_axes(a, b).flat_map(|axis| {
        let (a, b) = (project(a, axis), project(b, axis));
        [(a[1] - b[0], axis), (b[1] - a[0], -axis)]
    });
    both_ways.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((0.0, Vec2::X))
}

/// The closest points of outlines that do not cross: a vertex of one, and a point on a side of the other.
fn nearest(a: &[Vec2], b: &[Vec2]) -> (ClosestPoint, ClosestPoint) {
    let (from_a, from_b) = (nearest_vertex(a, b), nearest_vertex(b, a));
    if from_a.0 <= from_b.0 { (from_a.1, from_a.2) } else { (from_b.2, from_b.1) }
}

fn nearest_vertex(from: &[Vec2], to: &[Vec2]) -> (f32, ClosestPoint, ClosestPoint) {
    let (mut least, mut best) = (f32::INFINITY, (0, 0, to[0]));
    for (index, side) in sides(to).enumerate() {
        // No vertex is nearer to a side than to the line through it.
        let (across, length_squared) = (side.delta().perp(), side.delta().length_squared());
        for (vertex, &at) in from.iter().enumerate() {
            if (at - side.start).dot(across).powi(2) > least * length_squared {
                continue;
            }
            let foot = side.closest_point(at);
            if foot.distance_squared(at) < least {
                (least, best) = (foot.distance_squared(at), (vertex, index, foot));
            }
        }
    }
    let (vertex, side, foot) = best;
    let corner =
        [side, (side + 1) % to.len()].into_iter().find(|&end| to[end].distance(foot) < 1e-5);
    let feature = corner.map_or(Feature::Side(side), Feature::Vertex);
    (
        least,
        ClosestPoint { at: from[vertex], feature: Feature::Vertex(vertex) },
        ClosestPoint { at: foot, feature },
    )
}

/// The outward normal at a point of an outline, unless the outline has no area.
fn outward_normal(outline: &Outline, closest: ClosestPoint) -> Option<Vec2> {
    let (points, area) = (outline.points(), outline.signed_area());
    let there = sides(points).filter(|side| side.contains(closest.at));
    let normal = there.map(|side| side.normal()).sum::<Vec2>() * area.signum();
    normal.try_normalize().filter(|_| area != 0.0)
}

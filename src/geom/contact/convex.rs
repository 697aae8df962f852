//! A fast path for convex polygons. The contact nearly always lies between the face of greatest
//! separation and the deepest vertex behind it.

use std::hint::select_unpredictable as select;

use super::{Contact, Feature};
use crate::geom::faces::Greatest;
use crate::geom::outline::Outline;
use crate::geom::{SLOP, Vec2};

/// A side of one polygon, and how far the other lies beyond it.
struct Face {
    gap: f32,
    side: usize,
    normal: Vec2,
}

/// `None` where they barely touch, are collapsed, or meet in some other way.
pub(super) fn between(a: &Outline, b: &Outline) -> Option<Contact> {
    let (on_a, on_b) = (best_face(a, b.points())?, best_face(b, a.points())?);
    let (a, b) = (a.points(), b.points());
    match on_a.gap >= on_b.gap {
        true => contact_on(a, b, on_a),
        false => contact_on(b, a, on_b).map(Contact::flip),
    }
}

fn best_face(own: &Outline, other: &[Vec2]) -> Option<Face> {
    let mut spare = None;
    let faces = own.faces(&mut spare);
    let (gap, side) = faces.iter().fold(Greatest::NONE, |best, it| best.with(it.gaps(other))).get();
    let normal = faces.get(side / 4)?.normal(side % 4);
    (gap.is_finite() && gap.abs() > SLOP).then_some(Face { gap, side, normal })
}

fn contact_on(own: &[Vec2], other: &[Vec2], Face { gap, side, normal }: Face) -> Option<Contact> {
    let heights = other.iter().map(|point| point.dot(normal)).enumerate();
    let (vertex, _) = heights.reduce(|least, it| select(it.1 < least.1, it, least))?;
    let (start, end, target) = (own[side], own[next_index(own, side)], other[vertex]);
    let along = (target - start).dot(end - start) / start.distance_squared(end);
    let (source, source_feature, gap, direction) = if along > 0.0 && along < 1.0 {
        (start.lerp(end, along), Feature::Side(side), gap, normal)
    } else {
        // Two corners are the closest points if neither polygon reaches past its own corner.
        let corner = if along <= 0.0 { side } else { next_index(own, side) };
        let (direction, distance) = (target - own[corner]).normalize_and_length();
        let are_nearest = gap > 0.0
            && own.iter().all(|&point| (point - own[corner]).dot(direction) <= 0.0)
            && other.iter().all(|&point| (point - target).dot(direction) >= 0.0);
        are_nearest.then_some((own[corner], Feature::Vertex(corner), distance, direction))?
    };
    let (distance, depth, target_feature) =
        (gap.max(0.0), (-gap).max(0.0), Feature::Vertex(vertex));
    Some(Contact { source, target, distance, depth, direction, source_feature, target_feature })
}

fn next_index(points: &[Vec2], index: usize) -> usize {
    if index + 1 == points.len() { 0 } else { index + 1 }
}

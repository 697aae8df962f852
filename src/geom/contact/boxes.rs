//! A fast path for two AABBs, whose only separating axes are x and y.

use std::hint::select_unpredictable as select;

use glam::BVec2;

use super::Feature::{Side, Vertex};
use super::{Contact, Feature};
use crate::geom::{Rect, SLOP, Vec2};

/// By row and column: at the box's least coordinate, between, or at its greatest.
const FEATURES: [[Feature; 3]; 3] =
    [[Vertex(0), Side(0), Vertex(1)], [Side(3), Side(0), Side(1)], [Vertex(3), Side(2), Vertex(2)]];

#[inline]
pub(super) fn between(a: Rect, b: Rect) -> Contact {
    let pick = |mask: BVec2, yes: Vec2, no: Vec2| {
        Vec2::new(select(mask.x, yes.x, no.x), select(mask.y, yes.y, no.y))
    };
    let is_forward = (a.max - b.min).cmple(b.max - a.min);
    let overlaps = (a.max - b.min).min(b.max - a.min);
    let is_least = BVec2::new(overlaps.x <= overlaps.y, overlaps.x > overlaps.y);
    // Along an axis that parts them the points lie on the facing sides, and else where both boxes are.
    let (parts, shared) = (is_least | overlaps.cmplt(Vec2::ZERO), a.min.max(b.min));
    let source = pick(parts, pick(is_forward, a.max, a.min), shared);
    let target = pick(parts, pick(is_forward, b.min, b.max), shared);
    let distance = overlaps.min(Vec2::ZERO).length();
    let axis = pick(is_least, pick(is_forward, Vec2::ONE, Vec2::NEG_ONE), Vec2::ZERO);
    let feature = |rect: Rect, at: Vec2| {
        let place = |axis| {
            usize::from(at[axis] > rect.min[axis]) << usize::from(at[axis] >= rect.max[axis])
        };
        FEATURES[place(1)][place(0)]
    };
    Contact {
        source,
        target,
        distance,
        depth: overlaps.min_element().max(0.0),
        direction: select(distance > SLOP, (target - source) / distance, axis),
        source_feature: feature(a, source),
        target_feature: feature(b, target),
    }
}

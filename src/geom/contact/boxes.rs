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
    // Along an axis that parts them the points lie on the facing sides. Along the other they lie at an end
    // of what the boxes share: at the first vertex that can be, of `a` before `b`, as in `simd.rs`.
    let parts = is_least | overlaps.cmplt(Vec2::ZERO);
    let (has_low, has_high) = (a.min.cmpge(b.min), a.max.cmple(b.max));
    let is_high = BVec2::new(select(is_forward.y, has_high.x, !has_low.x), !has_low.y & has_high.y);
    let shared = pick(is_high, a.max.min(b.max), a.min.max(b.min));
    let source = pick(parts, pick(is_forward, a.max, a.min), shared);
    let target = pick(parts, pick(is_forward, b.min, b.max), shared);
    let distance = overlaps.min(Vec2::ZERO).length();
    let signs = pick(is_forward, Vec2::ONE, Vec2::NEG_ONE);
    let axis = select(is_least.x, Vec2::new(signs.x, 0.0), Vec2::X.perp() * signs.y);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Shape, contact::simd};

    proptest::proptest! {
        #![proptest_config(crate::fuzz::seeded(2000))]

        #[test]
        fn it_gives_the_answer_of_the_general_routine(numbers: [[u8; 4]; 2]) {
            let [a, b] = numbers.map(|[x, y, width, height]| {
                Rect::new((x % 16).into(), (y % 16).into(), (1 << (width % 4)) as f32, (1 << (height % 4)) as f32)
            });
            let (fast, general) = (between(a, b), simd::between(&Shape::from(a).hull(), &Shape::from(b).hull()));
            assert_eq!((fast.distance, fast.depth), (general.distance, general.depth));
            // Where two ways out are equally short, either will do.
            if fast.direction == general.direction && fast.distance > 0.0 {
                assert_eq!(fast, general);
            }
            assert_eq!(between(a, b.offset(fast.direction * fast.depth)).depth, 0.0);
        }
    }
}

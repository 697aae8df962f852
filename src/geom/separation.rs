//! Minimum-overlap separation of two AABBs. [`Rect::separation`], the playground and the game's
//! resolver in `physics/mover.rs` all take this one step.

use super::{Rect, Vec2, vec2};

/// The two pushes that take `body` out of `solid`, one along each axis, the shorter first. That one
/// is the minimum translation vector. A tie goes to the vertical push, so a corner is landed on.
///
/// Each push is toward the side of `solid` that `from` is on. A moving box passes its previous
/// position there, so that it is never pushed out through the far side.
#[inline]
pub fn minimum_overlap(body: Rect, solid: Rect, from: Rect) -> [Vec2; 2] {
    let is_before = (from.max - solid.min).cmple(solid.max - from.min);
    let push = Vec2::select(is_before, solid.min - body.max, solid.max - body.min);
    let (horizontal, vertical) = (vec2(push.x, 0.0), vec2(0.0, push.y));
    if push.x.abs() < push.y.abs() { [horizontal, vertical] } else { [vertical, horizontal] }
}

impl Rect {
    /// The shortest move that takes this box out of `other`: along the axis of minimum overlap. A
    /// tie goes to the vertical move.
    #[doc(alias("minimum overlap", "MTV", "penetration"))]
    #[inline]
    pub fn separation(self, other: Self) -> Option<Vec2> {
        self.intersects(other).then(|| minimum_overlap(self, other, self)[0])
    }
}

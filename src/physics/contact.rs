//! The resolver's record of what it did, and why.

use super::solid::Solid;
use crate::geom::{Rect, Vec2};

/// One overlap, and the push that resolved it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the debug overlay"))]
pub struct Contact {
    /// Where the box tried to go.
    pub attempted: Rect,
    pub solid: Solid,
    pub push: Vec2,
    /// The way out along the other axis, which was not taken. Zero if there was no choice.
    pub rejected: Vec2,
    pub rule: Rule,
}

/// What chose a contact's push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    MinimumOverlap,
    /// The shorter push leads through a face that the box did not come in by.
    EntryFace,
    /// The shorter push leads into the next solid.
    Seam,
    OneWay,
    Slope,
    CornerCorrection,
    MovingPlatform,
    /// Without the guards: the shorter push was taken, though it leads into the next solid.
    Snagged,
    /// Without the guards: the shorter push was taken, though it leads out of the far side.
    Tunnelled,
}

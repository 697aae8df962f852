use super::colliders::Colliders;
use crate::geom::{Segment, Vec2};
use crate::util::units::DT;

const LIFETIME_TICKS: u32 = 180;

/// Something that an object has fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    pub at: Vec2,
    pub velocity: Vec2,
    ticks_left: u32,
}

impl Projectile {
    pub(super) fn new(at: Vec2, velocity: Vec2) -> Self {
        Self { at, velocity, ticks_left: LIFETIME_TICKS }
    }

    /// Moves for one tick, and returns the path, or `None` on expiring or hitting something.
    pub(super) fn advance(&mut self, colliders: &Colliders) -> Option<Segment> {
        let path = Segment::new(self.at, self.at + self.velocity * DT);
        (self.at, self.ticks_left) = (path.end, self.ticks_left.checked_sub(1)?);
        colliders.can_see(path.start, path.end).then_some(path)
    }
}

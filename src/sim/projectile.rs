use super::colliders::Colliders;
use crate::geom::{Segment, Vec2};
use crate::util::units::DT;

const LIFE: u32 = 180;

/// Something that an object has fired.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    pub at: Vec2,
    pub velocity: Vec2,
    life: u32,
}

impl Projectile {
    pub(super) fn new(at: Vec2, velocity: Vec2) -> Self {
        Self { at, velocity, life: LIFE }
    }

    /// Its way through this tick, unless it is spent.
    pub(super) fn advance(&mut self, colliders: &Colliders) -> Option<Segment> {
        let way = Segment::new(self.at, self.at + self.velocity * DT);
        (self.at, self.life) = (way.end, self.life.checked_sub(1)?);
        colliders.can_see(way.start, way.end).then_some(way)
    }
}

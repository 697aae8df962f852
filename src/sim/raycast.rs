//! Laser beams and lines of sight.

use super::colliders::{Colliders, tile_solid};
use crate::geom::{Hit, Quadratic, Ray, Rect, Segment, Shape, Vec2};
use crate::level::{TILE, Tile};
use crate::object::Beam;

impl Colliders<'_> {
    /// Traces a beam for up to `range` dots, with mirrors as they were `ago` ticks ago (0 to 1).
    pub fn beam(&self, mut ray: Ray, mut range: f32, ago: f32) -> Beam {
        let mut beam = Beam::default();
        loop {
            let (length, mirror) = self.cast_ray(ray, range, ago);
            let room = beam.push(Segment::new(ray.origin, ray.at(length)));
            let Some(Hit { point, normal, .. }) = mirror.filter(|_| room) else { return beam };
            range -= length;
            // Starting just off the rim keeps the beam from hitting the same point again.
            ray = Ray::new(point + normal * 0.02, ray.direction.reflect(normal));
        }
    }

    /// Whether a mirror whose route comes near `beam` has moved in the last tick.
    pub fn mirror_moved_near(&self, beam: &Beam) -> bool {
        beam.segments().iter().any(|segment| {
            let mut moved = false;
            self.statics.mirrors.query(segment.bounds().grow(0.01), |id| {
                let snapshot = self.snapshot(id);
                moved = moved || snapshot.earlier(1.0).rect != snapshot.rect;
            });
            moved
        })
    }

    /// Whether no solid and no mirror lies between two points.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.sight_distance(Ray::new(from, direction), distance) >= distance
    }

    /// The distance along a ray of unit direction to the first solid or mirror, at most `range`.
    pub fn sight_distance(&self, ray: Ray, range: f32) -> f32 {
        self.cast_ray(ray, range, 0.0).0
    }

    /// Like `sight_distance`, with the hit if the ray ends on a mirror.
    fn cast_ray(&self, ray: Ray, range: f32, ago: f32) -> (f32, Option<Hit>) {
        let mut length = self.cast_through_tiles(ray, range);
        let area = Rect::from_corners(ray.origin, ray.at(length)).grow(0.01);
        self.solid_objects(area, |solid| {
            length = ray.cast(solid.rect).map_or(length, |hit| length.min(hit.t));
        });
        if let Some(bodies) = self.bodies {
            bodies.query(area, |_, body| {
                let hit =
                    body.is_ball.then(|| Quadratic::ray(ray, body.circle()).entry()).flatten();
                length = hit.map_or(length, |t| length.min(t));
            });
        }
        let mut mirror = None;
        self.statics.mirrors.query(area, |id| {
            let snapshot = self.snapshot(id);
            if !snapshot.is_gone()
                && let Shape::Circle(rim) = snapshot.earlier(ago).shape()
                && let Some(hit) = Quadratic::ray(ray, rim).hit().filter(|hit| hit.t < length)
            {
                (length, mirror) = (hit.t, Some(hit));
            }
        });
        (length, mirror)
    }

    /// The distance to the first solid tile, by DDA: each step crosses the nearer tile border.
    fn cast_through_tiles(&self, ray: Ray, range: f32) -> f32 {
        let [mut across, mut down] = [0, 1].map(|axis| DdaAxis::along(ray, axis));
        let (map, mut travelled) = (&self.statics.level.map, 0.0);
        while travelled < range {
            let tile = map.tile(across.cell, down.cell);
            if tile == Tile::Solid {
                return travelled;
            } else if matches!(tile, Tile::SlopeUp | Tile::SlopeDown)
                && let Some(slope) = tile_solid(across.cell, down.cell, tile)
                && let Some(hit) = ray.cast(slope.shape())
            {
                return hit.t.min(range);
            }
            travelled = if down.border < across.border { down.cross() } else { across.cross() };
        }
        range
    }
}

/// The state of a DDA on one axis: the columns, or the rows.
struct DdaAxis {
    cell: i32,
    step: i32,
    /// Distances along the ray: to the next border, and between borders.
    border: f32,
    stride: f32,
}

impl DdaAxis {
    #[inline]
    fn along(ray: Ray, axis: usize) -> Self {
        let (from, delta) = (ray.origin[axis], ray.direction[axis]);
        let cell = Tile::index(from);
        let ahead = (cell + i32::from(delta > 0.0)) as f32 * TILE - from;
        let border = if delta == 0.0 { f32::INFINITY } else { ahead / delta };
        Self { cell, step: if delta > 0.0 { 1 } else { -1 }, border, stride: TILE / delta.abs() }
    }

    /// Crosses the next border, and returns its distance along the ray.
    #[inline]
    fn cross(&mut self) -> f32 {
        let border = self.border;
        (self.cell, self.border) = (self.cell + self.step, border + self.stride);
        border
    }
}

//! Laser beams and lines of sight.

use super::colliders::{Colliders, tile_solid};
use crate::geom::{Hit, Quadratic, Ray, Rect, Segment, Shape, Vec2};
use crate::level::{TILE, Tile};
use crate::object::Beam;

impl Colliders<'_> {
    /// Follows a beam for up to `range` dots, off mirrors as they were up to a tick `ago`.
    pub fn beam(&self, mut ray: Ray, mut range: f32, ago: f32) -> Beam {
        let mut beam = Beam::default();
        loop {
            let (length, mirror) = self.cast_ray(ray, range, ago);
            let room = beam.push(Segment::new(ray.origin, ray.at(length)));
            let Some(Hit { point, normal, .. }) = mirror.filter(|_| room) else { return beam };
            range -= length;
            // Starting just off the rim keeps the beam from meeting the same spot again.
            ray = Ray::new(point + normal * 0.02, ray.direction.reflect(normal));
        }
    }

    /// Whether the track of a mirror that has moved in the last tick comes near `beam`.
    pub fn mirror_moved_near(&self, beam: &Beam) -> bool {
        beam.segments().iter().any(|piece| {
            let mut stirred = false;
            self.statics.mirrors.query(piece.bounds().grow(0.01), |id| {
                let now = self.snapshot(id);
                stirred = stirred || now.earlier(1.0).rect != now.rect;
            });
            stirred
        })
    }

    /// Whether nothing solid, and no mirror, is in the way.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.sight_distance(Ray::new(from, direction), distance) >= distance
    }

    /// How far a ray of unit direction gets before something solid, or a mirror, is in the way.
    pub fn sight_distance(&self, ray: Ray, range: f32) -> f32 {
        self.cast_ray(ray, range, 0.0).0
    }

    /// How far light gets along a ray of unit direction, and the mirror that ends it, if one does.
    fn cast_ray(&self, ray: Ray, range: f32, ago: f32) -> (f32, Option<Hit>) {
        let mut length = self.cast_through_tiles(ray, range);
        let area = Rect::from_corners(ray.origin, ray.at(length)).grow(0.01);
        self.solid_objects(area, |solid| {
            if let Some(hit) = ray.cast(solid.rect) {
                length = length.min(hit.t);
            }
        });
        let mut mirror = None;
        self.statics.mirrors.query(area, |id| {
            let now = self.snapshot(id);
            if !now.is_gone()
                && let Shape::Circle(rim) = now.earlier(ago).shape()
                && let Some(hit) = Quadratic::ray(ray, rim).hit().filter(|hit| hit.t < length)
            {
                (length, mirror) = (hit.t, Some(hit));
            }
        });
        (length, mirror)
    }

    /// Walks from tile to tile along the ray, always over the nearer border.
    fn cast_through_tiles(&self, ray: Ray, range: f32) -> f32 {
        let [mut across, mut down] = [0, 1].map(|axis| DdaAxis::along(ray, axis));
        let (map, mut travelled) = (&self.statics.level.map, 0.0);
        while travelled < range {
            match map.tile(across.cell, down.cell) {
                Tile::Solid => return travelled,
                slope @ (Tile::SlopeUp | Tile::SlopeDown) => {
                    let solid = tile_solid(across.cell, down.cell, slope);
                    if let Some(hit) = solid.and_then(|solid| ray.cast(solid.shape())) {
                        return hit.t.min(range);
                    }
                }
                _ => {}
            }
            travelled = if down.border < across.border { down.cross() } else { across.cross() };
        }
        range
    }
}

/// A ray's way through the columns, or through the rows.
struct DdaAxis {
    cell: i32,
    step: i32,
    /// How far along the ray the next border is, and how far apart they are.
    border: f32,
    stride: f32,
}

impl DdaAxis {
    #[inline]
    fn along(ray: Ray, axis: usize) -> Self {
        let (from, way) = (ray.origin[axis], ray.direction[axis]);
        let cell = Tile::index(from);
        let ahead = (cell + i32::from(way > 0.0)) as f32 * TILE - from;
        let border = if way == 0.0 { f32::INFINITY } else { ahead / way };
        Self { cell, step: if way > 0.0 { 1 } else { -1 }, border, stride: TILE / way.abs() }
    }

    /// Goes over the next border, and says how far along the ray that is.
    #[inline]
    fn cross(&mut self) -> f32 {
        let border = self.border;
        (self.cell, self.border) = (self.cell + self.step, border + self.stride);
        border
    }
}

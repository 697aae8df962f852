//! Laser beams and lines of sight.

use super::space::{Space, tile_solid};
use crate::geom::{Hit, Quadratic, Ray, Rect, Segment, Shape, Vec2};
use crate::level::{TILE, Tile};
use crate::object::Beam;

impl Space<'_> {
    /// Follows a beam for up to `range` dots, off mirrors as they were up to a tick `ago`.
    pub fn beam(&self, mut ray: Ray, mut range: f32, ago: f32) -> Beam {
        let mut beam = Beam::default();
        loop {
            let (length, mirror) = self.shine(ray, range, ago);
            let room = beam.extend(Segment::new(ray.origin, ray.at(length)));
            let Some(Hit { point, normal, .. }) = mirror.filter(|_| room) else { return beam };
            range -= length;
            // Starting just off the rim keeps the beam from meeting the same spot again.
            ray = Ray::new(point + normal * 0.02, ray.direction.reflect(normal));
        }
    }

    /// Whether the track of a mirror that has moved in the last tick comes near `beam`.
    pub fn is_stirred(&self, beam: &Beam) -> bool {
        beam.pieces().iter().any(|piece| {
            let mut stirred = false;
            self.stage.mirrors.query(piece.bounds().grow(0.01), |id| {
                let now = self.moment(id);
                stirred = stirred || now.earlier(1.0).rect != now.rect;
            });
            stirred
        })
    }

    /// Whether nothing solid, and no mirror, is in the way.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.sight(Ray::new(from, direction), distance) >= distance
    }

    /// How far a ray of unit direction gets before something solid, or a mirror, is in the way.
    pub fn sight(&self, ray: Ray, range: f32) -> f32 {
        self.shine(ray, range, 0.0).0
    }

    /// How far light gets along a ray of unit direction, and the mirror that ends it, if one does.
    fn shine(&self, ray: Ray, range: f32, ago: f32) -> (f32, Option<Hit>) {
        let mut length = self.through_tiles(ray, range);
        let area = Rect::from_corners(ray.origin, ray.at(length)).grow(0.01);
        self.solid_objects(area, |solid| {
            if let Some(hit) = ray.cast(solid.rect) {
                length = length.min(hit.t);
            }
        });
        let mut mirror = None;
        self.stage.mirrors.query(area, |id| {
            let now = self.moment(id);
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
    fn through_tiles(&self, ray: Ray, range: f32) -> f32 {
        let [mut across, mut down] = [0, 1].map(|axis| Crossings::along(ray, axis));
        let (map, mut travelled) = (&self.stage.level.map, 0.0);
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
struct Crossings {
    cell: i32,
    step: i32,
    /// How far along the ray the next border is, and how far apart they are.
    border: f32,
    stride: f32,
}

impl Crossings {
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

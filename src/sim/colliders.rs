//! The solids of a world at one tick.

use super::body_set::BodySet;
use super::object_states::ObjectStates;
use super::static_world::StaticWorld;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{TILE, Tile};
use crate::object::{ObjectSnapshot, Solidity};
use crate::physics::{Solid, SolidQueries, Solids, Surface};
use crate::util::units::{MAX_COORDINATE, QUANTUM};

/// How many tiles in each direction the last resort of `nearest_free` scans.
const SEARCH_TILES: i32 = 32;

/// A tile's collider, if it has one.
#[inline]
pub(super) fn tile_solid(column: i32, row: i32, tile: Tile) -> Option<Solid> {
    let mut rect = Tile::bounds(column, row);
    let surface = match tile {
        Tile::Solid => Surface::Block,
        Tile::SlopeUp => Surface::SlopeUp,
        Tile::SlopeDown => Surface::SlopeDown,
        Tile::OneWay => {
            rect.max.y = rect.min.y + 2.0;
            Surface::OneWay
        }
        _ => return None,
    };
    Some(Solid { rect, surface, object: None })
}

#[derive(Clone, Copy)]
pub(crate) struct Colliders<'a> {
    pub(super) statics: &'a StaticWorld,
    pub(super) object_states: &'a ObjectStates,
    pub(super) bodies: Option<&'a BodySet>,
    pub(super) tick: u32,
    /// One-way platforms are solid from this y down. The player passes through those above.
    pub(super) one_ways_from: f32,
    /// False while moving platforms carry and push the player.
    pub(super) includes_movers: bool,
    /// The player's box, and its age in ticks. A signal never turns on a solid that overlaps it.
    pub(super) player_before: (Rect, f32),
}

impl<'a> Colliders<'a> {
    pub(super) fn new(
        statics: &'a StaticWorld,
        object_states: &'a ObjectStates,
        bodies: Option<&'a BodySet>,
        tick: u32,
        player: Rect,
    ) -> Self {
        let (one_ways_from, player_before) = (f32::NEG_INFINITY, (player, 0.0));
        Self {
            statics,
            object_states,
            bodies,
            tick,
            one_ways_from,
            includes_movers: true,
            player_before,
        }
    }

    #[inline]
    pub fn snapshot(&self, id: u32) -> ObjectSnapshot<'a> {
        let mut snapshot = self.object_states.snapshot(self.statics, id, self.tick);
        let (body, ago) = self.player_before;
        if let Some(bodies) = self.bodies
            && let Some(index) = snapshot.object.body
        {
            bodies.get(index).place(&mut snapshot);
        } else if snapshot.object.wiring.is_gated()
            && snapshot.object.solidity == Some(Solidity::Block)
        {
            snapshot.is_off |= snapshot.earlier(ago).rect.intersects(body);
        }
        snapshot
    }

    #[inline]
    pub(super) fn solid_objects(&self, area: Rect, mut visit: impl FnMut(Solid)) {
        self.statics.solids.query(area, |id| {
            if !self.includes_movers && self.statics.object(id).is_mover() {
                return;
            }
            let snapshot = self.snapshot(id);
            if snapshot.rect.intersects(area) && !snapshot.is_gone() {
                let one_way = snapshot.object.solidity == Some(Solidity::OneWay);
                let surface = if one_way { Surface::OneWay } else { Surface::Block };
                visit(Solid { rect: snapshot.rect, surface, object: Some(id) });
            }
        });
        let Some(bodies) = self.bodies else { return };
        bodies.query(area, |_, body| {
            if !body.is_ball && (self.includes_movers || body.step == Vec2::ZERO) {
                visit(Solid { rect: body.rect, surface: Surface::Block, object: Some(body.id) });
            }
        });
    }

    /// Visits the solids that may have moved in `area` in this tick: platforms with a path, and crates.
    pub(super) fn movers(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.statics.solids.query(area, |id| {
            if self.statics.object(id).is_mover() {
                visit(id);
            }
        });
        let Some(bodies) = self.bodies else { return };
        bodies.query(area, |_, body| {
            if !body.is_ball && body.step != Vec2::ZERO {
                visit(body.id);
            }
        });
    }

    /// Whether this is the level's left or right edge.
    pub fn is_edge(&self, solid: &Solid) -> bool {
        solid.rect.size().y > 2.0 * MAX_COORDINATE && solid.object.is_none()
    }

    /// Whether the one-way platform with this box can be stood on, or is being dropped through.
    #[inline]
    pub(super) fn supports(&self, one_way: Rect) -> bool {
        one_way.min.y >= self.one_ways_from
    }

    /// Whether there is a wall to jump off within `reach` on this side.
    pub fn has_wall(&self, body: Rect, side: f32, reach: f32) -> bool {
        let beside = body.union(body.offset(vec2(side * reach.max(QUANTUM), 0.0)));
        // Only the upper body counts, so a slope's tall side and the tile under it are no wall.
        let bottom = body.center().y + body.size().y / 8.0;
        let upper = Rect { max: vec2(beside.max.x, bottom), ..beside };
        let is_spiked = |(_, _, tile)| matches!(tile, Tile::SpikesLeft | Tile::SpikesRight);
        self.any(upper, |solid| solid.surface == Surface::Block && !self.is_edge(solid))
            && !self.statics.level.tiles_in(upper).any(is_spiked)
    }

    /// The nearest box to `body` that overlaps no solid, trying up first. Never below the map.
    pub fn nearest_free(&self, body: Rect) -> Rect {
        let (width, mut distance) = (self.statics.width, 0.0);
        let body = body.offset(vec2((width - body.max.x).min(0.0).max(-body.min.x), 0.0));
        let bottom = self.statics.level.size.y.max(body.max.y);
        let fits = |rect: &Rect| rect.max.y <= bottom && self.is_free(*rect);
        while distance < MAX_COORDINATE {
            let directions = [(0, -1), (-1, 0), (1, 0), (-1, -1), (1, -1), (0, 1)];
            let shifted = directions.map(|(x, y)| body.offset(vec2(x as f32, y as f32) * distance));
            if let Some(free) = shifted.into_iter().find(fits) {
                return free;
            }
            distance += (distance / 16.0).floor().max(1.0);
        }
        // Those six rays can miss every room of an enclosed level.
        let around = |dots| Tile::index(dots) - SEARCH_TILES..=Tile::index(dots) + SEARCH_TILES;
        let corners = around(body.max.y).flat_map(|row| {
            around(body.min.x).map(move |column| vec2(column as f32, row as f32) * TILE)
        });
        let rects = corners.map(|corner| body.offset(corner - vec2(body.min.x, body.max.y)));
        let away = |rect: &Rect| rect.min.distance_squared(body.min);
        rects.filter(fits).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(body)
    }
}

impl Solids for Colliders<'_> {
    /// Tiles are their own grid; objects come from the broad phase.
    #[inline]
    fn for_each_in(&self, area: Rect, mut visit: impl FnMut(Solid)) {
        let mut visit = |solid: Solid| {
            if solid.surface != Surface::OneWay || self.supports(solid.rect) {
                visit(solid);
            }
        };
        self.statics.level.map.for_each_in(area, |column, row, tile| {
            // A ladder's top can be stood on.
            let is_top = tile == Tile::Ladder && self.statics.level.tile(column, row - 1) != tile;
            if let Some(solid) = tile_solid(column, row, if is_top { Tile::OneWay } else { tile }) {
                visit(solid);
            }
        });
        self.solid_objects(area, &mut visit);
        let far = 2.0 * MAX_COORDINATE;
        let edge = |left, right| {
            let rect = Rect { min: vec2(left, -far), max: vec2(right, far) };
            Solid { rect, surface: Surface::Block, object: None }
        };
        if area.min.x < 0.0 {
            visit(edge(-far, 0.0));
        }
        if area.max.x > self.statics.width {
            visit(edge(self.statics.width, far));
        }
    }
}

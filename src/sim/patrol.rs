//! Finds the floor of a patrolling object, and the ends of its patrol.

use super::broad_phase::ObjectIndex;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, TILE, Tile};
use crate::object::{Object, Solidity};

/// The longest patrol in each direction.
const MAX_TILES: i32 = 64;
/// How far above or below the feet a floor may lie.
const FLOOR_TOLERANCE: f32 = TILE / 2.0;

/// What a patrol starts on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Floor {
    Tiles,
    /// A solid object's id, and its box when the patrol starts.
    Object(u32, Rect),
    Missing,
}

pub(super) struct Patrol<'a> {
    pub level: &'a Level,
    pub objects: &'a [Object],
    pub solids: &'a ObjectIndex,
    pub walker: &'a Object,
}

impl Patrol<'_> {
    pub fn floor(&self) -> Floor {
        let (at, feet) = (self.walker.home, self.walker.home_rect().max.y);
        if self.has_tile_under(at) {
            return Floor::Tiles;
        }
        let mut floors = Vec::new();
        self.solids.query(Rect::from_center(vec2(at.x, feet), Vec2::splat(2.0 * TILE)), |id| {
            let solid = &self.objects[id as usize];
            // With a `phase`, a platform starts away from its `rect`. The walker may be placed at either.
            let rects = [solid.rect(0.0), solid.home_rect()];
            let found = rects.iter().position(|&rect| is_under(rect, at.x, feet));
            let rank = |n| (n, solid.travels(), !solid.is_present_whenever(self.walker), id);
            floors.extend(found.map(|n| (rank(n), Floor::Object(id, rects[n]))));
        });
        floors.into_iter().min_by_key(|entry| entry.0).map_or(Floor::Missing, |entry| entry.1)
    }

    /// The left and right ends of the patrol. On a moving platform they move with the platform.
    pub fn ends(&self, floor: Floor) -> [Vec2; 2] {
        let (at, body) = (self.walker.home, self.walker.home_rect());
        let (start, height) = match floor {
            Floor::Object(id, rect) if self.objects[id as usize].travels() => {
                let max = MAX_TILES as f32 * TILE;
                let rooms = [(-1.0, body.min.x - rect.min.x), (1.0, rect.max.x - body.max.x)];
                return rooms.map(|(side, room)| at + vec2(side * room.clamp(0.0, max), 0.0));
            }
            Floor::Object(id, rect) => (Some(id), rect.min.y),
            Floor::Tiles | Floor::Missing => (None, (Tile::index(at.y) + 1) as f32 * TILE),
        };
        let ends_over = |is_floor: &dyn Fn(u32) -> bool| {
            [-1.0, 1.0].map(|side| {
                let position = |step| at + vec2(side * step as f32 * TILE, 0.0);
                let is_open = |&step: &i32| self.is_walkable(position(step), height, is_floor);
                let steps = (1..=MAX_TILES).take_while(is_open).count();
                at + vec2(side * (steps as f32 * TILE - 1.0).max(0.0), 0.0)
            })
        };
        // Tiles never vanish from under a walker, so objects count as floor only if it has no other.
        let is_safe =
            |id| start == Some(id) || self.objects[id as usize].is_present_whenever(self.walker);
        let [left, right] = ends_over(&|_| false);
        if left != right { [left, right] } else { ends_over(&is_safe) }
    }

    fn has_tile_under(&self, at: Vec2) -> bool {
        let below = self.level.tile(Tile::index(at.x), Tile::index(at.y) + 1);
        matches!(below, Tile::Solid | Tile::OneWay | Tile::Ladder)
    }

    /// Whether `at` is free, and lies over a tile or over an object at `height` that `is_floor`.
    fn is_walkable(&self, at: Vec2, height: f32, is_floor: &dyn Fn(u32) -> bool) -> bool {
        let (column, row) = (Tile::index(at.x), Tile::index(at.y));
        let tile = Tile::bounds(column, row);
        let (mut floored, mut walled) = (self.has_tile_under(at), false);
        self.solids.query(tile.grow(TILE), |id| {
            let solid = &self.objects[id as usize];
            if !solid.travels() {
                let rect = solid.home_rect();
                let is_block = solid.solidity == Some(Solidity::Block);
                floored |= is_under(rect, at.x, height) && is_floor(id);
                walled |= is_block && rect.intersects(tile) && rect.min.y < height;
            }
        });
        let tile = self.level.tile(column, row);
        matches!(tile, Tile::Empty | Tile::Coin | Tile::Ladder | Tile::Water) && floored && !walled
    }
}

fn is_under(solid: Rect, x: f32, feet: f32) -> bool {
    (solid.min.x..=solid.max.x).contains(&x) && (solid.min.y - feet).abs() <= FLOOR_TOLERANCE
}

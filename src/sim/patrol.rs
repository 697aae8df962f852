//! The floor of an object that patrols, and how far it goes on it.

use super::broad_phase::ObjectIndex;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, TILE, Tile};
use crate::object::{Object, Solidity};

/// In tiles, each way.
const FURTHEST: i32 = 64;
/// How far above or below the feet a floor may lie.
const STEP: f32 = TILE / 2.0;

/// What a patrol starts on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Floor {
    Tiles,
    /// A solid object, and where that is taken to be.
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
            // A `phase` starts a platform away from where the file draws it, and either may be meant.
            let places = [solid.rect(0.0), solid.home_rect()];
            let found = places.iter().position(|&rect| is_under(rect, at.x, feet));
            let rank = |n| (n, solid.travels(), !solid.outlasts(self.walker), id);
            floors.extend(found.map(|n| (rank(n), Floor::Object(id, places[n]))));
        });
        floors.into_iter().min_by_key(|entry| entry.0).map_or(Floor::Missing, |entry| entry.1)
    }

    /// The ends of its way over `floor`. Those on a moving platform go along with that.
    pub fn ends(&self, floor: Floor) -> [Vec2; 2] {
        let (at, body) = (self.walker.home, self.walker.home_rect());
        let (start, height) = match floor {
            Floor::Object(id, rect) if self.objects[id as usize].travels() => {
                let most = FURTHEST as f32 * TILE;
                let rooms = [(-1.0, body.min.x - rect.min.x), (1.0, rect.max.x - body.max.x)];
                return rooms.map(|(way, room)| at + vec2(way * room.clamp(0.0, most), 0.0));
            }
            Floor::Object(id, rect) => (Some(id), rect.min.y),
            Floor::Tiles | Floor::Missing => (None, (Tile::index(at.y) + 1) as f32 * TILE),
        };
        let ends_over = |bears: &dyn Fn(u32) -> bool| {
            [-1.0, 1.0].map(|way| {
                let place = |step| at + vec2(way * step as f32 * TILE, 0.0);
                let is_open = |&step: &i32| self.is_walkable(place(step), height, bears);
                let steps = (1..=FURTHEST).take_while(is_open).count();
                at + vec2(way * (steps as f32 * TILE - 1.0).max(0.0), 0.0)
            })
        };
        // It cannot fall, so it keeps to tiles unless they leave it no room.
        match ends_over(&|_| false) {
            [left, right] if left != right => [left, right],
            _ => ends_over(&|id| {
                start == Some(id) || self.objects[id as usize].outlasts(self.walker)
            }),
        }
    }

    fn has_tile_under(&self, at: Vec2) -> bool {
        let below = self.level.tile(Tile::index(at.x), Tile::index(at.y) + 1);
        matches!(below, Tile::Solid | Tile::OneWay | Tile::Ladder)
    }

    /// Whether there is room at `at`, and under it a tile, or an object at `height` that `bears`.
    fn is_walkable(&self, at: Vec2, height: f32, bears: &dyn Fn(u32) -> bool) -> bool {
        let (column, row) = (Tile::index(at.x), Tile::index(at.y));
        let tile = Tile::bounds(column, row);
        let (mut borne, mut walled) = (self.has_tile_under(at), false);
        self.solids.query(tile.grow(TILE), |id| {
            let solid = &self.objects[id as usize];
            if !solid.travels() {
                let rect = solid.home_rect();
                borne |= is_under(rect, at.x, height) && bears(id);
                walled |= solid.solidity == Some(Solidity::Block)
                    && rect.intersects(tile)
                    && rect.min.y < height;
            }
        });
        let tile = self.level.tile(column, row);
        matches!(tile, Tile::Empty | Tile::Coin | Tile::Ladder | Tile::Water) && borne && !walled
    }
}

fn is_under(solid: Rect, x: f32, feet: f32) -> bool {
    (solid.min.x..=solid.max.x).contains(&x) && (solid.min.y - feet).abs() <= STEP
}

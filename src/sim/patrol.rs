use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, TILE, Tile};

const FURTHEST: i32 = 64;

/// The ends of the floor under `at`. `is_walled` says whether a solid object is in a tile.
pub(super) fn ends(level: &Level, at: Vec2, is_walled: impl Fn(Rect) -> bool) -> [Vec2; 2] {
    let (column, row) = (Tile::index(at.x), Tile::index(at.y));
    let walkable = |column| {
        matches!(level.tile(column, row), Tile::Empty | Tile::Coin | Tile::Ladder | Tile::Water)
            && matches!(level.tile(column, row + 1), Tile::Solid | Tile::OneWay | Tile::Ladder)
            && !is_walled(Tile::bounds(column, row))
    };
    [-1, 1].map(|way| {
        let steps = (1..=FURTHEST).take_while(|step| walkable(column + way * step)).count();
        at + vec2(way as f32 * (steps as f32 * TILE - 1.0).max(0.0), 0.0)
    })
}

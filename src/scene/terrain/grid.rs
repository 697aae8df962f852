use std::ops::Range;

use crate::geom::Rect;
use crate::level::{TILE, Tile};
use crate::scene::context::DrawContext;

/// From how many tiles outside the view a sprite, such as a flag, may reach in. From below, twice as
/// many.
const REACH: i32 = 3;
/// How many tiles beyond `columns` and `rows` [`VisibleTiles::get`] can read.
pub(super) const BORDER: i32 = 4;

/// A copy of the tiles in and around the view, as the player sees them.
pub(super) struct VisibleTiles {
    /// The columns and rows that may be visible.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    width: i32,
    tiles: Vec<Tile>,
}

impl VisibleTiles {
    pub fn new(cx: &DrawContext, view: Rect) -> Self {
        let columns = Tile::index(view.min.x) - REACH..Tile::index(view.max.x) + REACH;
        let rows = Tile::index(view.min.y) - 1..Tile::index(view.max.y) + 2 * REACH;
        let width = columns.len() as i32 + 2 * BORDER;
        let mut tiles = Vec::with_capacity(width as usize * (rows.len() + 2 * BORDER as usize));
        for row in rows.start - BORDER..rows.end + BORDER {
            for column in columns.start - BORDER..columns.end + BORDER {
                tiles.push(apparent_tile(cx, column, row));
            }
        }
        Self { columns, rows, width, tiles }
    }

    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Tile {
        let (x, y) = (column - self.columns.start + BORDER, row - self.rows.start + BORDER);
        self.tiles[(y * self.width + x) as usize]
    }

    /// Visits each tile that may show, with its column and row.
    #[inline]
    pub fn visit(&self, mut visit: impl FnMut(i32, i32, Tile)) {
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                visit(column, row, self.get(column, row));
            }
        }
    }

    /// Visits each horizontal run of tiles with one `class`, as a box. Filling runs is much faster
    /// than filling tiles.
    #[inline]
    pub fn visit_runs<T: Copy + PartialEq>(
        &self,
        class: impl Fn(i32, i32) -> Option<T>,
        mut visit: impl FnMut(Rect, T),
    ) {
        for row in self.rows.clone() {
            let (mut start, mut current) = (self.columns.start, None);
            for column in self.columns.start..=self.columns.end {
                let next = if column < self.columns.end { class(column, row) } else { None };
                if next != current {
                    if let Some(class) = current {
                        visit(Tile::bounds(start, row).union(Tile::bounds(column - 1, row)), class);
                    }
                    (start, current) = (column, next);
                }
            }
        }
    }
}

/// False walls look solid, and rock goes on past the level's sides and bottom, so that a large
/// screen has no void.
#[inline]
fn apparent_tile(cx: &DrawContext, column: i32, row: i32) -> Tile {
    let level = cx.world.level();
    let clamped = (column.min(level.map.columns - 1).max(0), row.min(level.map.rows - 1));
    let is_hidden = !cx.options.reveal_secrets && cx.world.is_hidden(clamped.0, clamped.1);
    let tile = if is_hidden { Tile::Solid } else { level.tile(clamped.0, clamped.1) };
    let sized_by_map = level.size.x == level.map.columns as f32 * TILE;
    let extends = tile == Tile::Solid && (sized_by_map || clamped.0 == column);
    if clamped == (column, row) || extends { tile } else { Tile::Empty }
}

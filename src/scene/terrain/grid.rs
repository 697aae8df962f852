use std::ops::Range;

use crate::geom::Rect;
use crate::level::{TILE, Tile};
use crate::scene::context::DrawContext;

/// How many tiles beyond the view may reach into it, as a flag does. From below it is twice that.
const REACH: i32 = 3;
/// How far from those tiles [`TileGrid::get`] may look.
pub(super) const BORDER: i32 = 4;

/// The tiles in and around the view, as the player is to see them.
pub(super) struct TileGrid {
    /// Those that may show.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    width: i32,
    tiles: Vec<Tile>,
}

impl TileGrid {
    pub fn of(cx: &DrawContext, view: Rect) -> Self {
        let columns = Tile::index(view.min.x) - REACH..Tile::index(view.max.x) + REACH;
        let rows = Tile::index(view.min.y) - 1..Tile::index(view.max.y) + 2 * REACH;
        let width = columns.len() as i32 + 2 * BORDER;
        let mut tiles = Vec::with_capacity(width as usize * (rows.len() + 2 * BORDER as usize));
        for row in rows.start - BORDER..rows.end + BORDER {
            for column in columns.start - BORDER..columns.end + BORDER {
                tiles.push(shown(cx, column, row));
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

    /// Visits each stretch of a row whose tiles have one `class`, as a box. Filling those is much
    /// faster than filling tiles.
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
fn shown(cx: &DrawContext, column: i32, row: i32) -> Tile {
    let level = cx.world.level();
    let inside = (column.min(level.map.columns - 1).max(0), row.min(level.map.rows - 1));
    let tile = match !cx.options.reveal_secrets && cx.world.is_hidden(inside.0, inside.1) {
        true => Tile::Solid,
        false => level.tile(inside.0, inside.1),
    };
    let sized_by_map = level.size.x == level.map.columns as f32 * TILE;
    let goes_on = tile == Tile::Solid && (sized_by_map || inside.0 == column);
    if inside == (column, row) || goes_on { tile } else { Tile::Empty }
}

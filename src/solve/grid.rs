//! A number for each tile of a level, and of the sky above it.

use std::sync::Arc;

use crate::util::units::TilePos;

/// Rows of open sky above the map.
pub(super) const SKY: i32 = 8;
/// How many tiles a page holds.
const PAGE: usize = 256;

/// Copy-on-write by page: clones share `initial`, so each costs only the pages that it changes.
#[derive(Clone)]
pub(super) struct PagedGrid {
    pub columns: i32,
    pub rows: i32,
    initial: Arc<[u32]>,
    changed: Vec<Option<Box<[u32]>>>,
}

impl PagedGrid {
    pub fn new(columns: i32, rows: i32, value: impl Fn(TilePos) -> u32) -> Self {
        let cells = (-SKY..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let initial: Arc<[u32]> = cells.map(value).collect();
        Self { columns, rows, changed: vec![None; initial.len().div_ceil(PAGE)], initial }
    }

    pub fn area(&self) -> usize {
        self.initial.len()
    }

    /// A tile outside the grid is clamped to the nearest one inside.
    #[inline]
    fn index(&self, (column, row): TilePos) -> usize {
        let row = row.clamp(-SKY, self.rows - 1) + SKY;
        (row * self.columns + column.clamp(0, self.columns - 1)) as usize
    }

    #[inline]
    pub fn get(&self, cell: TilePos) -> u32 {
        let index = self.index(cell);
        self.changed[index / PAGE].as_ref().map_or(self.initial[index], |page| page[index % PAGE])
    }

    #[inline]
    pub fn set(&mut self, cell: TilePos, value: u32) {
        let (index, initial) = (self.index(cell), &self.initial);
        let start = index - index % PAGE;
        let copy = || initial[start..initial.len().min(start + PAGE)].into();
        self.changed[index / PAGE].get_or_insert_with(copy)[index % PAGE] = value;
    }
}

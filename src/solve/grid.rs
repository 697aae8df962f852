//! A number for each tile of a level, and of the sky above it.

use std::sync::Arc;

use crate::util::units::TilePos;

/// Rows of open sky above the map.
pub(super) const SKY: i32 = 8;
/// Tiles that are copied together.
const PAGE: usize = 256;

/// Copies share the first numbers, so each costs only the pages that it changes.
#[derive(Clone)]
pub(super) struct PagedGrid {
    pub columns: i32,
    pub rows: i32,
    first: Arc<[u32]>,
    changed: Vec<Option<Box<[u32]>>>,
}

impl PagedGrid {
    pub fn new(columns: i32, rows: i32, number: impl Fn(TilePos) -> u32) -> Self {
        let cells = (-SKY..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let first: Arc<[u32]> = cells.map(number).collect();
        Self { columns, rows, changed: vec![None; first.len().div_ceil(PAGE)], first }
    }

    pub fn area(&self) -> usize {
        self.first.len()
    }

    /// A cell outside stands for the nearest one inside.
    #[inline]
    fn index(&self, (column, row): TilePos) -> usize {
        ((row.clamp(-SKY, self.rows - 1) + SKY) * self.columns + column.clamp(0, self.columns - 1))
            as usize
    }

    #[inline]
    pub fn get(&self, cell: TilePos) -> u32 {
        let index = self.index(cell);
        self.changed[index / PAGE].as_ref().map_or(self.first[index], |page| page[index % PAGE])
    }

    #[inline]
    pub fn set(&mut self, cell: TilePos, number: u32) {
        let (index, first) = (self.index(cell), &self.first);
        let start = index - index % PAGE;
        let copy = || first[start..first.len().min(start + PAGE)].into();
        self.changed[index / PAGE].get_or_insert_with(copy)[index % PAGE] = number;
    }
}

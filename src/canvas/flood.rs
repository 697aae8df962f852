//! Flood fill.

use super::{CELL, Canvas, Ink};
use crate::geom::{Vec2, vec2};

impl Canvas {
    /// Flood-fills from the dot `(x, y)` through dots that are lit, or unlit, as it is. It takes no
    /// diagonal steps, so a line holds it in.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(8, 4);
    /// canvas.outline(Circle::new(vec2(8.0, 8.0), 6.0), Color::White);
    /// canvas.flood(8, 8, Color::Red);
    /// assert_eq!((canvas.get(6, 6), canvas.get(0, 0)), (Some(Color::Red), None));
    /// ```
    pub fn flood(&mut self, x: i32, y: i32, ink: impl Into<Ink>) {
        let (ink, is_lit) = (ink.into(), self.get(x, y).is_some());
        // The region is found before it is painted, because painting can clear a backdrop's dots.
        let mut region = std::mem::take(&mut self.scratch.region);
        let mut stack = std::mem::take(&mut self.scratch.stack);
        region.clear();
        region.resize(self.cells.len(), 0);
        stack.push((x, y));
        while let Some((x, y)) = stack.pop() {
            if let Some((cell, bit)) = self.cell_and_bit(x, y)
                && region[cell] & bit == 0
                && (self.cells[cell].dots & bit != 0) == is_lit
            {
                region[cell] |= bit;
                stack.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        self.paint_region(&region, |_| ink);
        (self.scratch.region, self.scratch.stack) = (region, stack);
    }

    /// Paints these dots of each cell, in the ink that `ink_at` picks by the cell's middle.
    pub(super) fn paint_region(&mut self, region: &[u8], ink_at: impl Fn(Vec2) -> Ink) {
        let columns = usize::from(self.columns).max(1);
        for (row, cells) in region.chunks(columns).enumerate() {
            for (column, &dots) in cells.iter().enumerate() {
                if dots != 0 {
                    let ink = ink_at((vec2(column as f32, row as f32) + 0.5) * CELL);
                    let mask = self.halftone_masks(ink.density, row)[column % 4];
                    self.cells[row * columns + column].paint(dots & mask, ink);
                }
            }
        }
    }
}

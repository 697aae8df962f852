//! What has changed on a canvas since the last frame.

use ratatui::buffer::{Buffer, Cell as BufferCell};
use ratatui::layout::Rect as Area;

use super::{Canvas, Cell, Glyphs};

/// Remembers a canvas, to find the cells in which the next one differs.
#[derive(Debug, Default)]
pub(crate) struct CanvasDiff {
    /// Up to date only in the rows that were reported whole, as [`Change::Row`].
    pub buffer: Buffer,
    /// The last frame, unless that is not known.
    cells: Vec<Cell>,
    glyphs: Glyphs,
    /// Whether each row has text, now or in the last frame.
    has_text: Vec<bool>,
}

pub(crate) enum Change<'a> {
    /// A cell's column, its [packed](super::glyphs::packed) symbol, and the cell.
    Cell(usize, u32, Cell),
    /// Anything in the row may have changed.
    Row(&'a [BufferCell]),
}

impl CanvasDiff {
    /// Makes the next update report every row.
    pub fn invalidate(&mut self) {
        self.cells.clear();
    }

    /// Reports each change with its row, in reading order.
    #[inline]
    pub fn update(&mut self, canvas: &Canvas, mut report: impl FnMut(usize, Change)) {
        let (area, width) = (canvas.area(), usize::from(canvas.columns).max(1));
        if self.cells.is_empty() || (self.buffer.area, self.glyphs) != (area, canvas.glyphs) {
            self.buffer.resize(area);
            self.cells.clone_from(&canvas.cells);
            self.has_text.clear();
            self.has_text.resize(canvas.rows.into(), true);
            self.glyphs = canvas.glyphs;
        }
        self.mark_text(canvas);
        for y in (0..canvas.rows).filter(|&y| self.has_text[usize::from(y)]) {
            canvas.write_cells(area, Area { y, height: 1, ..area }, &mut self.buffer);
        }
        canvas.write_labels(area, area, &mut self.buffer);

        let glyphs = canvas.glyphs.table();
        let rows = canvas.cells.chunks(width).zip(self.cells.chunks_mut(width));
        for (row, (cells, last)) in rows.enumerate() {
            if std::mem::take(&mut self.has_text[row]) {
                report(row, Change::Row(&self.buffer.content[row * width..][..width]));
            } else {
                // A bit for each changed cell: a branch for each would often be mispredicted.
                for (index, (cells, last)) in cells.chunks(64).zip(last.chunks(64)).enumerate() {
                    let unlike = cells.iter().zip(last).map(|(cell, last)| cell.looks_unlike(last));
                    let mut bits = unlike.rev().fold(0, |bits, is| bits << 1 | u64::from(is));
                    while bits != 0 {
                        let at = bits.trailing_zeros() as usize;
                        let glyph = glyphs[usize::from(cells[at].dots)].0;
                        report(row, Change::Cell(index * 64 + at, glyph, cells[at]));
                        bits &= bits - 1;
                    }
                }
            }
            last.copy_from_slice(cells);
        }
        self.mark_text(canvas);
    }

    fn mark_text(&mut self, canvas: &Canvas) {
        canvas.labels.iter().for_each(|label| self.has_text[usize::from(label.row)] = true);
    }
}

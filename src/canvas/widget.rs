//! From a canvas to a ratatui buffer: all of it as a widget, or only the cells that have changed.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell as BufferCell};
use ratatui::layout::Rect as Area;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use super::{Canvas, Cell, Glyphs, glyphs};

/// It fills the whole area: where the canvas is too small, with blanks.
impl Widget for &Canvas {
    fn render(self, area: Area, buffer: &mut Buffer) {
        let whole = area.intersection(buffer.area);
        let shown = Area::new(area.x, area.y, self.columns, self.rows).intersection(whole);
        if shown != whole {
            let beyond = whole.positions().filter(|&place| !shown.contains(place));
            beyond.for_each(|place| buffer[place].reset());
        }
        if shown.is_empty() {
            return;
        }
        let glyphs = self.glyphs.table();
        for y in shown.top()..shown.bottom() {
            let from = usize::from(y - area.y) * usize::from(self.columns);
            let cells = &self.cells[from + usize::from(shown.x - area.x)..][..shown.width.into()];
            let to = buffer.index_of(shown.x, y);
            cells
                .iter()
                .zip(&mut buffer.content[to..])
                .for_each(|(cell, out)| cell.write(out, glyphs));
        }
        self.write_labels(area, shown, buffer);
    }
}

impl Canvas {
    fn write_labels(&self, area: Area, shown: Area, buffer: &mut Buffer) {
        for label in &self.labels {
            let (x, y) = (area.x.saturating_add(label.column), area.y.saturating_add(label.row));
            if shown.contains((x, y).into()) {
                let (text, room) = (&self.label_text[label.text.clone()], shown.right() - x);
                let style = Style::new().fg(label.color).remove_modifier(Modifier::BOLD);
                buffer.set_stringn(x, y, text, room.into(), style);
            }
        }
    }
}

impl Cell {
    #[inline]
    fn write(&self, out: &mut BufferCell, glyphs: &[(u32, BufferCell); 256]) {
        let (bytes, glyph) = &glyphs[usize::from(self.dots)];
        // Reading a symbol is far cheaper than writing one, and most are unchanged.
        if glyphs::packed(out.symbol()) != *bytes {
            out.clone_from(glyph);
        }
        (out.fg, out.bg) = (self.ink.color, self.background);
        out.modifier = if self.ink.bold { Modifier::BOLD } else { Modifier::empty() };
    }

    #[inline]
    fn looks_like(&self, other: &Self) -> bool {
        (self.dots, self.ink.bold) == (other.dots, other.ink.bold)
            && (self.dots == 0 || self.ink.color == other.ink.color)
            && self.background == other.background
    }
}

/// A buffer that only ever shows a canvas, and so knows which of its cells need not be touched.
#[derive(Debug, Default)]
pub(crate) struct CanvasBuffer {
    pub buffer: Buffer,
    /// The indices of the cells that the last update wrote, in order. No range spans two rows.
    pub written: Vec<Range<usize>>,
    /// What the buffer shows, unless that is not known.
    cells: Vec<Cell>,
    glyphs: Glyphs,
    /// Whether each row has text, now or in the last update. Such a row is written whole.
    has_text: Vec<bool>,
}

impl CanvasBuffer {
    /// Makes the next update write every cell.
    pub fn invalidate(&mut self) {
        self.cells.clear();
    }

    pub fn update(&mut self, canvas: &Canvas) {
        let (area, width) =
            (Area::new(0, 0, canvas.columns, canvas.rows), usize::from(canvas.columns).max(1));
        if self.cells.is_empty() || (self.buffer.area, self.glyphs) != (area, canvas.glyphs) {
            self.buffer.resize(area);
            self.cells.clone_from(&canvas.cells);
            self.has_text.clear();
            self.has_text.resize(canvas.rows.into(), true);
            self.glyphs = canvas.glyphs;
        }
        let mark_text = |rows: &mut [bool]| {
            canvas.labels.iter().for_each(|label| rows[usize::from(label.row)] = true)
        };
        mark_text(&mut self.has_text);
        self.written.clear();
        let glyphs = canvas.glyphs.table();
        let rows = canvas.cells.chunks(width).zip(self.cells.chunks_mut(width));
        for (row, (cells, shown)) in rows.enumerate() {
            let (start, is_whole) = (row * width, std::mem::take(&mut self.has_text[row]));
            let is_same = |(cell, shown): &(&Cell, &Cell)| !is_whole && cell.looks_like(shown);
            let mut column = 0;
            while column < cells.len() {
                let rest = |from: usize| cells[from..].iter().zip(&shown[from..]);
                let from = column + rest(column).take_while(is_same).count();
                column = from + rest(from).take_while(|pair| !is_same(pair)).count();
                let outs = &mut self.buffer.content[start + from..start + column];
                for ((cell, shown), out) in cells[from..].iter().zip(&mut shown[from..]).zip(outs) {
                    *shown = *cell;
                    cell.write(out, glyphs);
                }
                self.written.extend((from < column).then_some(start + from..start + column));
            }
        }
        mark_text(&mut self.has_text);
        canvas.write_labels(area, area, &mut self.buffer);
    }
}

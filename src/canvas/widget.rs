//! The canvas as a ratatui widget.

use ratatui::buffer::{Buffer, Cell as BufferCell};
use ratatui::layout::Rect as Area;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use super::{Canvas, Cell, glyphs};

/// It fills the whole area: where the canvas is too small, with blanks.
impl Widget for &Canvas {
    fn render(self, area: Area, buffer: &mut Buffer) {
        let whole = area.intersection(buffer.area);
        let shown = Area::new(area.x, area.y, self.columns, self.rows).intersection(whole);
        if shown != whole {
            let beyond = whole.positions().filter(|&place| !shown.contains(place));
            beyond.for_each(|place| buffer[place].reset());
        }
        self.write_cells(area, shown, buffer);
        self.write_labels(area, shown, buffer);
    }
}

impl Canvas {
    pub(crate) fn area(&self) -> Area {
        Area::new(0, 0, self.columns, self.rows)
    }

    /// Writes the part `shown` of a canvas that is placed at `area`.
    pub(super) fn write_cells(&self, area: Area, shown: Area, buffer: &mut Buffer) {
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
    }

    pub(super) fn write_labels(&self, area: Area, shown: Area, buffer: &mut Buffer) {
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
        (out.fg, out.bg) = (self.color.unpack(), self.background.unpack());
        out.modifier = if self.bold { Modifier::BOLD } else { Modifier::empty() };
    }
}

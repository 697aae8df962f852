//! The braille canvas: a picture of dots, 2 x 4 to a terminal cell, that is also a ratatui widget.
//!
//! Dot `(x, y)` covers the square from `(x, y)` to `(x + 1, y + 1)`. Everything clips, at the cost
//! of its visible part, and a canvas that is cleared and drawn again allocates nothing.
//!
//! ```
//! use dotdash::canvas::{Canvas, Color, Ink};
//! use dotdash::geom::vec2;
//! use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
//!
//! let mut canvas = Canvas::new(2, 1);
//! canvas.line(vec2(-1e6, 0.0), vec2(1e6, 0.0), Ink::new(Color::Cyan));
//!
//! let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
//! canvas.render(buffer.area, &mut buffer);
//! assert_eq!(buffer[(0, 0)].symbol(), "⠉");
//! ```

mod animation;
mod cell;
mod curves;
mod diff;
mod flood;
mod font;
mod glyphs;
mod halftone;
mod ink;
mod packed_color;
mod placed;
mod raster;
mod shading;
mod sprite;
mod transform;
mod widget;

use std::ops::Range;

pub use ratatui::style::Color;

use crate::geom::{Rect, Transform, Vec2, vec2};
pub use animation::Animation;
use cell::Cell;
pub(crate) use diff::{CanvasDiff, Change};
#[cfg(feature = "app")]
pub(crate) use font::glyph as pixel_glyph;
pub use glyphs::Glyphs;
pub use ink::Ink;
pub(crate) use packed_color::PackedColor;
pub use placed::Placed;
pub use shading::Gradient;
pub use sprite::{Sprite, SpriteError};

/// The size of a terminal cell in dots.
pub const CELL: Vec2 = vec2(2.0, 4.0);

#[derive(Clone, Debug)]
struct Label {
    column: u16,
    row: u16,
    text: Range<usize>,
    color: Color,
}

/// A grid of dots. See the [module](self) for an example.
#[derive(Clone, Debug, Default)]
#[doc(alias("braille", "pixels", "framebuffer"))]
pub struct Canvas {
    columns: u16,
    rows: u16,
    cells: Vec<Cell>,
    glyphs: Glyphs,
    /// The halftone pattern's offset at the top left corner, in dots.
    halftone_shift: [usize; 2],
    labels: Vec<Label>,
    /// The text of all labels, end to end.
    label_text: String,
    transform: Option<Transform>,
    scratch: Scratch,
}

/// Buffers that are reused from frame to frame, so that drawing allocates nothing.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// Where a polygon's sides cross each scanline, as `row << 32 | column`.
    crossings: Vec<u64>,
    curve: Vec<Vec2>,
    controls: Vec<Vec2>,
    region: Vec<u8>,
    stack: Vec<(i32, i32)>,
}

impl Canvas {
    /// A blank canvas that covers so many terminal cells.
    pub fn new(columns: u16, rows: u16) -> Self {
        let mut canvas = Self::default();
        canvas.reset(columns, rows, Color::Reset);
        canvas
    }

    /// Starts a frame: takes a size, wipes everything, and gives every cell `background`.
    pub fn reset(&mut self, columns: u16, rows: u16, background: Color) {
        (self.columns, self.rows) = (columns, rows);
        self.cells.clear();
        // Copying a row is several times as quick as writing its cells.
        let blank = Cell::blank(PackedColor::new(background));
        self.cells.resize(usize::from(columns) * usize::from(rows.min(1)), blank);
        (1..rows).for_each(|_| self.cells.extend_from_within(..usize::from(columns)));
        self.labels.clear();
        self.label_text.clear();
    }

    /// Chooses the characters that stand for dots.
    pub fn set_glyphs(&mut self, glyphs: Glyphs) {
        self.glyphs = glyphs;
    }

    /// The width in dots.
    #[inline]
    pub fn width(&self) -> i32 {
        i32::from(self.columns) * 2
    }

    /// The height in dots.
    #[inline]
    pub fn height(&self) -> i32 {
        i32::from(self.rows) * 4
    }

    /// The whole canvas, in dots.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width() as f32, self.height() as f32)
    }

    /// The index of a dot's cell, and the dot's bit in it.
    #[inline]
    fn cell_and_bit(&self, x: i32, y: i32) -> Option<(usize, u8)> {
        // A negative coordinate wraps to one that is too large.
        let (x, y, columns) = (x as u32 as usize, y as u32 as usize, usize::from(self.columns));
        (x / 2 < columns && y / 4 < self.rows.into())
            .then(|| (y / 4 * columns + x / 2, 1 << (y % 4 * 2 + x % 2)))
    }

    /// Lights a dot.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, ink: impl Into<Ink>) {
        if let Some((cell, bit)) = self.cell_and_bit(x, y) {
            let ink = ink.into();
            let mask = self.halftone_mask(ink.density, x as usize / 2, y as usize / 4);
            self.cells[cell].paint(bit & mask, ink);
        }
    }

    /// Puts a dot out.
    pub fn clear(&mut self, x: i32, y: i32) {
        self.set(x, y, Ink::ERASER.priority(u8::MAX));
    }

    /// Puts out the dots that filling `rect` would light, and removes the text that starts there.
    pub fn clear_rect(&mut self, rect: Rect) {
        let rect = self.bounds_in_dots(rect);
        let middle = |label: &Label| (vec2(label.column.into(), label.row.into()) + 0.5) * CELL;
        self.labels.retain(|label| !rect.contains(middle(label)));
        let Some(Rect { min, max }) = rect.overlap(self.bounds()) else { return };
        let [xs, ys] = [0, 1].map(|axis| raster::dot_range(min[axis], max[axis]));
        self.fill_block(xs, ys, Ink::ERASER.priority(u8::MAX));
    }

    /// The colour of a dot, if it is lit.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let (cell, bit) = self.cell_and_bit(x, y)?;
        (self.cells[cell].dots & bit != 0).then(|| self.cells[cell].color.unpack())
    }

    /// Lights every dot in these columns and rows, a cell at a time.
    #[inline]
    fn fill_block(&mut self, xs: Range<i32>, ys: Range<i32>, ink: Ink) {
        let (left, right) = (xs.start.max(0), xs.end.min(self.width()));
        let (top, bottom) = (ys.start.max(0), ys.end.min(self.height()));
        if left >= right || top >= bottom {
            return;
        }
        let (first, last) = (left as usize / 2, (right as usize - 1) / 2);
        let from_left = if left & 1 == 1 { 0b1010_1010 } else { 0xff };
        let to_right = if right & 1 == 1 { 0b0101_0101 } else { 0xff };
        for row in top >> 2..(bottom + 3) >> 2 {
            let (from, to) = ((top - row * 4).max(0), (bottom - row * 4).min(4));
            let full = (0xff_u8 << (2 * from)) & (0xff >> (8 - 2 * to));
            let start = row as usize * usize::from(self.columns);
            let masks = self.halftone_masks(ink.density, row as usize);
            let Some((tail, rest)) = self.cells[start + first..start + last + 1].split_last_mut()
            else {
                return;
            };
            let mut edges = to_right;
            if let Some((head, middle)) = rest.split_first_mut() {
                head.paint(full & masks[first % 4] & from_left, ink);
                match middle {
                    [] => {}
                    [only] => only.paint(full & masks[(first + 1) % 4], ink),
                    _ => Cell::paint_all(middle, first + 1, masks.map(|mask| mask & full), ink),
                }
            } else {
                edges &= from_left;
            }
            tail.paint(full & masks[last % 4] & edges, ink);
        }
    }

    /// Gives a background to the cells whose middles lie in `rect`, and wipes backdrop dots there.
    pub fn shade(&mut self, rect: Rect, background: Color) {
        let rect = self.bounds_in_dots(rect);
        let columns = raster::dot_range(rect.min.x / CELL.x, rect.max.x / CELL.x);
        let rows = raster::dot_range(rect.min.y / CELL.y, rect.max.y / CELL.y);
        let width = i32::from(self.columns);
        let left = columns.start.clamp(0, width);
        let columns = left as usize..columns.end.clamp(left, width) as usize;
        for row in rows.start.max(0)..rows.end.min(self.rows.into()) {
            for cell in &mut self.cells[row as usize * width as usize..][columns.clone()] {
                cell.background = PackedColor::new(background);
                if cell.priority == 0 {
                    cell.dots = 0;
                }
            }
        }
    }

    /// Writes ordinary text over the dots, from the cell that holds the dot `at`.
    /// Control characters are left out.
    pub fn text(&mut self, at: Vec2, text: &str, color: Color) {
        let cell = (self.to_dots(at) / CELL).floor();
        let mut column = (cell.x as i32).max(i32::MIN / 2);
        let mut letters = text.chars().filter(|letter| !letter.is_control());
        while column < 0 {
            let Some(letter) = letters.next() else { return };
            column += unicode_width::UnicodeWidthChar::width(letter).unwrap_or(0) as i32;
        }
        if column < i32::from(self.columns) && (0.0..f32::from(self.rows)).contains(&cell.y) {
            let start = self.label_text.len();
            self.label_text.extend(letters);
            let text = start..self.label_text.len();
            self.labels.push(Label { column: column as u16, row: cell.y as u16, text, color });
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect as Area;
    use ratatui::style::Modifier;
    use ratatui::widgets::Widget;

    use super::*;

    #[test]
    fn the_most_important_ink_colours_the_cell_and_backdrops_give_way() {
        let mut canvas = Canvas::new(1, 1);
        canvas.set(0, 0, Ink::new(Color::Gray).priority(0));
        canvas.set(1, 0, Ink::new(Color::Red).priority(9));
        canvas.set(0, 1, Color::Green);
        canvas.set(1, 1, Ink::new(Color::Gray).priority(0));
        let dots = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| canvas.get(x, y));
        assert_eq!(dots, [None, Some(Color::Red), Some(Color::Red), None]);
        canvas.clear(1, 0);
        assert_eq!(canvas.get(1, 0), None);
    }

    #[test]
    fn lesser_dots_give_way_to_an_exclusive_ink_whichever_comes_first() {
        let lit = |inks: [(i32, Ink); 2]| {
            let mut canvas = Canvas::new(1, 1);
            inks.into_iter().for_each(|(x, ink)| canvas.set(x, 0, ink));
            [0, 1].map(|x| canvas.get(x, 0))
        };
        let (lesser, red) = ((0, Color::Green.into()), Ink::new(Color::Red).priority(2));
        assert_eq!(lit([lesser, (1, red)]), [Some(Color::Red); 2]);
        assert_eq!(lit([lesser, (1, red.exclusive())]), [None, Some(Color::Red)]);
        assert_eq!(lit([(1, red.exclusive()), lesser]), [None, Some(Color::Red)]);
        // An ink that lights nothing in a cell has no claim on it.
        assert_eq!(lit([lesser, (1, red.exclusive().halftone(0.1))]), [Some(Color::Green), None]);
    }

    #[test]
    fn only_the_dots_of_a_bold_ink_are_bold() {
        let (mut canvas, mut buffer) = (Canvas::new(4, 1), Buffer::empty(Area::new(0, 0, 4, 1)));
        canvas.fill(canvas.bounds(), Ink::new(Color::Red).bold());
        canvas.render(buffer.area, &mut buffer);
        canvas.set(2, 0, Color::Green);
        canvas.clear_rect(Rect::new(4.0, 0.0, 2.0, 4.0));
        canvas.text(vec2(6.0, 0.0), "a", Color::Reset);
        canvas.render(buffer.area, &mut buffer);
        let bold = [0, 1, 2, 3].map(|x| buffer[(x, 0)].modifier == Modifier::BOLD);
        assert_eq!(bold, [true, false, false, false]);
    }

    #[test]
    fn no_stale_text_is_left_in_the_area_or_on_the_canvas() {
        let mut canvas = Canvas::new(2, 1);
        canvas.text(Vec2::ZERO, "hi", Color::Reset);
        canvas.clear_rect(canvas.bounds());
        let mut buffer = Buffer::with_lines(["stale", "texts"]);
        canvas.render(Area::new(0, 0, 4, 2), &mut buffer);
        assert_eq!(buffer, Buffer::with_lines(["    e", "    s"]));
    }

    #[test]
    fn text_clips_on_both_sides_and_empty_cells_are_spaces() {
        let mut canvas = Canvas::new(4, 2);
        canvas.text(vec2(-2.0, 0.0), "a\x1bbcdefg", Color::Reset);
        canvas.text(vec2(2.0, 4.0), "日本", Color::Reset);
        let mut buffer = Buffer::empty(Area::new(0, 0, 5, 2));
        canvas.render(buffer.area, &mut buffer);
        assert_eq!(buffer, Buffer::with_lines(["bcde ", " 日  "]));
    }
}

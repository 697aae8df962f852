//! Cells as pixels, with no font but our own.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::symbols::{braille::BRAILLE, pixel::OCTANTS};

use crate::app::widgets::ascii_for;
use crate::canvas::{Color, pixel_glyph};

pub(super) struct Raster<T> {
    pub pixels: Vec<T>,
    pub width: usize,
    pub height: usize,
    /// A cell is 4 x 8 times this many pixels.
    scale: usize,
}

impl<T: Copy + Default> Raster<T> {
    pub fn new(area: Rect, scale: usize) -> Self {
        let (width, height) =
            (usize::from(area.width) * 4 * scale, usize::from(area.height) * 8 * scale);
        Self { pixels: vec![T::default(); width * height], width, height, scale }
    }

    /// `pixel` converts a colour. Its second argument is true for a background.
    pub fn paint(&mut self, buffer: &Buffer, pixel: impl Fn(Color, bool) -> T) {
        let (scale, columns) = (self.scale, usize::from(buffer.area.width));
        for (index, cell) in buffer.content.iter().enumerate() {
            let (left, top) = (index % columns * 4 * scale, index / columns * 8 * scale);
            let mut block = |x: usize, y: usize, width: usize, height: usize, color| {
                for row in top + y..top + y + height {
                    self.pixels[row * self.width + left + x..][..width].fill(color);
                }
            };
            block(0, 0, 4 * scale, 8 * scale, pixel(cell.bg, true));
            let (glyph, ink) = (cell.symbol().chars().next().unwrap_or(' '), pixel(cell.fg, false));
            // A braille dot lights a quarter of its square, and in bold about half. Blocks fill it.
            let (pitch, bold) = (2 * scale, usize::from(cell.modifier.contains(Modifier::BOLD)));
            let braille =
                || Some((pattern(&BRAILLE, glyph)?, scale + bold, scale + bold * (scale - 1)));
            match braille().or_else(|| Some((pattern(&OCTANTS, glyph)?, pitch, pitch))) {
                Some((dots, width, height)) => {
                    for dot in (0..8).filter(|dot| dots >> dot & 1 == 1) {
                        block(dot % 2 * pitch, dot / 2 * pitch, width, height, ink);
                    }
                }
                // In so small a font a ring would be taken for a zero.
                None if glyph == '●' => block(0, 3 * scale, 3 * scale, 3 * scale, ink),
                None => {
                    let bitmap = pixel_glyph(ascii_for(glyph).unwrap_or(glyph));
                    for (at, _) in bitmap.iter().enumerate().filter(|it| *it.1 == b'#') {
                        block(at % 4 * scale, (at / 4 + 2) * scale, scale, scale, ink);
                    }
                }
            }
        }
    }
}

/// The dots that a glyph lights, if it is in the table. The octant table has the half blocks too.
fn pattern(table: &[char; 256], glyph: char) -> Option<usize> {
    if glyph == ' ' { Some(0) } else { table.iter().position(|&other| other == glyph) }
}

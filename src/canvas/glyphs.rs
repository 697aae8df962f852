use std::sync::LazyLock;

use ratatui::buffer::Cell;
use ratatui::symbols::{braille::BRAILLE, pixel::OCTANTS};

/// The characters that stand for a cell's dots. All of them show the same field of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glyphs {
    /// Braille patterns: every dot, in nearly every font.
    #[default]
    Braille,
    /// Block octants: every dot, as solid squares. Needs Unicode 16.
    Octant,
    /// Half blocks: two squares to a cell.
    Half,
    /// The ASCII character that looks most like the dots.
    Ascii,
}

impl Glyphs {
    /// For each pattern of dots, its [`packed`] symbol and a ready-made buffer cell.
    pub(super) fn table(self) -> &'static [(u32, Cell); 256] {
        static TABLES: LazyLock<[[(u32, Cell); 256]; 4]> = LazyLock::new(|| {
            let entry = |cell: Cell| (packed(cell.symbol()), cell);
            [Glyphs::Braille, Glyphs::Octant, Glyphs::Half, Glyphs::Ascii]
                .map(|glyphs| std::array::from_fn(|dots| entry(glyphs.glyph(dots as u8).into())))
        });
        &TABLES[self as usize]
    }

    fn glyph(self, dots: u8) -> char {
        let (upper, lower) = ((dots & 0x0f).count_ones(), (dots & 0xf0).count_ones());
        match self {
            // Some fonts draw the unlit dots of the blank braille pattern.
            _ if dots == 0 => ' ',
            Self::Braille => BRAILLE[usize::from(dots)],
            Self::Octant => OCTANTS[usize::from(dots)],
            Self::Half if upper >= 2 * lower => '▀',
            Self::Half if lower >= 2 * upper => '▄',
            Self::Half => '█',
            Self::Ascii => {
                let difference = |&&(_, like): &&(char, u8)| (like ^ dots).count_ones();
                ASCII.iter().min_by_key(difference).map_or('#', |&(letter, _)| letter)
            }
        }
    }
}

/// A symbol's bytes as one number, or 0 if no glyph has its length.
#[inline]
pub(super) fn packed(symbol: &str) -> u32 {
    match *symbol.as_bytes() {
        [a] => a.into(),
        [a, b, c] => u32::from_le_bytes([a, b, c, 0]),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => 0,
    }
}

/// Characters and the dots that they resemble, with the top row in the lowest two bits.
const ASCII: [(char, u8); 23] = [
    ('\'', 0b00_00_00_01),
    ('\'', 0b00_00_00_10),
    ('.', 0b00_01_00_00),
    ('.', 0b00_10_00_00),
    ('.', 0b01_00_00_00),
    (',', 0b10_00_00_00),
    ('`', 0b00_00_01_00),
    ('`', 0b00_00_10_00),
    ('"', 0b00_00_00_11),
    ('-', 0b00_00_11_00),
    ('-', 0b00_11_00_00),
    ('_', 0b11_00_00_00),
    ('=', 0b00_00_11_11),
    ('+', 0b00_11_11_00),
    ('m', 0b11_11_00_00),
    ('|', 0b01_01_01_01),
    ('|', 0b10_10_10_10),
    ('/', 0b01_01_10_10),
    ('\\', 0b10_10_01_01),
    ('/', 0b11_11_10_10),
    ('\\', 0b11_11_01_01),
    ('o', 0b11_11_11_00),
    ('#', 0b11_11_11_11),
];

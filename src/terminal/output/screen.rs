//! What the terminal shows, and which of its cells a frame changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use ratatui::buffer::Cell;
use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

use super::ansi::Style;
use super::color::{self, ColorCache, ColorDepth};
use crate::canvas::PackedColor;

/// A cell as the terminal shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScreenCell {
    /// The bytes of a narrow symbol, or the hash of any other.
    glyph: u32,
    pub style: Style,
}

const BLANK: u32 = b' ' as u32;
/// None of these is valid UTF-8, so no symbol is taken for them.
const HASHES: Range<u32> = 1 << 30..1 << 31;
const UNKNOWN: u32 = u32::MAX;
const WIDE_TAIL: u32 = u32::MAX - 1;

impl ScreenCell {
    /// Whether nothing shows but the background, so that any foreground will do.
    pub fn is_blank(self) -> bool {
        self.glyph == BLANK && self.style.modifiers == 0
    }

    /// Whether the symbol on its left covers it.
    #[cfg(feature = "app")]
    pub fn is_covered(self) -> bool {
        self.glyph == WIDE_TAIL
    }

    /// The symbol's bytes and their number, if it takes one column in every terminal.
    #[inline]
    pub fn narrow_symbol(self) -> Option<([u8; 4], usize)> {
        let length = 4 - self.glyph.leading_zeros() as usize / 8;
        (!HASHES.contains(&self.glyph)).then_some((self.glyph.to_le_bytes(), length))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ChangedCell {
    /// The [`Style::key`] of the cells that it is sent with.
    pub group: u64,
    pub column: u16,
    pub row: u16,
}

#[derive(Debug)]
pub(super) struct Screen {
    pub colors: ColorCache,
    pub size: Size,
    pub cells: Vec<ScreenCell>,
    /// This frame's changes, in reading order.
    pub changes: Vec<ChangedCell>,
    /// Each cell's colours before conversion, so that only changed ones are converted again.
    originals: Vec<[PackedColor; 2]>,
    /// The style with which the latest change is to be sent.
    last: Style,
}

impl Screen {
    pub fn new(depth: ColorDepth) -> Self {
        Self {
            colors: ColorCache::new(depth),
            size: Size::ZERO,
            cells: Vec::new(),
            changes: Vec::new(),
            originals: Vec::new(),
            last: Style::default(),
        }
    }

    /// Returns whether the size is new, which leaves every cell unknown.
    pub fn start_frame(&mut self, size: Size) -> bool {
        self.changes.clear();
        self.last = Style::default();
        let is_resized = std::mem::replace(&mut self.size, size) != size;
        if is_resized {
            let count = usize::from(size.width) * usize::from(size.height);
            self.cells.clear();
            self.cells.resize(count, ScreenCell { glyph: UNKNOWN, style: Style::default() });
            self.originals.resize(count, Default::default());
        }
        is_resized
    }

    /// Sets the cells of a buffer's row that have changed, which are usually few.
    pub fn set_row(&mut self, row: usize, cells: &[Cell]) {
        let start = row * cells.len();
        let mut at = 0;
        while let Some(same) =
            first_change(&cells[at..], &self.cells[start + at..], &self.originals[start + at..])
        {
            at += same;
            let cell = &cells[at];
            let (glyph, wide) = glyph_id(cell.symbol());
            let covers = wide && at + 1 < cells.len();
            let glyph = if wide && !covers { BLANK } else { glyph };
            self.set(at, row, glyph, packed_colors(cell), cell.modifier.bits());
            if covers {
                self.cells[start + at + 1].glyph = WIDE_TAIL;
            }
            at += 1 + usize::from(covers);
        }
    }

    /// Cells must be set in reading order. The colours are the foreground and the background.
    #[inline(always)]
    pub fn set(
        &mut self,
        column: usize,
        row: usize,
        glyph: u32,
        colors: [PackedColor; 2],
        modifiers: u16,
    ) {
        let (index, modifiers) = (row * usize::from(self.size.width) + column, modifiers.into());
        self.originals[index] = colors;
        let is_blank = glyph == BLANK && modifiers == 0;
        let foreground = if is_blank { color::DEFAULT } else { self.colors.code(colors[0], false) };
        let background = self.colors.code(colors[1], true);
        let new = ScreenCell { glyph, style: Style { background, foreground, modifiers } };
        if std::mem::replace(&mut self.cells[index], new) == new {
            return;
        }
        // A blank is sent with its neighbour's style, which saves a cursor move.
        if !is_blank || background != self.last.background {
            self.last = new.style;
        }
        let (column, row) = (column as u16, row as u16);
        if let Some(before) = self.changes.last_mut()
            && (before.column + 1, before.row) == (column, row)
            && self.cells[index - 1].is_blank()
            && self.cells[index - 1].style.background == background
        {
            before.group = Style { modifiers: 0, ..self.last }.key();
        }
        self.changes.push(ChangedCell {
            group: Style { modifiers, ..self.last }.key(),
            column,
            row,
        });
    }
}

#[inline]
fn packed_colors(cell: &Cell) -> [PackedColor; 2] {
    [PackedColor::new(cell.fg), PackedColor::new(cell.bg)]
}

/// The index of the first cell that may have changed. Most of a buffer's time is spent here.
#[inline]
fn first_change(
    cells: &[Cell],
    shown: &[ScreenCell],
    colors: &[[PackedColor; 2]],
) -> Option<usize> {
    cells.iter().zip(shown).zip(colors).position(|((cell, shown), colors)| {
        let glyph = match *cell.symbol().as_bytes() {
            [letter] => letter.into(),
            [a, b, c] => u32::from_le_bytes([a, b, c, 0]),
            _ => return true,
        };
        glyph != shown.glyph
            || packed_colors(cell) != *colors
            || u32::from(cell.modifier.bits()) != shown.style.modifiers
    })
}

/// A number that stands for the symbol, and whether it takes two columns.
#[inline]
fn glyph_id(symbol: &str) -> (u32, bool) {
    // ASCII, braille, box drawing, blocks and octants take one column everywhere.
    match *symbol.as_bytes() {
        [letter @ b' '..=b'~'] => (letter.into(), false),
        [a @ 0xe2, b @ (0xa0..=0xa3 | 0x94..=0x95), c] | [a @ 0xe2, b @ 0x96, c @ 0x80..=0x9f] => {
            (u32::from_le_bytes([a, b, c, 0]), false)
        }
        [a @ 0xf0, b @ 0x9c, c @ 0xb4..=0xba, d] | [a @ 0xf0, b @ 0x9f, c @ 0xac..=0xaf, d] => {
            (u32::from_le_bytes([a, b, c, d]), false)
        }
        _ => hashed_glyph_id(symbol),
    }
}

fn hashed_glyph_id(symbol: &str) -> (u32, bool) {
    if symbol.width() == 0 || symbol.contains(char::is_control) {
        return (BLANK, false);
    }
    let mut hasher = DefaultHasher::new();
    symbol.hash(&mut hasher);
    (hasher.finish() as u32 >> 2 | HASHES.start, symbol.width() > 1)
}

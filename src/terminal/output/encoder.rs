use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::ansi::{AnsiWriter, Style};
use super::color::{self, ColorCache, ColorDepth};
use crate::canvas::{Canvas, CanvasBuffer};

/// Turns a run of ratatui buffers into the bytes that show them.
///
/// It sends only the cells that changed, grouped by colour: moving the cursor takes about 4 bytes,
/// and changing a colour up to 19. A frame comes inside synchronized-update marks, and one in which
/// nothing changed is empty.
///
/// ```
/// use dotdash::terminal::{ColorDepth, Encoder};
/// use ratatui::buffer::Buffer;
///
/// let mut encoder = Encoder::new(ColorDepth::Ansi256);
/// let frame = Buffer::with_lines(["hello"]);
/// assert!(!encoder.encode(&frame).is_empty());
/// assert!(encoder.encode(&frame).is_empty());
/// ```
#[derive(Debug)]
#[doc(alias("diff", "ANSI", "SGR"))]
pub struct Encoder {
    colors: ColorCache,
    size: Size,
    shown: Vec<ScreenCell>,
    /// Each cell's colours before conversion, so that only changed ones are converted again.
    originals: Vec<[Color; 2]>,
    /// The style and index of each changed cell, packed so that sorting groups them by style.
    changes: Vec<u128>,
    /// The same for the first of each run of changes in one style, with its place in `changes`.
    /// There are far fewer of these to sort.
    runs: Vec<u128>,
    out: AnsiWriter,
    canvas: CanvasBuffer,
}

/// A cell as the terminal shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ScreenCell {
    /// The bytes of a short symbol, or the hash of a long one.
    glyph: u32,
    style: Style,
}

const BLANK: u32 = b' ' as u32;
/// Neither of these is valid UTF-8, so no symbol is taken for them.
const UNKNOWN: u32 = u32::MAX;
const WIDE_TAIL: u32 = u32::MAX - 1;

impl ScreenCell {
    /// Whether nothing shows but the background, so that any foreground will do.
    fn is_blank(self) -> bool {
        self.glyph == BLANK && self.style.modifiers == 0
    }
}

impl Encoder {
    /// An encoder for a terminal whose contents are unknown.
    pub fn new(depth: ColorDepth) -> Self {
        Self {
            colors: ColorCache::new(depth),
            size: Size::ZERO,
            shown: Vec::new(),
            originals: Vec::new(),
            changes: Vec::new(),
            runs: Vec::new(),
            out: AnsiWriter::default(),
            canvas: CanvasBuffer::default(),
        }
    }

    /// The bytes that turn the last frame into this one, which starts at the top left corner.
    pub fn encode(&mut self, buffer: &Buffer) -> &[u8] {
        self.canvas.invalidate();
        let width = usize::from(buffer.area.width);
        self.encode_spans(
            buffer,
            (0..buffer.area.height.into()).map(|row: usize| row * width..(row + 1) * width),
        );
        &self.out.bytes
    }

    /// The same for a frame that is only a canvas. It is quicker than rendering that to a buffer,
    /// because the cells that have not changed never go through one.
    ///
    /// ```
    /// use dotdash::{prelude::*, terminal::{ColorDepth, Encoder}};
    ///
    /// let (mut encoder, mut canvas) = (Encoder::new(ColorDepth::None), Canvas::new(9, 2));
    /// encoder.encode_canvas(&canvas);
    /// canvas.set(0, 0, Color::Red);
    /// assert!(encoder.encode_canvas(&canvas).len() < 30);
    /// ```
    pub fn encode_canvas(&mut self, canvas: &Canvas) -> &[u8] {
        let mut own = std::mem::take(&mut self.canvas);
        own.update(canvas);
        self.encode_spans(&own.buffer, own.written.iter().cloned());
        self.canvas = own;
        &self.out.bytes
    }

    /// Encodes the changes within `spans`, which are indices of cells, each within a row.
    fn encode_spans(&mut self, buffer: &Buffer, spans: impl Iterator<Item = Range<usize>>) {
        if self.size != buffer.area.as_size() {
            self.size = buffer.area.as_size();
            self.shown.clear();
            let unknown = ScreenCell { glyph: UNKNOWN, style: Style::default() };
            self.shown.resize(buffer.content.len(), unknown);
            self.originals.resize(buffer.content.len(), [Color::Reset; 2]);
            (self.out.style, self.out.cursor) = (None, None);
        }
        self.out.bytes.clear();
        self.changes.clear();
        let mut last = Style::default();
        spans.for_each(|span| self.find_changes(buffer, span, &mut last));
        if !self.changes.is_empty() {
            let style = |change: u128| change >> 32;
            let mut start = 0;
            self.runs.clear();
            for run in self.changes.chunk_by(|&a, &b| style(a) == style(b)) {
                self.runs.push(style(run[0]) << 32 | start as u128);
                start += run.len();
            }
            self.runs.sort_unstable();
            // Beginning with the colours that the last frame ended in saves changing them.
            let first = sort_key(self.out.style.unwrap_or_default(), 0, 0);
            let earlier = self.runs.partition_point(|&run| run < first);
            self.out.bytes.extend(b"\x1b[?2026h");
            for run in (earlier..self.runs.len()).chain(0..earlier) {
                let (own, mut at) = (style(self.runs[run]), self.runs[run] as u32 as usize);
                while let Some(&change) = self.changes.get(at).filter(|&&it| style(it) == own) {
                    self.send(change as u32 as usize, buffer);
                    at += 1;
                }
            }
            self.out.bytes.extend(b"\x1b[?2026l");
        }
    }

    pub(crate) fn depth(&self) -> ColorDepth {
        self.colors.depth
    }

    /// `last` is the style with which the latest change is to be sent.
    fn find_changes(&mut self, buffer: &Buffer, span: Range<usize>, last: &mut Style) {
        let (start, cells) = (span.start, &buffer.content[span.clone()]);
        let (shown, originals) = (&mut self.shown[span.clone()], &mut self.originals[span]);
        let mut at = 0;
        while let Some(same) = first_change(&cells[at..], &shown[at..], &originals[at..]) {
            at += same;
            let cell = &cells[at];
            originals[at] = [cell.fg, cell.bg];
            let (glyph, wide) = glyph_id(cell.symbol());
            let covers = wide && at + 1 < cells.len();
            let new = convert(cell, if wide && !covers { BLANK } else { glyph }, &mut self.colors);
            if std::mem::replace(&mut shown[at], new) != new {
                // A blank is sent with its neighbour's style, which saves a cursor move.
                if !new.is_blank() || new.style.background != last.background {
                    *last = new.style;
                }
                let index = start + at;
                let follows_blank = at > 0
                    && shown[at - 1].is_blank()
                    && shown[at - 1].style.background == last.background;
                if follows_blank
                    && let Some(blank) = self.changes.last_mut()
                    && *blank as u32 as usize == index - 1
                {
                    *blank = sort_key(*last, 0, index - 1);
                }
                self.changes.push(sort_key(*last, new.style.modifiers, index));
            }
            if covers {
                shown[at + 1].glyph = WIDE_TAIL;
            }
            at += 1 + usize::from(covers);
        }
    }

    fn send(&mut self, index: usize, buffer: &Buffer) {
        let width = usize::from(self.size.width);
        let (column, row) = (index % width, index / width);
        let (new, out) = (self.shown[index], &mut self.out);
        out.set_style(new.style, new.is_blank());

        // Over a short stretch of background, spaces are shorter than a move.
        let clear = |over: &ScreenCell| {
            over.is_blank()
                && new.style.modifiers == 0
                && over.style.background == new.style.background
        };
        match out.cursor {
            Some((x, y))
                if y == row
                    && (x..x + 4).contains(&column)
                    && self.shown[index - (column - x)..index].iter().all(clear) =>
            {
                out.bytes.extend(&b"   "[..column - x]);
            }
            _ => out.move_to(column, row),
        }

        let symbol = if new.glyph == BLANK { " " } else { buffer.content[index].symbol() };
        out.bytes.extend(symbol.as_bytes());
        // Terminals disagree on the width of other characters, and on the last column.
        out.cursor = (is_narrow(symbol) && column + 1 < width).then_some((column + 1, row));
    }

    /// A buffer as lines of text, coloured by escape sequences unless `depth` is none.
    #[cfg(feature = "app")]
    pub(crate) fn print(buffer: &Buffer, depth: ColorDepth) -> Vec<u8> {
        let (mut out, mut colors) = (AnsiWriter::default(), ColorCache::new(depth));
        for cells in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
            let mut covered = false;
            for cell in cells {
                if !std::mem::take(&mut covered) {
                    let (glyph, wide) = glyph_id(cell.symbol());
                    covered = wide;
                    if depth != ColorDepth::None {
                        let new = convert(cell, glyph, &mut colors);
                        out.set_style(new.style, new.is_blank());
                    }
                    out.bytes.extend(if glyph == BLANK { " " } else { cell.symbol() }.as_bytes());
                }
            }
            out.bytes.extend(if out.style.take().is_some() { &b"\x1b[m\n"[..] } else { b"\n" });
        }
        out.bytes
    }
}

#[inline]
fn sort_key(group: Style, modifiers: u32, index: usize) -> u128 {
    let parts = [group.background, modifiers, group.foreground, index as u32];
    parts.into_iter().fold(0, |packed, part| packed << 32 | u128::from(part))
}

/// The index of the first cell that may have changed. Most of a frame's time is spent here.
#[inline]
fn first_change(cells: &[Cell], shown: &[ScreenCell], colors: &[[Color; 2]]) -> Option<usize> {
    cells.iter().zip(shown).zip(colors).position(|((cell, shown), colors)| {
        let glyph = match *cell.symbol().as_bytes() {
            [letter] => letter.into(),
            [a, b, c] => u32::from_le_bytes([a, b, c, 0]),
            _ => return true,
        };
        glyph != shown.glyph
            || cell.fg != colors[0]
            || cell.bg != colors[1]
            || u32::from(cell.modifier.bits()) != shown.style.modifiers
    })
}

#[inline]
fn convert(cell: &Cell, glyph: u32, colors: &mut ColorCache) -> ScreenCell {
    let modifiers = u32::from(cell.modifier.bits());
    let blank = glyph == BLANK && modifiers == 0;
    let foreground = if blank { color::DEFAULT } else { colors.code(cell.fg, false) };
    let background = colors.code(cell.bg, true);
    ScreenCell { glyph, style: Style { background, foreground, modifiers } }
}

/// ASCII, braille, box drawing, blocks and octants take one column everywhere.
#[inline]
fn is_narrow(symbol: &str) -> bool {
    matches!(
        symbol.as_bytes(),
        [b' '..=b'~']
            | [0xe2, 0xa0..=0xa3 | 0x94..=0x95, _]
            | [0xe2, 0x96, 0x80..=0x9f]
            | [0xf0, 0x9c, 0xb4..=0xb7, _]
    )
}

/// A number that stands for the symbol, and whether it takes two columns.
#[inline]
fn glyph_id(symbol: &str) -> (u32, bool) {
    match *symbol.as_bytes() {
        [letter @ b' '..=b'~'] => (letter.into(), false),
        [a, b, c] if is_narrow(symbol) => (u32::from_le_bytes([a, b, c, 0]), false),
        [a, b, c, d] if is_narrow(symbol) => (u32::from_le_bytes([a, b, c, d]), false),
        _ => hashed_glyph_id(symbol),
    }
}

fn hashed_glyph_id(symbol: &str) -> (u32, bool) {
    if symbol.width() == 0 || symbol.contains(char::is_control) {
        return (BLANK, false);
    }
    let mut hasher = DefaultHasher::new();
    symbol.hash(&mut hasher);
    (hasher.finish() as u32 >> 2 | 1 << 30, symbol.width() > 1)
}

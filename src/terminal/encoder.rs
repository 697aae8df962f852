use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::color::{self, Code, ColorDepth};

/// Turns a run of ratatui buffers into the bytes that show them.
///
/// It sends only the cells that changed, and sends them colour by colour: moving the cursor takes
/// about 4 bytes, and changing a colour up to 19. A frame comes inside synchronized-update marks,
/// and one in which nothing changed is empty.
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
pub struct Encoder {
    depth: ColorDepth,
    size: Size,
    shown: Vec<Spot>,
    /// The style and index of each changed cell, packed so that sorting groups them by style.
    changes: Vec<u128>,
    pen: Pen,
}

/// A cell as the terminal shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    /// The bytes of a short symbol, or the hash of a long one.
    glyph: u32,
    style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Style {
    background: Code,
    foreground: Code,
    modifiers: u32,
}

const BLANK: u32 = b' ' as u32;
/// Neither of these is valid UTF-8, so no symbol is taken for them.
const UNKNOWN: u32 = u32::MAX;
const UNDER_WIDE: u32 = u32::MAX - 1;

impl Spot {
    /// Whether nothing shows but the background, so that any foreground will do.
    fn is_bare(self) -> bool {
        self.glyph == BLANK && self.style.modifiers == 0
    }
}

impl Encoder {
    /// An encoder for a terminal whose contents are unknown.
    pub fn new(depth: ColorDepth) -> Self {
        let (shown, changes) = (Vec::new(), Vec::new());
        Self { depth, size: Size::ZERO, shown, changes, pen: Pen::default() }
    }

    /// The bytes that turn the last frame into this one, which starts at the top left corner.
    pub fn encode(&mut self, buffer: &Buffer) -> &[u8] {
        if self.size != buffer.area.as_size() {
            self.size = buffer.area.as_size();
            self.shown.clear();
            self.shown
                .resize(buffer.content.len(), Spot { glyph: UNKNOWN, style: Style::default() });
            (self.pen.style, self.pen.at) = (None, None);
        }
        self.pen.bytes.clear();
        self.find_changes(buffer);
        if !self.changes.is_empty() {
            self.changes.sort_unstable();
            self.pen.bytes.extend(b"\x1b[?2026h");
            for change in 0..self.changes.len() {
                self.send(self.changes[change] as u32 as usize, buffer);
            }
            self.pen.bytes.extend(b"\x1b[?2026l");
        }
        &self.pen.bytes
    }

    fn find_changes(&mut self, buffer: &Buffer) {
        self.changes.clear();
        let width = usize::from(self.size.width).max(1);
        let mut last = Style::default();
        let rows = buffer.content.chunks(width).zip(self.shown.chunks_mut(width));
        for (row, (cells, shown)) in rows.enumerate() {
            let mut covered = false;
            for (column, (cell, shown)) in cells.iter().zip(shown).enumerate() {
                if std::mem::take(&mut covered) {
                    shown.glyph = UNDER_WIDE;
                    continue;
                }
                let (glyph, wide) = identify(cell.symbol());
                covered = wide && column + 1 < width;
                let spot = spot(cell, if wide && !covered { BLANK } else { glyph }, self.depth);
                if spot != *shown {
                    *shown = spot;
                    // A blank travels with its neighbour, which saves a move.
                    if !spot.is_bare() || spot.style.background != last.background {
                        last = spot.style;
                    }
                    let key = u64::from(last.background) << 32 | u64::from(last.foreground);
                    let place =
                        u64::from(spot.style.modifiers) << 32 | (row * width + column) as u64;
                    self.changes.push(u128::from(key) << 64 | u128::from(place));
                }
            }
        }
    }

    fn send(&mut self, index: usize, buffer: &Buffer) {
        let width = usize::from(self.size.width);
        let (column, row) = (index % width, index / width);
        let (spot, pen) = (self.shown[index], &mut self.pen);
        pen.restyle(spot.style, spot.is_bare());

        // Over a short stretch of background, spaces are shorter than a move.
        let clear = |over: &Spot| {
            over.is_bare()
                && spot.style.modifiers == 0
                && over.style.background == spot.style.background
        };
        match pen.at {
            Some((x, y))
                if y == row
                    && (x..x + 4).contains(&column)
                    && self.shown[index - (column - x)..index].iter().all(clear) =>
            {
                pen.bytes.extend(&b"   "[..column - x]);
            }
            _ => pen.go_to(column, row),
        }

        let symbol = if spot.glyph == BLANK { " " } else { buffer.content[index].symbol() };
        pen.bytes.extend(symbol.as_bytes());
        // Terminals disagree on the width of other characters, and on the last column.
        pen.at = (is_narrow(symbol) && column + 1 < width).then_some((column + 1, row));
    }
}

impl Encoder {
    /// A buffer as lines of text, coloured by escape sequences unless `depth` is none.
    pub(crate) fn print(buffer: &Buffer, depth: ColorDepth) -> Vec<u8> {
        let mut pen = Pen::default();
        for cells in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
            let mut covered = false;
            for cell in cells {
                if !std::mem::take(&mut covered) {
                    let (glyph, wide) = identify(cell.symbol());
                    covered = wide;
                    if depth != ColorDepth::None {
                        let spot = spot(cell, glyph, depth);
                        pen.restyle(spot.style, spot.is_bare());
                    }
                    pen.bytes.extend(if glyph == BLANK { " " } else { cell.symbol() }.as_bytes());
                }
            }
            pen.bytes.extend(if pen.style.take().is_some() { &b"\x1b[m\n"[..] } else { b"\n" });
        }
        pen.bytes
    }
}

#[inline]
fn spot(cell: &Cell, glyph: u32, depth: ColorDepth) -> Spot {
    let modifiers = u32::from(cell.modifier.bits());
    let bare = glyph == BLANK && modifiers == 0;
    let foreground = if bare { color::DEFAULT } else { depth.code(cell.fg, false) };
    Spot { glyph, style: Style { background: depth.code(cell.bg, true), foreground, modifiers } }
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
fn identify(symbol: &str) -> (u32, bool) {
    match *symbol.as_bytes() {
        [letter @ b' '..=b'~'] => (letter.into(), false),
        [a, b, c] if is_narrow(symbol) => (u32::from_le_bytes([a, b, c, 0]), false),
        [a, b, c, d] if is_narrow(symbol) => (u32::from_le_bytes([a, b, c, d]), false),
        _ => identify_rare(symbol),
    }
}

fn identify_rare(symbol: &str) -> (u32, bool) {
    if symbol.width() == 0 || symbol.contains(char::is_control) {
        return (BLANK, false);
    }
    let mut hasher = DefaultHasher::new();
    symbol.hash(&mut hasher);
    (hasher.finish() as u32 >> 2 | 1 << 30, symbol.width() > 1)
}

/// The bytes of a frame, and the terminal's cursor and style after them, where those are known.
#[derive(Debug, Default)]
struct Pen {
    bytes: Vec<u8>,
    at: Option<(usize, usize)>,
    style: Option<Style>,
}

impl Pen {
    fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.bytes.push(b'0' + (number % 10) as u8);
    }

    fn parameters(&mut self, parameters: &[usize]) {
        for &parameter in parameters {
            self.number(parameter);
            self.bytes.push(b';');
        }
    }

    /// Ends a sequence, in place of the last parameter's separator.
    fn finish(&mut self, command: u8) {
        self.bytes.pop_if(|last| *last == b';');
        self.bytes.push(command);
    }

    fn go_to(&mut self, column: usize, row: usize) {
        self.bytes.extend(b"\x1b[");
        let (count, command) = match self.at {
            Some((x, y)) if y == row && x < column => (column - x, b'C'),
            Some((x, y)) if y == row && x > column => (x - column, b'D'),
            Some((x, y)) if y < row && x == column => (row - y, b'B'),
            _ => {
                self.parameters(&[row + 1, column + 1]);
                return self.finish(b'H');
            }
        };
        if count > 1 {
            self.number(count);
        }
        self.finish(command);
    }

    fn restyle(&mut self, mut wanted: Style, any_foreground: bool) {
        let kept = self.style.filter(|style| style.modifiers == wanted.modifiers);
        if any_foreground {
            wanted.foreground = kept.unwrap_or_default().foreground;
        }
        if self.style.replace(wanted) == Some(wanted) {
            return;
        }
        self.bytes.extend(b"\x1b[");
        if kept.is_none() {
            self.parameters(&[0]);
            for (modifier, parameter) in MODIFIERS {
                if wanted.modifiers & u32::from(modifier.bits()) != 0 {
                    self.parameters(&[parameter]);
                }
            }
        }
        let had = kept.unwrap_or_default();
        if had.foreground != wanted.foreground {
            self.color(wanted.foreground, 30);
        }
        if had.background != wanted.background {
            self.color(wanted.background, 40);
        }
        self.finish(b'm');
    }

    fn color(&mut self, code: Code, base: usize) {
        let [_, red, green, low] = code.to_be_bytes().map(usize::from);
        match (code & 0xff00_0000, low) {
            (color::RGB, blue) => self.parameters(&[base + 8, 2, red, green, blue]),
            (color::INDEXED, ..8) => self.parameters(&[base + low]),
            (color::INDEXED, ..16) => self.parameters(&[base + 52 + low]),
            (color::INDEXED, _) => self.parameters(&[base + 8, 5, low]),
            _ => self.parameters(&[base + 9]),
        }
    }
}

const MODIFIERS: [(Modifier, usize); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

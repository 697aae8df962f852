use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::Modifier;

use super::ansi::{AnsiWriter, Style};
use super::color::ColorDepth;
use super::groups::Groups;
use super::screen::{ChangedCell, Screen, ScreenCell};
use crate::canvas::{Canvas, CanvasDiff, Change};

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
    screen: Screen,
    canvas: CanvasDiff,
    groups: Groups,
    out: AnsiWriter,
}

impl Encoder {
    /// An encoder for a terminal whose contents are unknown.
    pub fn new(depth: ColorDepth) -> Self {
        Self {
            screen: Screen::new(depth),
            canvas: CanvasDiff::default(),
            groups: Groups::default(),
            out: AnsiWriter::default(),
        }
    }

    /// The bytes that turn the last frame into this one, which starts at the top left corner.
    pub fn encode(&mut self, buffer: &Buffer) -> &[u8] {
        self.canvas.invalidate();
        self.start_frame(buffer.area.as_size());
        rows(buffer).enumerate().for_each(|(row, cells)| self.screen.set_row(row, cells));
        send_changes(&self.screen, buffer, &mut self.groups, &mut self.out)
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
        self.start_frame(canvas.area().as_size());
        self.canvas.update(canvas, |row, change| match change {
            Change::Row(cells) => self.screen.set_row(row, cells),
            Change::Cell(column, glyph, cell) => {
                let modifiers = if cell.bold { Modifier::BOLD.bits() } else { 0 };
                self.screen.set(column, row, glyph, [cell.color, cell.background], modifiers);
            }
        });
        send_changes(&self.screen, &self.canvas.buffer, &mut self.groups, &mut self.out)
    }

    pub(crate) fn depth(&self) -> ColorDepth {
        self.screen.colors.depth
    }

    fn start_frame(&mut self, size: Size) {
        if self.screen.start_frame(size) {
            (self.out.style, self.out.cursor) = (None, None);
        }
        self.out.bytes.clear();
    }

    /// A buffer as lines of text, coloured by escape sequences unless `depth` is none.
    #[cfg(feature = "app")]
    pub(crate) fn print(buffer: &Buffer, depth: ColorDepth) -> Vec<u8> {
        let (mut out, mut screen) = (AnsiWriter::default(), Screen::new(depth));
        for cells in rows(buffer) {
            screen.start_frame(Size::new(buffer.area.width, 1));
            screen.set_row(0, cells);
            for (&shown, cell) in screen.cells.iter().zip(cells).filter(|it| !it.0.is_covered()) {
                if depth != ColorDepth::None {
                    out.set_style(shown.style, shown.is_blank());
                }
                match shown.narrow_symbol() {
                    Some((bytes, length)) => out.write(bytes, length),
                    None => out.bytes.extend(cell.symbol().as_bytes()),
                }
            }
            out.bytes.extend(if out.style.take().is_some() { &b"\x1b[m\n"[..] } else { b"\n" });
        }
        out.bytes
    }
}

fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1))
}

/// `symbols` is read only for the symbols that the screen keeps as a hash.
fn send_changes<'a>(
    screen: &Screen,
    symbols: &Buffer,
    groups: &mut Groups,
    out: &'a mut AnsiWriter,
) -> &'a [u8] {
    if !screen.changes.is_empty() {
        out.bytes.extend(b"\x1b[?2026h");
        // Beginning with the colours that the last frame ended in saves changing them.
        let first = Style { modifiers: 0, ..out.style.unwrap_or_default() }.key();
        groups.order(&screen.changes, first, |change| send(screen, change, symbols, out));
        out.bytes.extend(b"\x1b[?2026l");
    }
    &out.bytes
}

#[inline]
fn send(screen: &Screen, change: ChangedCell, symbols: &Buffer, out: &mut AnsiWriter) {
    let [width, column, row] = [screen.size.width, change.column, change.row].map(usize::from);
    let index = row * width + column;
    let new = screen.cells[index];
    out.set_style(new.style, new.is_blank());

    // Over a short stretch of background, spaces are shorter than a move.
    let clear = |over: &ScreenCell| {
        over.is_blank() && new.style.modifiers == 0 && over.style.background == new.style.background
    };
    match out.cursor {
        Some(cursor) if cursor == (column, row) => {}
        Some((x, y))
            if y == row
                && (x..x + 4).contains(&column)
                && screen.cells[index - (column - x)..index].iter().all(clear) =>
        {
            out.write([b' '; 4], column - x);
        }
        _ => out.move_to(column, row),
    }

    // Terminals disagree on the width of other symbols, and on the last column.
    if let Some((bytes, length)) = new.narrow_symbol() {
        out.write(bytes, length);
        out.cursor = (column + 1 < width).then_some((column + 1, row));
    } else {
        out.bytes.extend(symbols.content[index].symbol().as_bytes());
        out.cursor = None;
    }
}

//! Writes the shortest escape sequences that move the cursor and set the style (SGR).

use ratatui::style::Modifier;

use super::color::{self, ColorCode};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    pub background: ColorCode,
    pub foreground: ColorCode,
    pub modifiers: u32,
}

impl Style {
    /// One number, which sorts styles by background, then modifiers, then foreground.
    #[inline]
    pub fn key(self) -> u64 {
        u64::from(self.background) << 38
            | u64::from(self.modifiers) << 26
            | u64::from(self.foreground)
    }

    fn is_bright(self) -> bool {
        (color::INDEXED + 8..color::INDEXED + 16).contains(&self.foreground)
    }

    fn is_bright_unlike(self, other: Self) -> bool {
        self.is_bright() && !other.is_bright()
    }
}

/// Beyond this many rows, an absolute move is always shorter. On the Windows console a line feed
/// also returns the carriage, so none is used.
const MAX_LINE_FEEDS: usize = if cfg!(windows) { 0 } else { 7 };

/// The bytes of a frame, and the terminal's cursor and style after them, where those are known.
#[derive(Debug, Default)]
pub(super) struct AnsiWriter {
    pub bytes: Vec<u8>,
    pub cursor: Option<(usize, usize)>,
    pub style: Option<Style>,
}

impl AnsiWriter {
    /// Writes the first `length` bytes. Copying a fixed number and dropping some needs no branch.
    #[inline]
    pub fn write<const N: usize>(&mut self, bytes: [u8; N], length: usize) {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(&bytes);
        self.bytes.truncate(end);
    }

    #[inline]
    fn number(&mut self, number: usize) {
        if number >= 1000 {
            self.number(number / 10);
            return self.bytes.push(b'0' + (number % 10) as u8);
        }
        let places =
            [number / 100, number / 10 % 10, number % 10, 0].map(|digit| b'0' + digit as u8);
        let zeros = 3 - digits(number);
        self.write((u32::from_le_bytes(places) >> (8 * zeros)).to_le_bytes(), 3 - zeros);
    }

    #[inline]
    fn parameters(&mut self, parameters: &[usize]) {
        for &parameter in parameters {
            self.number(parameter);
            self.bytes.push(b';');
        }
    }

    /// Ends a sequence, in place of the last parameter's separator.
    #[inline]
    fn finish(&mut self, command: u8) {
        self.bytes.pop_if(|last| *last == b';');
        self.bytes.push(command);
    }

    /// Uses a relative move, unless an absolute one is shorter.
    pub(super) fn move_to(&mut self, column: usize, row: usize) {
        let start = self.bytes.len();
        if let Some((x, y)) = self.cursor.filter(|&(_, y)| (y..=y + MAX_LINE_FEEDS).contains(&row))
        {
            // A vertical tab is a line feed that no terminal driver rewrites.
            self.write([0x0b; MAX_LINE_FEEDS + 1], row - y);
            self.move_in_row(x, column);
            if self.bytes.len() - start <= "\x1b[;H".len() + digits(row + 1) + digits(column + 1) {
                return;
            }
        }
        self.bytes.truncate(start);
        self.bytes.extend(b"\x1b[");
        self.parameters(&[row + 1, column + 1][..1 + usize::from(column > 0)]);
        self.finish(b'H');
    }

    fn move_in_row(&mut self, x: usize, column: usize) {
        let (count, command) = match column.checked_sub(x) {
            Some(0) => return,
            None if column == 0 => return self.bytes.push(b'\r'),
            None if x - column <= 3 => return self.write([0x08; 4], x - column),
            None if x - column > column => (column + 1, b'G'),
            None => (x - column, b'D'),
            Some(ahead) => (ahead, b'C'),
        };
        self.bytes.extend(b"\x1b[");
        if count > 1 {
            self.number(count);
        }
        self.finish(command);
    }

    #[inline]
    pub(super) fn set_style(&mut self, wanted: Style, any_foreground: bool) {
        let is_set = self.style.is_some_and(|had| {
            let foreground = if any_foreground { had.foreground } else { wanted.foreground };
            had == Style { foreground, ..wanted }
        });
        if !is_set {
            self.change_style(wanted, any_foreground);
        }
    }

    fn change_style(&mut self, mut wanted: Style, any_foreground: bool) {
        // Bold can be toggled alone. Any other change of modifiers resets the whole style.
        let (bold, dim) = (u32::from(Modifier::BOLD.bits()), u32::from(Modifier::DIM.bits()));
        let kept = self.style.filter(|style| {
            let differing = style.modifiers ^ wanted.modifiers;
            match wanted.modifiers & dim {
                0 => differing & !bold == 0,
                _ => differing == 0 && !style.is_bright_unlike(wanted),
            }
        });
        if any_foreground {
            wanted.foreground = kept.unwrap_or_default().foreground;
        }
        self.style = Some(wanted);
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
        let is_bold = wanted.modifiers & bold != 0;
        // The Linux console makes a bright colour by turning bold on, and leaves it on. Turning it
        // off there darkens the colour, which then has to be sent again.
        let ends_bold = !is_bold && (had.modifiers & bold != 0 || had.is_bright_unlike(wanted));
        if ends_bold {
            self.parameters(&[22]);
        } else if is_bold && kept.is_some_and(|style| style.modifiers & bold == 0) {
            self.parameters(&[1]);
        }
        if had.foreground != wanted.foreground || (ends_bold && wanted.is_bright()) {
            self.color(wanted.foreground, 30);
        }
        if had.background != wanted.background {
            self.color(wanted.background, 40);
        }
        self.finish(b'm');
    }

    fn color(&mut self, code: ColorCode, base: usize) {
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

/// How many digits a number has, up to three.
#[inline]
fn digits(number: usize) -> usize {
    1 + usize::from(number >= 10) + usize::from(number >= 100)
}

const MODIFIERS: [(Modifier, usize); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

//! What a whole sequence means. One that means nothing to us is `None`.

use crossterm::event::KeyCode::{self, *};

use super::{Answer, Motion, Report, Stroke};
use crate::terminal::{Mouse, MouseAction};

/// The bit of kitty's flags that asks for repeats and releases.
const EVENT_TYPES: u32 = 2;

/// A key that is a single byte.
pub(super) fn ascii(byte: u8) -> Option<Stroke> {
    let control = |letter: u8| Stroke { ctrl: true, ..Stroke::press(Char(letter.into())) };
    match byte {
        0 => Some(control(b' ')),
        b'\t' | b'\r' | b' '.. => key_numbered(byte.into()).map(Stroke::press),
        1..=26 => Some(control(b'a' + byte - 1)),
        _ => Some(control(byte + b'4' - 28)),
    }
}

/// `ESC [ [ A`, or `ESC [ M` and three bytes.
pub(super) fn counted(bytes: &[u8]) -> Option<Report> {
    match *bytes {
        [_, _, b'[', key @ b'A'..=b'E'] => Some(Report::Key(Stroke::press(F(key - b'A' + 1)))),
        [_, _, b'M', button, column, row] => {
            let [button, column, row] = [button, column, row].map(|n| u32::from(n - b' '));
            mouse(button, column, row, button & 0x63 == 3)
        }
        _ => None,
    }
}

/// `ESC [` or `ESC O`, numbers, and a last byte.
pub(super) fn complete(bytes: &[u8]) -> Option<Report> {
    let [_, opener, body @ .., last] = bytes else { return None };
    let body = str::from_utf8(body).ok()?;
    let fields = Fields(body.trim_start_matches(['<', '=', '>', '?']));
    let mark = &body[..body.len() - fields.0.len()];
    match (opener, mark, last) {
        (b'[', "", b'O') if body.is_empty() => Some(Report::FocusLost),
        // 3 would report a fault, but it is an answer all the same.
        (b'[', "", b'n') if matches!(body, "0" | "3") => Some(Report::Answer(Answer::Status)),
        (b'[', "?", b'u') => {
            let releases = fields.get(0, 0)? & EVENT_TYPES != 0;
            Some(Report::Answer(Answer::Keyboard { releases }))
        }
        (b'[', "<", b'M' | b'm') => {
            mouse(fields.get(0, 0)?, fields.get(1, 0)?, fields.get(2, 0)?, *last == b'm')
        }
        (b'O', "", b'M') => Some(Report::Key(Stroke::press(Enter))),
        (_, "", _) if body.bytes().all(|byte| matches!(byte, b'0'..=b';')) => {
            key(*opener, fields, *last).map(Report::Key)
        }
        _ => None,
    }
}

/// Numbers between semicolons, each of which may have parts between colons.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a str);

impl Fields<'_> {
    fn get(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }
}

fn key(opener: u8, fields: Fields, last: u8) -> Option<Stroke> {
    let number = fields.get(0, 0).unwrap_or(1);
    let modifiers = fields.get(1, 0).unwrap_or(1).saturating_sub(1);
    let [shift, alt, ctrl] = [1, 2, 4].map(|bit| modifiers & bit != 0);
    let motion = match fields.get(1, 1) {
        Some(2) => Motion::Repeat,
        Some(3) => Motion::Release,
        _ => Motion::Press,
    };
    // Ctrl with Alt is how AltGr arrives.
    let stroke = |code| Stroke { code, base: None, shift, ctrl: ctrl && !alt, motion };
    Some(match (last, number) {
        (b'u', _) => {
            let base = fields.get(0, 2).and_then(char::from_u32).filter(char::is_ascii_graphic);
            match (key_numbered(number)?, fields.get(0, 1).filter(|_| shift)) {
                (Tab, _) if shift => stroke(BackTab),
                (_, Some(shifted)) => {
                    Stroke { base, shift: false, ..stroke(key_numbered(shifted)?) }
                }
                (code, None) => Stroke { base, ..stroke(code) },
            }
        }
        // xterm's way to report other keys with their modifiers.
        (b'~', 27) => stroke(key_numbered(fields.get(2, 0)?)?),
        (b'~', _) => stroke(key_before_tilde(number)?),
        (b'Z', 1) => Stroke { shift: true, ..stroke(BackTab) },
        // rxvt's arrows with Shift, and with Ctrl.
        (b'a'..=b'd', _) if fields.0.is_empty() => {
            let arrow = key_lettered(last.to_ascii_uppercase())?;
            Stroke { shift: opener == b'[', ctrl: opener == b'O', ..stroke(arrow) }
        }
        // The place of the cursor, which someone else asked for, looks like F3.
        (b'R', _) if fields.get(1, 0).is_some() && fields.get(1, 1).is_none() && modifiers < 64 => {
            return None;
        }
        (_, 1) => stroke(key_lettered(last)?),
        _ => return None,
    })
}

fn key_lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => Up,
        b'B' => Down,
        b'C' => Right,
        b'D' => Left,
        b'F' => End,
        b'H' => Home,
        b'P'..=b'S' => F(letter - b'P' + 1),
        _ => return None,
    })
}

fn key_before_tilde(number: u32) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u32; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => Home,
        2 => Insert,
        3 => Delete,
        4 | 8 => End,
        5 => PageUp,
        6 => PageDown,
        _ => F(FUNCTION_KEYS.iter().position(|&key| key == number)? as u8 + 1),
    })
}

/// A character, or one of the private ones by which kitty names other keys. Modifiers are none.
fn key_numbered(number: u32) -> Option<KeyCode> {
    const KEYPAD_MOVES: [KeyCode; 10] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    Some(match number {
        9 => Tab,
        13 | 57414 => Enter,
        27 => Esc,
        127 => Backspace,
        57376..=57398 => F((number - 57376) as u8 + 13),
        57399..=57416 => Char(b"0123456789./*-+ =,"[number as usize - 57399].into()),
        57417..=57426 => KEYPAD_MOVES[number as usize - 57417],
        0xe000..=0xf8ff => return None,
        _ => Char(char::from_u32(number).filter(|letter| !letter.is_control())?),
    })
}

fn mouse(button: u32, column: u32, row: u32, released: bool) -> Option<Report> {
    const MODIFIERS: u32 = 4 | 8 | 16;
    let action = match button & !MODIFIERS {
        0..=3 if released => MouseAction::Release,
        0 => MouseAction::Press,
        32 => MouseAction::Drag,
        2 | 34 => MouseAction::Secondary,
        35 => MouseAction::Move,
        64 => MouseAction::Scroll(-1),
        65 => MouseAction::Scroll(1),
        _ => return None,
    };
    let cell = |from_one: u32| u16::try_from(from_one.saturating_sub(1)).ok();
    Some(Report::Mouse(Mouse { action, column: cell(column)?, row: cell(row)? }))
}

//! Decodes complete escape sequences. Unknown ones give `None`.

use crossterm::event::KeyCode::{self, *};
use crossterm::event::KeyEventKind;

use super::{InputEvent, KeyEvent, Mouse, MouseAction, Reply};

/// The bit of kitty's flags that asks for repeats and releases.
const EVENT_TYPES: u32 = 2;

/// A key that is a single byte.
pub(super) fn ascii(byte: u8) -> Option<KeyEvent> {
    let control = |letter: u8| KeyEvent { ctrl: true, ..KeyEvent::press(Char(letter.into())) };
    match byte {
        0 => Some(control(b' ')),
        b'\t' | b'\r' | b' '.. => key_from_code_point(byte.into()).map(KeyEvent::press),
        1..=26 => Some(control(b'a' + byte - 1)),
        _ => Some(control(byte + b'4' - 28)),
    }
}

/// `ESC [ [ A`, or `ESC [ M` and three bytes.
pub(super) fn fixed_length(bytes: &[u8]) -> Option<InputEvent> {
    match *bytes {
        [_, _, b'[', key @ b'A'..=b'E'] => Some(InputEvent::press(F(key - b'A' + 1))),
        [_, _, b'M', button, column, row] => {
            let [button, column, row] = [button, column, row].map(|n| u32::from(n - b' '));
            mouse(button, column, row, button & 0x63 == 3)
        }
        _ => None,
    }
}

/// `ESC [` or `ESC O`, parameters, and a final byte.
pub(super) fn csi_or_ss3(bytes: &[u8]) -> Option<InputEvent> {
    let [_, introducer, body @ .., last] = bytes else { return None };
    let body = str::from_utf8(body).ok()?;
    let params = Params(body.trim_start_matches(['<', '=', '>', '?']));
    let prefix = &body[..body.len() - params.0.len()];
    match (introducer, prefix, last) {
        (b'[', "", b'O') if body.is_empty() => Some(InputEvent::FocusLost),
        // 3 reports a malfunction, but it is still a reply.
        (b'[', "", b'n') if matches!(body, "0" | "3") => Some(InputEvent::Reply(Reply::Status)),
        (b'[', "?", b'u') => {
            let releases = params.get(0, 0)? & EVENT_TYPES != 0;
            Some(InputEvent::Reply(Reply::KeyboardFlags { releases }))
        }
        (b'[', "<", b'M' | b'm') => {
            mouse(params.get(0, 0)?, params.get(1, 0)?, params.get(2, 0)?, *last == b'm')
        }
        (b'O', "", b'M') => Some(InputEvent::press(Enter)),
        (_, "", _) if body.bytes().all(|byte| matches!(byte, b'0'..=b';')) => {
            let text = params.text().filter(|text| *last == b'u' && text.chars().count() > 1);
            // An input method may give several characters at once.
            let paste = text.map(InputEvent::Paste);
            paste.or_else(|| key(*introducer, params, *last).map(InputEvent::Key))
        }
        _ => None,
    }
}

/// Numbers between semicolons, each of which may have parts between colons.
#[derive(Clone, Copy)]
struct Params<'a>(&'a str);

impl Params<'_> {
    fn get(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    /// What a key of kitty's protocol types.
    fn text(self) -> Option<String> {
        let letter = |part: &str| char::from_u32(part.parse().ok()?).filter(|it| !it.is_control());
        self.0.split(';').nth(2)?.split(':').map(letter).collect()
    }
}

fn key(introducer: u8, params: Params, last: u8) -> Option<KeyEvent> {
    let number = params.get(0, 0).unwrap_or(1);
    let modifiers = params.get(1, 0).unwrap_or(1).saturating_sub(1);
    let [shift, alt, ctrl, caps_lock] = [1, 2, 4, 64].map(|bit| modifiers & bit != 0);
    let kind = match params.get(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    // Ctrl with Alt is how AltGr arrives.
    let event = |code| KeyEvent { code, base: None, shift, ctrl: ctrl && !alt, kind };
    let only_two_numbers = params.get(1, 0).is_some() && params.get(1, 1).is_none();
    Some(match (last, number) {
        (b'u', _) => {
            // The base-layout key is left out where it is the key itself.
            let base = char::from_u32(params.get(0, 2).unwrap_or(number));
            let base = base.filter(char::is_ascii_graphic);
            let text = params.text().and_then(|text| text.chars().next());
            let shifted = params.get(0, 1).filter(|_| shift).and_then(key_from_code_point);
            match (key_from_code_point(number), text.map(Char).or(shifted)) {
                (Some(Tab), _) if shift => event(BackTab),
                (_, Some(typed)) => KeyEvent { base, shift: false, ..event(typed) },
                // kitty 0.26 sends no text beyond ASCII.
                (Some(Char(letter)), None) if caps_lock && !ctrl && letter.is_lowercase() => {
                    KeyEvent { base, shift: !shift, ..event(Char(letter)) }
                }
                (code, None) => KeyEvent { base, ..event(code?) },
            }
        }
        // xterm's modifyOtherKeys.
        (b'~', 27) => event(key_from_code_point(params.get(2, 0)?)?),
        (b'~', _) => event(key_from_tilde_number(number)?),
        (b'Z', 1) => KeyEvent { shift: true, ..event(BackTab) },
        // rxvt's arrows with Shift, and with Ctrl.
        (b'a'..=b'd', _) if params.0.is_empty() => {
            let arrow = key_from_final_byte(last.to_ascii_uppercase())?;
            KeyEvent { shift: introducer == b'[', ctrl: introducer == b'O', ..event(arrow) }
        }
        // A cursor position report, which another program asked for, looks like F3.
        (b'R', _) if only_two_numbers && modifiers < 64 => return None,
        (_, 1) => event(key_from_final_byte(last)?),
        _ => return None,
    })
}

fn key_from_final_byte(letter: u8) -> Option<KeyCode> {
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

fn key_from_tilde_number(number: u32) -> Option<KeyCode> {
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

/// A character, or a private-use code point by which kitty names a key. Modifiers give `None`.
fn key_from_code_point(number: u32) -> Option<KeyCode> {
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

fn mouse(button: u32, column: u32, row: u32, released: bool) -> Option<InputEvent> {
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
    Some(InputEvent::Mouse(Mouse { action, column: cell(column)?, row: cell(row)? }))
}

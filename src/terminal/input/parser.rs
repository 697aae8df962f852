//! A state machine that splits bytes into keys and escape sequences, wherever reads happen to end.

use std::time::Duration;

use crossterm::event::KeyCode;

use super::{InputEvent, Reply, sequence};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Bytes beyond these limits are dropped.
const MAX_SEQUENCE: usize = 256;
const MAX_PASTE: usize = 8 << 20;

/// How long a lone escape byte waits before it counts as the Esc key.
const ESC_TIMEOUT: Duration = Duration::from_millis(100);
/// How long any other unfinished sequence waits for its end.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// Inside a multi-byte character.
    Utf8,
    Escape,
    /// After `ESC [` (CSI) or `ESC O` (SS3).
    Sequence,
    /// A sequence that timed out: more parameters continue it, but a letter is a key.
    Stale,
    /// Inside a sequence of this total length.
    FixedLength(usize),
    /// Inside a DCS, OSC or APC string, which `ESC \` or BEL ends.
    ControlString,
    Paste,
}

#[derive(Debug, Default)]
pub(crate) struct Parser {
    state: State,
    /// The bytes of the unfinished sequence.
    pending: Vec<u8>,
    events: Vec<InputEvent>,
}

impl Parser {
    /// Parses the bytes of one read, and returns the events that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<InputEvent> {
        // Alt with a key comes in one read. In two reads, it is Esc and then that key.
        if self.state == State::Escape
            && bytes.first().is_some_and(|&next| state_after_escape(next).is_none())
        {
            self.abort();
        }
        bytes.iter().for_each(|&byte| self.advance(byte));
        std::mem::take(&mut self.events)
    }

    /// How long to wait for more input before [`flush`](Self::flush), if a sequence is unfinished.
    pub fn timeout(&self) -> Option<Duration> {
        match self.state {
            State::Ground | State::Stale => None,
            State::Escape => Some(ESC_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// Ends the unfinished sequence after a timeout.
    pub fn flush(&mut self) -> Vec<InputEvent> {
        match self.state {
            State::Sequence if self.pending.len() > 2 => self.state = State::Stale,
            _ => self.abort(),
        }
        std::mem::take(&mut self.events)
    }

    fn abort(&mut self) {
        let event = match self.state {
            State::Escape => Some(InputEvent::press(KeyCode::Esc)),
            State::Paste => Some(InputEvent::Paste(String::from_utf8_lossy(&self.pending).into())),
            _ => None,
        };
        self.finish(event);
    }

    fn finish(&mut self, event: Option<InputEvent>) {
        self.events.extend(event);
        self.state = State::Ground;
        self.pending.clear();
    }

    fn push(&mut self, byte: u8, state: State) {
        // The newest byte is always kept, since it may begin the terminator.
        self.pending.truncate(MAX_SEQUENCE);
        self.pending.push(byte);
        self.state = state;
    }

    /// Aborts the unfinished sequence and parses `byte` afresh, so that it is not lost.
    fn restart(&mut self, byte: u8) {
        self.abort();
        self.advance(byte);
    }

    fn advance(&mut self, byte: u8) {
        match (self.state, byte) {
            (State::Ground, ESC) => self.push(byte, State::Escape),
            (State::Ground, ..0x80) => self.finish(sequence::ascii(byte).map(InputEvent::Key)),
            (State::Ground, _) | (State::Utf8, 0x80..0xc0) => self.utf8(byte),
            (State::Escape, _) => match state_after_escape(byte) {
                Some(state) => self.push(byte, state),
                None if byte.is_ascii_control() => self.restart(byte),
                // Alt is ignored.
                None => {
                    self.finish(None);
                    self.advance(byte);
                }
            },
            (State::Paste, _) => self.paste(byte),
            (State::ControlString, _) => self.control_string(byte),
            (State::Sequence, b' '..=b'~') | (State::Stale, b'0'..=b';') => self.sequence(byte),
            (State::FixedLength(length), b' '..) => {
                self.push(byte, self.state);
                if self.pending.len() == length {
                    self.finish(sequence::fixed_length(&self.pending));
                }
            }
            (State::Utf8 | State::Sequence | State::Stale | State::FixedLength(_), _) => {
                self.restart(byte)
            }
        }
    }

    fn utf8(&mut self, byte: u8) {
        self.push(byte, State::Utf8);
        match str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => {}
            text => {
                let letter = text.ok().and_then(|text| text.chars().next());
                let letter = letter.filter(|letter| !letter.is_control());
                self.finish(letter.map(|letter| InputEvent::press(KeyCode::Char(letter))));
            }
        }
    }

    fn sequence(&mut self, byte: u8) {
        self.push(byte, State::Sequence);
        match &self.pending[..] {
            // The Linux console's function keys, and the oldest kind of mouse report.
            b"\x1b[[" => self.state = State::FixedLength(4),
            b"\x1b[M" => self.state = State::FixedLength(6),
            PASTE_START => (self.state, self.pending) = (State::Paste, Vec::new()),
            // rxvt ends shifted keys with `$`, which is elsewhere an intermediate byte.
            [_, _, number @ .., b'$'] if number.iter().all(u8::is_ascii_digit) => self.finish(None),
            [.., b'@'..=b'~'] => self.finish(sequence::csi_or_ss3(&self.pending)),
            _ => {}
        }
    }

    fn control_string(&mut self, byte: u8) {
        let escaped = self.pending.last() == Some(&ESC);
        match byte {
            b'\\' if escaped => {
                let name = self.pending[..self.pending.len() - 1].strip_prefix(b"\x1bP>|");
                let name = name.map(|name| Reply::Version(String::from_utf8_lossy(name).into()));
                self.finish(name.map(InputEvent::Reply));
            }
            _ if escaped => {
                self.restart(ESC);
                self.advance(byte);
            }
            BELL => self.finish(None),
            ESC | b' '.. => self.push(byte, State::ControlString),
            _ => self.restart(byte),
        }
    }

    fn paste(&mut self, byte: u8) {
        if self.pending.len() == MAX_PASTE + PASTE_END.len() {
            self.pending.remove(MAX_PASTE);
        }
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            self.pending.truncate(self.pending.len() - PASTE_END.len());
            self.abort();
        }
    }
}

/// The state that this byte leads to after an escape byte, if it begins a sequence.
fn state_after_escape(byte: u8) -> Option<State> {
    match byte {
        b'[' | b'O' => Some(State::Sequence),
        b'P' | b']' | b'_' => Some(State::ControlString),
        _ => None,
    }
}

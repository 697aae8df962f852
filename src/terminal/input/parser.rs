//! Cutting a stream of bytes into keys and sequences, wherever the reads happen to end.

use std::time::Duration;

use crossterm::event::KeyCode;

use super::{Answer, Report, Stroke, sequence};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// More of a sequence, or of a paste, is not kept.
const LONGEST_SEQUENCE: usize = 256;
const LONGEST_PASTE: usize = 8 << 20;

/// How long an escape byte waits to become more than the Esc key.
const ESC_PATIENCE: Duration = Duration::from_millis(100);
/// How long anything else that has begun waits for its end.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// Within a character of several bytes.
    Character,
    Escape,
    /// After `ESC [` or `ESC O`.
    Sequence,
    /// The same, long ago: more numbers may yet come, but a letter is a key.
    Stale,
    /// Within a sequence that ends after so many bytes in all, whatever they are.
    Counted(usize),
    /// Within a string that `ESC \` or a bell will end.
    Text,
    Paste,
}

#[derive(Debug, Default)]
pub(crate) struct Parser {
    state: State,
    /// The bytes of what has begun.
    pending: Vec<u8>,
    reports: Vec<Report>,
}

impl Parser {
    /// Takes in the bytes of one read, and returns all that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Report> {
        // Alt and a key come in one piece. In two, they are Esc and then that key.
        if self.state == State::Escape && bytes.first().is_some_and(|&next| opened(next).is_none())
        {
            self.abandon();
        }
        bytes.iter().for_each(|&byte| self.take(byte));
        std::mem::take(&mut self.reports)
    }

    /// How long to wait for more before [`give_up`](Self::give_up), if anything has begun.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ground | State::Stale => None,
            State::Escape => Some(ESC_PATIENCE),
            _ => Some(PATIENCE),
        }
    }

    /// No more has come: makes what can be made of what has begun.
    pub fn give_up(&mut self) -> Vec<Report> {
        match self.state {
            State::Sequence if self.pending.len() > 2 => self.state = State::Stale,
            _ => self.abandon(),
        }
        std::mem::take(&mut self.reports)
    }

    fn abandon(&mut self) {
        let report = match self.state {
            State::Escape => Some(Report::Key(Stroke::press(KeyCode::Esc))),
            State::Paste => Some(Report::Paste(String::from_utf8_lossy(&self.pending).into())),
            _ => None,
        };
        self.finish(report);
    }

    fn finish(&mut self, report: Option<Report>) {
        self.reports.extend(report);
        self.state = State::Ground;
        self.pending.clear();
    }

    fn keep(&mut self, byte: u8, state: State) {
        // The last byte always counts, since it may be the start of the end.
        self.pending.truncate(LONGEST_SEQUENCE);
        self.pending.push(byte);
        self.state = state;
    }

    /// Ends what has begun, and lets `byte` start something else, so that it is not lost.
    fn restart(&mut self, byte: u8) {
        self.abandon();
        self.take(byte);
    }

    fn take(&mut self, byte: u8) {
        match (self.state, byte) {
            (State::Ground, ESC) => self.keep(byte, State::Escape),
            (State::Ground, ..0x80) => self.finish(sequence::ascii(byte).map(Report::Key)),
            (State::Ground, _) | (State::Character, 0x80..0xc0) => self.character(byte),
            (State::Escape, _) => match opened(byte) {
                Some(state) => self.keep(byte, state),
                None if byte.is_ascii_control() => self.restart(byte),
                // With Alt, a key means what it does without.
                None => {
                    self.finish(None);
                    self.take(byte);
                }
            },
            (State::Paste, _) => self.paste(byte),
            (State::Text, _) => self.text(byte),
            (State::Sequence, b' '..=b'~') | (State::Stale, b'0'..=b';') => self.sequence(byte),
            (State::Counted(length), b' '..) => {
                self.keep(byte, self.state);
                if self.pending.len() == length {
                    self.finish(sequence::counted(&self.pending));
                }
            }
            (State::Character | State::Sequence | State::Stale | State::Counted(_), _) => {
                self.restart(byte)
            }
        }
    }

    fn character(&mut self, byte: u8) {
        self.keep(byte, State::Character);
        match str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => {}
            text => {
                let letter = text.ok().and_then(|text| text.chars().next());
                let letter = letter.filter(|letter| !letter.is_control());
                self.finish(letter.map(|letter| Report::Key(Stroke::press(KeyCode::Char(letter)))));
            }
        }
    }

    fn sequence(&mut self, byte: u8) {
        self.keep(byte, State::Sequence);
        match &self.pending[..] {
            // The Linux console's function keys, and the oldest kind of mouse report.
            b"\x1b[[" => self.state = State::Counted(4),
            b"\x1b[M" => self.state = State::Counted(6),
            PASTE_START => (self.state, self.pending) = (State::Paste, Vec::new()),
            // rxvt ends its shifted keys with a sign that elsewhere comes before the end.
            [_, _, number @ .., b'$'] if number.iter().all(u8::is_ascii_digit) => self.finish(None),
            [.., b'@'..=b'~'] => self.finish(sequence::complete(&self.pending)),
            _ => {}
        }
    }

    fn text(&mut self, byte: u8) {
        let escaped = self.pending.last() == Some(&ESC);
        match byte {
            b'\\' if escaped => {
                let name = self.pending[..self.pending.len() - 1].strip_prefix(b"\x1bP>|");
                let name = name.map(|name| Answer::Name(String::from_utf8_lossy(name).into()));
                self.finish(name.map(Report::Answer));
            }
            _ if escaped => {
                self.restart(ESC);
                self.take(byte);
            }
            BELL => self.finish(None),
            ESC | b' '.. => self.keep(byte, State::Text),
            _ => self.restart(byte),
        }
    }

    fn paste(&mut self, byte: u8) {
        if self.pending.len() == LONGEST_PASTE + PASTE_END.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            self.pending.truncate(self.pending.len() - PASTE_END.len());
            self.abandon();
        }
    }
}

/// What this byte begins, after an escape byte.
fn opened(byte: u8) -> Option<State> {
    match byte {
        b'[' | b'O' => Some(State::Sequence),
        b'P' | b']' | b'_' => Some(State::Text),
        _ => None,
    }
}

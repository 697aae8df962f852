//! Weighs whether each key's release will be reported. No verdict is final.

use std::collections::HashSet;

use crossterm::event::KeyCode;

use self::ReleaseSource::{Terminal, X11};
use super::Key;

/// A real release adds one to the terminal's score, and one that is missing or made up takes two.
const MIN_SCORE: i8 = -2;
const MAX_SCORE: i8 = 3;
/// If X11 misses this many presses in a row, the player is not typing on that display.
const MAX_X11_MISSES: u8 = 3;

/// Where key releases come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ReleaseSource {
    Terminal,
    X11,
}

/// Whether a key's release will be reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// No: its hold has to be guessed.
    None,
    /// It should be, but nothing has shown that yet, or it is overdue.
    Expected,
    Proven,
}

/// Keys are named by [`Key::latin`], which stays when a game translates the code.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// Whether the terminal is a test's, which is never doubted.
    pub is_certain: bool,
    /// Whether the terminal has said that it reports releases, as kitty's protocol lets it.
    pub has_promised: bool,
    score: i8,
    /// A terminal may report arrows and leave characters as they were.
    has_released_character: bool,
    /// The keys that X11 has seen down. KWin hides characters from it.
    x11_seen: HashSet<KeyCode>,
    x11_has_released: bool,
    x11_misses: u8,
    /// The keys whose last release never came.
    missed: HashSet<(ReleaseSource, KeyCode)>,
}

impl Evidence {
    /// The terminal takes priority over X11.
    pub fn source(&self) -> Option<ReleaseSource> {
        if self.is_certain || self.score > 0 || (self.has_promised && self.score == 0) {
            return Some(Terminal);
        }
        self.x11_seen.iter().any(|&code| !self.missed.contains(&(X11, code))).then_some(X11)
    }

    pub fn trust(&self, key: Key) -> Trust {
        let is_proven = match self.source() {
            _ if self.is_certain => true,
            Some(Terminal) if !self.missed.contains(&(Terminal, key.latin)) => {
                self.score > 0 && (self.has_released_character || key.code.as_char().is_none())
            }
            Some(X11)
                if self.x11_has_seen(key.latin) && !self.missed.contains(&(X11, key.latin)) =>
            {
                self.x11_has_released
            }
            _ => return Trust::None,
        };
        if is_proven { Trust::Proven } else { Trust::Expected }
    }

    /// The terminal has reported a real release of `key`, or marked a repeat.
    pub fn note_release(&mut self, key: Key) {
        // A terminal that has promised releases makes none up, so one is enough.
        let least = if self.has_promised { 1 } else { MIN_SCORE };
        self.score = (self.score + 1).clamp(least, MAX_SCORE);
        self.has_released_character |= key.code.as_char().is_some();
        self.forgive(key);
    }

    /// A release of `key` has come after all.
    pub fn forgive(&mut self, key: Key) {
        self.missed.remove(&(Terminal, key.latin));
    }

    /// A release from the terminal was missing or made up.
    pub fn note_failure(&mut self) {
        self.score = (self.score - 2).max(MIN_SCORE);
    }

    /// `key` no longer counts as down, though no release has come.
    pub fn note_missing_release(&mut self, key: Key) {
        match self.source().filter(|_| self.trust(key) != Trust::None) {
            Some(Terminal) => self.note_failure(),
            Some(X11) => _ = self.missed.insert((X11, key.latin)),
            None => {}
        }
        self.missed.insert((Terminal, key.latin));
    }

    pub fn x11_has_seen(&self, code: KeyCode) -> bool {
        self.x11_seen.contains(&code)
    }

    pub fn note_x11_down(&mut self, code: KeyCode) {
        self.x11_seen.insert(code);
        self.x11_misses = 0;
    }

    pub fn note_x11_release(&mut self, code: KeyCode) {
        self.note_x11_down(code);
        self.missed.remove(&(X11, code));
        self.x11_has_released = true;
    }

    /// X11 did not see a press of a key that it has seen before.
    pub fn note_x11_miss(&mut self) {
        self.x11_misses += 1;
        if self.x11_misses >= MAX_X11_MISSES {
            self.forget_x11();
        }
    }

    pub fn forget_x11(&mut self) {
        self.x11_seen.clear();
        (self.x11_has_released, self.x11_misses) = (false, 0);
    }
}

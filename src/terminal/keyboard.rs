use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// A key going down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// Which key. Letters are in lower case, because Shift and Caps Lock can change mid-hold.
    pub code: KeyCode,
    /// Whether Shift was down, or the letter was a capital.
    pub shift: bool,
    /// Whether Ctrl was down.
    pub ctrl: bool,
    /// Whether the key is known to have been down already. A terminal that reports no releases
    /// sends its repeats as ordinary presses.
    pub repeat: bool,
    /// When it arrived, on the clock of [`Keyboard::now`].
    pub at: Duration,
}

impl Key {
    /// A plain press.
    pub const fn new(code: KeyCode, at: Duration) -> Self {
        Self { code, shift: false, ctrl: false, repeat: false, at }
    }
}

/// Which keys are down, as far as the terminal tells.
///
/// Many terminals never report a release. There [`reports_releases`](Self::reports_releases) stays
/// false, no key counts as held, and a game has to go by presses.
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// In the order in which they went down.
    down: Vec<KeyCode>,
    releases: bool,
    now: Duration,
}

impl Keyboard {
    /// Whether the terminal has shown that it reports releases.
    pub fn reports_releases(&self) -> bool {
        self.releases
    }

    /// The keys that are down, the latest last.
    pub fn held(&self) -> &[KeyCode] {
        if self.releases { &self.down } else { &[] }
    }

    /// The keys that have gone down and not been seen to come up, for a user who says that they will.
    pub(crate) fn down(&self) -> &[KeyCode] {
        &self.down
    }

    /// The time since the loop began.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Forgets every key: a release that happens in another window never arrives.
    pub(crate) fn release_all(&mut self) {
        self.down.clear();
    }

    /// Takes in an event, and returns it unless it is a release or a modifier on its own.
    pub(crate) fn handle(&mut self, event: KeyEvent, at: Duration) -> Option<Key> {
        // Only a terminal that reports releases tells a repeat from a press.
        self.releases |= event.kind != KeyEventKind::Press;
        let mut shift = event.modifiers.contains(KeyModifiers::SHIFT);
        let code = match event.code {
            KeyCode::Modifier(_) | KeyCode::CapsLock | KeyCode::NumLock => return None,
            KeyCode::Char(letter) => {
                shift |= letter.is_uppercase();
                KeyCode::Char(letter.to_lowercase().next().unwrap_or(letter))
            }
            code => code,
        };
        let was_down = self.down.contains(&code);
        if event.kind == KeyEventKind::Release {
            // A symbol's release can arrive under the key's other name: `?` goes up as `/`.
            let symbol =
                |code: &KeyCode| code.as_char().is_some_and(|c| !c.is_alphabetic() && c != ' ');
            self.down.retain(|down| *down != code && (was_down || !symbol(&code) || !symbol(down)));
            return None;
        }
        if !was_down {
            self.down.push(code);
        }
        // Windows sends its repeats as presses, but does send releases.
        let repeat = event.kind == KeyEventKind::Repeat || (cfg!(windows) && was_down);
        let ctrl = event.modifiers.contains(KeyModifiers::CONTROL)
            && !event.modifiers.contains(KeyModifiers::ALT);
        Some(Key { code, shift, ctrl, repeat, at })
    }
}

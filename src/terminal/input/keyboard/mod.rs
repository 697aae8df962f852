//! Tracks held keys, from the terminal's release events, from X11, or else from key repeat.

mod key;
mod layout;
pub(crate) mod repeat;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEventKind};
pub use key::Key;
pub(crate) use repeat::PressKind;
use repeat::{REPEAT_TIMEOUT, RepeatDetector};

use self::ReleaseSource::{Terminal, X11};
use super::KeyEvent;

/// A quicker release proves nothing: Windows' ConPTY makes one up for every press.
const MIN_REAL_HOLD: Duration = Duration::from_millis(20);
/// If no release has ever come and a key is silent for this long, releases are not supported.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(2);
/// The terminal may still deliver a repeat this long after X11 saw the key come up.
const LATE_REPEAT: Duration = Duration::from_millis(60);
/// If X11 misses this many presses in a row, the player is not typing on that display.
const MAX_X11_MISSES: u8 = 3;

/// Without releases, a key steers for this long after its last event.
const TAP_DURATION: Duration = Duration::from_millis(105);

/// Where key releases come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReleaseSource {
    Terminal,
    X11,
}

/// What the X server says of a key that the terminal delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(all(windows, not(test)), allow(dead_code, reason = "Windows has no X display"))]
pub(crate) enum X11KeyState {
    Down,
    /// It was seen down, and has come up.
    Released,
    NotDown,
}

#[derive(Clone, Copy, Debug)]
struct HeldKey {
    /// The press that began it.
    key: Key,
    last_seen: Duration,
    repeating: bool,
}

/// Which keys are down.
///
/// Many terminals never report a release. On an X display the loop finds out all the same; see
/// [`Options::x11_keys`](crate::terminal::Options::x11_keys). Elsewhere
/// [`reports_releases`](Self::reports_releases) stays false, and holds are guessed from the
/// keyboard's repeats. Only the last key to go down repeats, so there one key is held at a time.
///
/// | Question | With releases | Without |
/// | --- | --- | --- |
/// | [`was_pressed`](Self::was_pressed) | once for each press | the same, but a hold's first repeat may count |
/// | [`is_held`](Self::is_held) | exact | a hold is never broken, and a tap lasts up to 0.8 s |
/// | [`axis`](Self::axis) | exact | a tap lasts 0.1 s, and a hold pauses until it repeats |
///
/// ```
/// # use dotdash::prelude::*;
/// let (mut shots, mut thrust, mut turn) = (0, 0, 0.0);
/// let game = Sketch::new(|_, keys| {
///     shots += u32::from(keys.was_pressed(KeyCode::Char(' ')));
///     thrust += u32::from(keys.is_held(KeyCode::Up));
///     turn += keys.axis(KeyCode::Left, KeyCode::Right);
/// });
/// let (up, left, space) = (KeyCode::Up, KeyCode::Left, KeyCode::Char(' '));
/// Rig::new(game, 80, 24).press(up).step(5).press(left).press(space).step(10);
/// assert_eq!((shots, thrust, turn), (1, 15, -10.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// Oldest first. `codes` mirrors it, because `held` returns a slice.
    down: Vec<HeldKey>,
    codes: Vec<KeyCode>,
    /// Those that have gone down since the last tick.
    pressed: Vec<KeyCode>,
    pub(crate) source: Option<ReleaseSource>,
    /// Whether `source` has reported a release yet. It is relied on earlier, for the first hold.
    confirmed: bool,
    /// Set once expected releases failed to come. From then on, only a real release counts.
    needs_confirmation: bool,
    x11_misses: u8,
    /// The repeating key that X11 last saw come up, and when.
    x11_released: Option<(KeyCode, Duration)>,
    pub(crate) repeats: RepeatDetector,
    now: Duration,
}

impl Keyboard {
    /// Whether held keys are known. It can change while a game runs.
    pub fn reports_releases(&self) -> bool {
        self.source.is_some()
    }

    /// The keys that are down, the latest last. Without releases, those that may still repeat.
    pub fn held(&self) -> &[KeyCode] {
        &self.codes
    }

    /// Whether a key is down: for thrust, or steady fire. The quickest tap counts for one tick.
    pub fn is_held(&self, code: KeyCode) -> bool {
        self.codes.contains(&code) || self.was_pressed(code)
    }

    /// Whether a key has gone down since the last tick: for a jump, or a single shot.
    pub fn was_pressed(&self, code: KeyCode) -> bool {
        self.pressed.contains(&code)
    }

    /// -1 while `less` is down and 1 while `more` is; if both are, the later wins. It is for
    /// steering, where going too far is worse than a pause.
    pub fn axis(&self, less: KeyCode, more: KeyCode) -> f32 {
        let is_either = |code: &KeyCode| [less, more].contains(code);
        let is_sure =
            |held: &&HeldKey| self.reports_releases() || self.now <= held.last_seen + TAP_DURATION;
        let latest = self.down.iter().rfind(|held| is_either(&held.key.code)).filter(is_sure);
        match latest.map(|held| held.key.code).or(self.pressed.iter().copied().rfind(is_either)) {
            Some(code) if code == less => -1.0,
            Some(_) => 1.0,
            None => 0.0,
        }
    }

    /// Called after each tick, so that a press counts once.
    pub(crate) fn clear_presses(&mut self) {
        self.pressed.clear();
    }

    /// The time since the loop began.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Like [`held`](Self::held), but with the whole press of each key.
    #[cfg(feature = "app")]
    pub(crate) fn held_keys(&self) -> impl DoubleEndedIterator<Item = Key> + Clone {
        self.down.iter().map(|held| held.key)
    }

    /// Advances the clock, and expires the keys whose release will never come.
    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
        let silence = |held: &HeldKey| now.saturating_sub(held.last_seen);
        // Only the newest key repeats, so with X11 an older key may be silent and still held.
        let longest = match self.source {
            Some(Terminal) if !self.confirmed => self.down.iter().map(silence).max(),
            Some(X11) if !self.confirmed => self.down.iter().map(silence).min(),
            _ => None,
        };
        if longest > Some(RELEASE_TIMEOUT) {
            (self.source, self.needs_confirmation) = (None, true);
        }
        if self.source.is_none() {
            let first = self.repeats.delay() + REPEAT_TIMEOUT;
            self.retain(|held| {
                silence(held) <= if held.repeating { REPEAT_TIMEOUT } else { first }
            });
        }
    }

    /// Forgets every key: a release that happens in another window never arrives.
    pub(crate) fn release_all(&mut self) {
        self.retain(|_| false);
    }

    /// Starts to rely on `source` before its first release. The terminal takes priority over X11.
    pub(crate) fn expect_releases(&mut self, source: ReleaseSource) {
        if !self.needs_confirmation && ![Some(Terminal), Some(source)].contains(&self.source) {
            // Older keys were not being tracked, so their releases would never come.
            let latest = self.codes.last().copied();
            self.retain(|held| Some(held.key.code) == latest);
            (self.source, self.confirmed) = (Some(source), false);
        }
    }

    /// Stops relying on X11: the server is dead, or is not the one that the player types on.
    pub(crate) fn disable_x11(&mut self) {
        self.source.take_if(|source| *source == X11);
    }

    /// Records a key event, and returns its key unless it is a release.
    pub(crate) fn handle(&mut self, event: KeyEvent, at: Duration) -> Option<Key> {
        let mut key = Key::from_event(event, at);
        let old = self.down.iter().position(|held| held.key.latin == key.latin);
        match event.kind {
            KeyEventKind::Release => {
                self.release(key, old);
                return None;
            }
            // Only a terminal that reports releases tells a repeat from a press.
            KeyEventKind::Repeat => self.confirm_releases(Terminal, key.code),
            // A second press of a held key: the terminal does not mark repeats after all.
            KeyEventKind::Press
                if old.is_some() && self.source == Some(Terminal) && !self.confirmed =>
            {
                (self.source, self.needs_confirmation) = (None, true);
            }
            KeyEventKind::Press => {}
        }

        let guess = self.repeats.classify(key.latin, at);
        let is_late_repeat =
            self.x11_released.is_some_and(|(code, up)| code == key.code && at < up + LATE_REPEAT);
        // With X11 and on the Windows console, repeats arrive as plain presses.
        let unmarked = cfg!(windows) || self.source == Some(X11);
        key.repeat = event.kind == KeyEventKind::Repeat
            || (unmarked && self.reports_releases() && (old.is_some() || is_late_repeat));
        key.kind = match (key.repeat, self.reports_releases()) {
            (true, _) => PressKind::Repeat,
            (false, true) => PressKind::New,
            (false, false) => guess,
        };

        let repeating = key.kind == PressKind::Repeat;
        if !repeating && !self.was_pressed(key.code) {
            self.pressed.push(key.code);
        }
        match old.filter(|_| key.kind != PressKind::New) {
            Some(old) => self.down[old] = HeldKey { last_seen: at, repeating, ..self.down[old] },
            None => {
                self.retain(|held| held.key.latin != key.latin);
                self.down.push(HeldKey { key, last_seen: at, repeating });
                self.codes.push(key.code);
            }
        }
        Some(key)
    }

    fn release(&mut self, key: Key, old: Option<usize>) {
        if old.is_some_and(|old| key.at > self.down[old].key.at + MIN_REAL_HOLD) {
            self.confirm_releases(Terminal, key.code);
        }
        // A symbol's release can arrive under the key's other name: `?` goes up as `/`.
        let symbol = |key: Key| key.code.as_char().is_some_and(|c| !c.is_alphabetic() && c != ' ');
        self.retain(|held| {
            held.key.latin != key.latin && (old.is_some() || !symbol(key) || !symbol(held.key))
        });
    }

    /// Records what the X server says of a key.
    pub(crate) fn handle_x11(&mut self, code: KeyCode, state: X11KeyState, at: Duration) {
        if self.source == Some(Terminal) {
            return;
        }
        let held = self.down.iter().find(|held| held.key.code == code).copied();
        match state {
            X11KeyState::Down => {
                self.x11_misses = 0;
                return self.expect_releases(X11);
            }
            X11KeyState::Released => {
                self.confirm_releases(X11, code);
                self.x11_released = held.filter(|held| held.repeating).map(|_| (code, at));
            }
            X11KeyState::NotDown if self.source.is_none() => return,
            // Not a miss: the parser delays Esc, and a repeat can arrive after its release.
            X11KeyState::NotDown if code == KeyCode::Esc || held.is_none_or(|it| it.repeating) => {}
            X11KeyState::NotDown => {
                self.x11_misses = self.x11_misses.saturating_add(1);
                if self.x11_misses >= MAX_X11_MISSES {
                    return self.disable_x11();
                }
            }
        }
        self.retain(|held| held.key.code != code);
    }

    /// Records that `source` does report releases, as it just has for the key `code`.
    pub(crate) fn confirm_releases(&mut self, source: ReleaseSource, code: KeyCode) {
        if source == X11 && self.source != Some(source) {
            // X11 may have missed the other keys' presses, and would then miss their releases.
            self.retain(|held| held.key.code == code);
        }
        (self.source, self.confirmed) = (Some(source), true);
    }

    fn retain(&mut self, wanted: impl Fn(&HeldKey) -> bool) {
        self.down.retain(wanted);
        self.codes.clear();
        self.codes.extend(self.down.iter().map(|held| held.key.code));
    }
}

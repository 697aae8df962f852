//! Tracks held keys, from the terminal's release events, from X11, or else from key repeat.

mod evidence;
mod key;
pub(crate) mod layout;
pub(crate) mod repeat;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEventKind};
use evidence::Evidence;
pub(crate) use evidence::{ReleaseSource, Trust};
pub use key::Key;
pub(crate) use repeat::PressKind;
use repeat::{REPEAT_TIMEOUT, RepeatDetector};

use self::ReleaseSource::Terminal;
use super::KeyEvent;

/// A quicker release proves nothing: Windows' ConPTY makes one up for every press.
const MIN_REAL_HOLD: Duration = Duration::from_millis(20);
/// The terminal may still deliver a repeat this long after X11 saw the key come up.
const LATE_REPEAT: Duration = Duration::from_millis(60);

/// Without releases, a key steers for this long after its last event.
const TAP_DURATION: Duration = Duration::from_millis(105);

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
    /// Its first press since any release. `None` after a release that was not believed.
    down_since: Option<Duration>,
}

/// Which keys are down.
///
/// Many terminals never report a release. On an X display the loop finds out all the same; see
/// [`Options::x11_keys`](crate::terminal::Options::x11_keys). Elsewhere
/// [`reports_releases`](Self::reports_releases) stays false, and holds are guessed from the
/// keyboard's repeats. Only the last key to go down repeats, so there one key is held at a time.
/// The same goes for any key whose own releases turn out not to come.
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
    evidence: Evidence,
    /// When any key last went down or repeated.
    last_press: Duration,
    /// The repeating key that X11 last saw come up, and when.
    x11_released: Option<(KeyCode, Duration)>,
    pub(crate) repeats: RepeatDetector,
    now: Duration,
}

impl Keyboard {
    /// Whether held keys are known. It can change while a game runs.
    pub fn reports_releases(&self) -> bool {
        self.source().is_some()
    }

    pub(crate) fn source(&self) -> Option<ReleaseSource> {
        self.evidence.source()
    }

    /// Whether this key's release will be reported.
    pub(crate) fn trust(&self, key: Key) -> Trust {
        // The newest key repeats for as long as it is down, unless repeats are turned off.
        let is_overdue = |held: &HeldKey| {
            held.key.is_same_key(key)
                && held.last_seen == self.last_press
                && (held.repeating || self.repeats.measured().is_some())
                && self.has_stopped_repeating(held)
        };
        match self.evidence.trust(key) {
            Trust::Proven if self.down.iter().any(is_overdue) => Trust::Expected,
            trust => trust,
        }
    }

    fn has_stopped_repeating(&self, held: &HeldKey) -> bool {
        let delay = if held.repeating { Duration::ZERO } else { self.repeats.delay() };
        self.now > held.last_seen + delay + REPEAT_TIMEOUT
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
        let is_sure = |held: &&HeldKey| {
            self.trust(held.key) != Trust::None || self.now <= held.last_seen + TAP_DURATION
        };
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
        // Only the newest key repeats, so an older one may be silent and still held.
        let is_all_silent = now > self.last_press + self.repeats.delay() + REPEAT_TIMEOUT;
        let has_expired = |held: &&HeldKey| match self.evidence.trust(held.key) {
            Trust::None => self.has_stopped_repeating(held),
            Trust::Expected => is_all_silent,
            Trust::Proven => false,
        };
        for expired in Vec::from_iter(self.down.iter().filter(has_expired).copied()) {
            if expired.down_since.is_some() {
                self.evidence.note_missing_release(expired.key);
            }
            self.retain(|held| held.key != expired.key);
        }
    }

    /// Forgets every key: a release that happens in another window never arrives.
    pub(crate) fn release_all(&mut self) {
        self.retain(|_| false);
    }

    /// The terminal says that it reports releases.
    pub(crate) fn expect_releases(&mut self) {
        if !std::mem::replace(&mut self.evidence.has_promised, true) {
            // Older keys were not being tracked, so their releases would never come.
            let latest = self.codes.last().copied();
            self.retain(|held| Some(held.key.code) == latest);
        }
    }

    /// Takes the terminal's word for every key, whatever it sends.
    pub(crate) fn never_doubt_releases(&mut self) {
        (self.evidence.is_certain, self.evidence.has_promised) = (true, true);
    }

    /// Stops relying on X11, whose server is dead or no longer asked.
    #[cfg(unix)]
    pub(crate) fn disable_x11(&mut self) {
        self.evidence.forget_x11();
    }

    /// Records a key event, and returns its key unless it is a release.
    pub(crate) fn handle(&mut self, event: KeyEvent, at: Duration) -> Option<Key> {
        let mut key = Key::from_event(event, at);
        if event.kind == KeyEventKind::Repeat {
            // Only a terminal that reports releases tells a repeat from a press.
            self.expect_releases();
            self.evidence.note_release(key);
        }
        let old = self.down.iter().position(|held| held.key.is_same_key(key));
        let down_since = old.and_then(|old| self.down[old].down_since);
        // With X11 and on the Windows console, repeats arrive as plain presses.
        let marks_repeats = self.evidence.has_promised && self.source() == Some(Terminal);
        match event.kind {
            KeyEventKind::Release => {
                self.release(key, old);
                return None;
            }
            KeyEventKind::Press if marks_repeats && down_since.is_some() => {
                self.evidence.note_missing_release(key)
            }
            _ => {}
        }

        let guess = self.repeats.classify(key.latin, at);
        let is_tracked = self.evidence.trust(key) != Trust::None;
        let is_late_repeat =
            self.x11_released.is_some_and(|(code, up)| code == key.code && at < up + LATE_REPEAT);
        key.repeat = event.kind == KeyEventKind::Repeat
            || (is_tracked && !marks_repeats && (down_since.is_some() || is_late_repeat));
        key.kind = match (key.repeat, is_tracked) {
            (true, _) => PressKind::Repeat,
            (false, true) => PressKind::New,
            (false, false) => guess,
        };

        let (repeating, down_since) = (key.kind == PressKind::Repeat, down_since.or(Some(at)));
        if !repeating && !self.was_pressed(key.code) {
            self.pressed.push(key.code);
        }
        let held = HeldKey { key, last_seen: at, repeating, down_since };
        match old.filter(|_| key.kind != PressKind::New) {
            Some(old) => self.down[old] = HeldKey { key: self.down[old].key, ..held },
            None => {
                self.retain(|held| !held.key.is_same_key(key));
                self.down.push(held);
                self.codes.push(key.code);
            }
        }
        self.last_press = at;
        Some(key)
    }

    fn release(&mut self, key: Key, old: Option<usize>) {
        let down_since = old.and_then(|old| self.down[old].down_since);
        match down_since.map(|since| key.at > since + MIN_REAL_HOLD) {
            _ if self.evidence.has_promised => self.evidence.note_release(key),
            Some(true) => self.evidence.note_release(key),
            Some(false) => self.evidence.note_failure(),
            None => self.evidence.forgive(key),
        }
        if self.source() != Some(Terminal) {
            return old.into_iter().for_each(|old| self.down[old].down_since = None);
        }
        // A symbol's release can arrive under the key's other name: `?` goes up as `/`.
        let symbol = |key: Key| key.code.as_char().is_some_and(|c| !c.is_alphabetic() && c != ' ');
        self.retain(|held| {
            !held.key.is_same_key(key)
                && held.down_since.is_some()
                && (old.is_some() || !symbol(key) || !symbol(held.key))
        });
    }

    /// Records what the X server says of a key.
    pub(crate) fn handle_x11(&mut self, code: KeyCode, state: X11KeyState, at: Duration) {
        if self.source() == Some(Terminal) {
            return;
        }
        let held = self.down.iter().find(|held| held.key.code == code).copied();
        let latin = held.map_or(code, |held| held.key.latin);
        match state {
            X11KeyState::Down => return self.evidence.note_x11_down(latin),
            X11KeyState::Released => {
                self.evidence.note_x11_release(latin);
                self.x11_released = held.filter(|held| held.repeating).map(|_| (code, at));
            }
            X11KeyState::NotDown if !self.evidence.x11_has_seen(latin) => return,
            // Not a miss: the parser delays Esc, and a repeat can arrive after its release.
            X11KeyState::NotDown if code == KeyCode::Esc || held.is_none_or(|it| it.repeating) => {}
            X11KeyState::NotDown => self.evidence.note_x11_miss(),
        }
        if self.evidence.x11_has_seen(latin) {
            self.retain(|held| held.key.code != code);
        }
    }

    fn retain(&mut self, wanted: impl Fn(&HeldKey) -> bool) {
        self.down.retain(wanted);
        self.codes.clear();
        self.codes.extend(self.down.iter().map(|held| held.key.code));
    }
}

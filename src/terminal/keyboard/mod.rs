//! Which keys are down: by the terminal's word where it gives one, and else by the display's.

mod key;
mod layout;
mod repeats;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::KeyCode;
pub use key::Key;
pub(crate) use repeats::{Novelty, REPEATS_OVER, Repeats};

use super::input::{Motion, Stroke};

/// A quicker release proves nothing: Windows' ConPTY makes one up for every press.
const SHORTEST_HOLD: Duration = Duration::from_millis(20);
/// A key that is this long silent, with no release ever seen, is not going to have one.
const BROKEN_PROMISE: Duration = Duration::from_secs(2);
/// The terminal may still deliver a repeat this long after the display saw the key come up.
const STRAGGLING: Duration = Duration::from_millis(60);
/// So many presses in a row that the display did not see mean that it is not the player's.
const MOST_MISSES: u8 = 3;

/// Without releases, a key steers for this long after it was last heard.
const TAP: Duration = Duration::from_millis(105);

/// Who tells when a key comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    Terminal,
    Display,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Trust {
    #[default]
    None,
    /// No key has come up yet, but there is good reason to expect it, so the first hold counts too.
    Promised(Witness),
    Proven(Witness),
}

/// What the display says of a key that the terminal delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(all(windows, not(test)), allow(dead_code, reason = "Windows has no X display"))]
pub(crate) enum Sighting {
    Down,
    /// It was down, and is no more.
    Up,
    Unseen,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    /// The press that began it.
    key: Key,
    heard: Duration,
    repeating: bool,
}

/// Which keys are down.
///
/// Many terminals never report a release. On an X display the loop finds out all the same; see
/// [`Options::x11_keys`](super::Options::x11_keys). Elsewhere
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
    /// In the order in which they went down, as are their `codes`.
    down: Vec<Held>,
    codes: Vec<KeyCode>,
    /// Those that have gone down since the last tick.
    pressed: Vec<KeyCode>,
    trust: Trust,
    /// Whether a promise has been broken, so that only proof will do.
    wary: bool,
    misses: u8,
    /// The repeating key that the display last saw come up, and when.
    lifted: Option<(KeyCode, Duration)>,
    repeats: Repeats,
    now: Duration,
}

impl Keyboard {
    /// Whether held keys are known. It can change while a game runs.
    pub fn reports_releases(&self) -> bool {
        self.witness().is_some()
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

    /// -1 while `less` is down and 1 while `more` is, and of both the later: for steering, where
    /// going too far is worse than a pause.
    pub fn axis(&self, less: KeyCode, more: KeyCode) -> f32 {
        let is_either = |code: &KeyCode| [less, more].contains(code);
        let is_sure = |held: &&Held| self.reports_releases() || self.now <= held.heard + TAP;
        let latest = self.down.iter().rfind(|held| is_either(&held.key.code)).filter(is_sure);
        match latest.map(|held| held.key.code).or(self.pressed.iter().copied().rfind(is_either)) {
            Some(code) if code == less => -1.0,
            Some(_) => 1.0,
            None => 0.0,
        }
    }

    /// A tick has seen them.
    pub(crate) fn forget_presses(&mut self) {
        self.pressed.clear();
    }

    /// The time since the loop began.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub(crate) fn witness(&self) -> Option<Witness> {
        match self.trust {
            Trust::None => None,
            Trust::Promised(witness) | Trust::Proven(witness) => Some(witness),
        }
    }

    /// The presses of the keys that are down. With no witness, of those that may still repeat.
    pub(crate) fn down(&self) -> impl DoubleEndedIterator<Item = Key> + Clone {
        self.down.iter().map(|held| held.key)
    }

    pub(crate) fn repeats(&self) -> Repeats {
        self.repeats
    }

    /// Lets time pass, and with it the keys whose release is not going to come.
    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
        let silence = |held: &Held| now.saturating_sub(held.heard);
        // Only the last key repeats, so a display may well be right about a silent one before it.
        let longest = match self.trust {
            Trust::Promised(Witness::Terminal) => self.down.iter().map(silence).max(),
            Trust::Promised(Witness::Display) => self.down.iter().map(silence).min(),
            _ => None,
        };
        if longest > Some(BROKEN_PROMISE) {
            (self.trust, self.wary) = (Trust::None, true);
        }
        if self.trust == Trust::None {
            let delay = self.repeats.delay();
            self.keep(|held| {
                silence(held) <= REPEATS_OVER + if held.repeating { Duration::ZERO } else { delay }
            });
        }
    }

    /// Forgets every key: a release that happens in another window never arrives.
    pub(crate) fn release_all(&mut self) {
        self.keep(|_| false);
    }

    /// There is reason to expect releases from `witness`. The terminal's word beats the display's.
    pub(crate) fn expect(&mut self, witness: Witness) {
        if !self.wary && ![Some(Witness::Terminal), Some(witness)].contains(&self.witness()) {
            // Keys from before were not being followed.
            let latest = self.codes.last().copied();
            self.keep(|held| Some(held.key.code) == latest);
            self.trust = Trust::Promised(witness);
        }
    }

    /// The display is dead, or is not the one that the player types at.
    pub(crate) fn lose_display(&mut self) {
        if self.witness() == Some(Witness::Display) {
            self.trust = Trust::None;
        }
    }

    /// Takes in a stroke, and returns its key unless it is a release.
    pub(crate) fn handle(&mut self, stroke: Stroke, at: Duration) -> Option<Key> {
        let mut key = Key::of(stroke, at);
        let old = self.down.iter().position(|held| held.key.latin == key.latin);
        match stroke.motion {
            Motion::Release => {
                self.release(key, old);
                return None;
            }
            // Only a terminal that reports releases tells a repeat from a press.
            Motion::Repeat => self.prove(Witness::Terminal, key.code),
            // It said that it would tell them apart.
            Motion::Press if old.is_some() && self.trust == Trust::Promised(Witness::Terminal) => {
                (self.trust, self.wary) = (Trust::None, true);
            }
            Motion::Press => {}
        }

        let guess = self.repeats.hear(key.latin, at);
        let straggles =
            self.lifted.is_some_and(|(code, up)| code == key.code && at < up + STRAGGLING);
        // The display and the Windows console leave the repeats looking like presses.
        let unmarked = cfg!(windows) || self.witness() == Some(Witness::Display);
        key.repeat = stroke.motion == Motion::Repeat
            || (unmarked && self.reports_releases() && (old.is_some() || straggles));
        key.novelty = match (key.repeat, self.reports_releases()) {
            (true, _) => Novelty::Repeat,
            (false, true) => Novelty::Fresh,
            (false, false) => guess,
        };

        let repeating = key.novelty == Novelty::Repeat;
        if !repeating && !self.was_pressed(key.code) {
            self.pressed.push(key.code);
        }
        match old.filter(|_| key.novelty != Novelty::Fresh) {
            Some(old) => self.down[old] = Held { heard: at, repeating, ..self.down[old] },
            None => {
                self.keep(|held| held.key.latin != key.latin);
                self.down.push(Held { key, heard: at, repeating });
                self.codes.push(key.code);
            }
        }
        Some(key)
    }

    fn release(&mut self, key: Key, old: Option<usize>) {
        if old.is_some_and(|old| key.at > self.down[old].key.at + SHORTEST_HOLD) {
            self.prove(Witness::Terminal, key.code);
        }
        // A symbol's release can arrive under the key's other name: `?` goes up as `/`.
        let symbol = |key: Key| key.code.as_char().is_some_and(|c| !c.is_alphabetic() && c != ' ');
        self.keep(|held| {
            held.key.latin != key.latin && (old.is_some() || !symbol(key) || !symbol(held.key))
        });
    }

    /// Takes in what the display says of a key.
    pub(crate) fn sight(&mut self, code: KeyCode, sighting: Sighting, at: Duration) {
        if self.witness() == Some(Witness::Terminal) {
            return;
        }
        let held = self.down.iter().find(|held| held.key.code == code).copied();
        match sighting {
            Sighting::Down => {
                self.misses = 0;
                return self.expect(Witness::Display);
            }
            Sighting::Up => {
                self.prove(Witness::Display, code);
                self.lifted = held.filter(|held| held.repeating).map(|_| (code, at));
            }
            Sighting::Unseen if self.trust == Trust::None => return,
            // Esc is delivered late, in case more follows, and a straggler is late by nature.
            Sighting::Unseen if code == KeyCode::Esc || held.is_none_or(|held| held.repeating) => {}
            Sighting::Unseen => {
                self.misses = self.misses.saturating_add(1);
                if self.misses >= MOST_MISSES {
                    return self.lose_display();
                }
            }
        }
        self.keep(|held| held.key.code != code);
    }

    /// `witness` has shown that it can tell, by the key with this code.
    pub(super) fn prove(&mut self, witness: Witness, code: KeyCode) {
        if witness == Witness::Display && self.witness() != Some(witness) {
            // The display may not have seen the others go down, and then will not see them come up.
            self.keep(|held| held.key.code == code);
        }
        self.trust = Trust::Proven(witness);
    }

    fn keep(&mut self, wanted: impl Fn(&Held) -> bool) {
        self.down.retain(wanted);
        self.codes.clear();
        self.codes.extend(self.down.iter().map(|held| held.key.code));
    }
}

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
/// [`reports_releases`](Self::reports_releases) stays false, no key counts as held, and a game has
/// to go by presses.
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// In the order in which they went down, as are their `codes`.
    down: Vec<Held>,
    codes: Vec<KeyCode>,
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

    /// The keys that are down, the latest last.
    pub fn held(&self) -> &[KeyCode] {
        if self.reports_releases() { &self.codes } else { &[] }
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
        if matches!(self.trust, Trust::Promised(_))
            && self.down.iter().any(|held| silence(held) > BROKEN_PROMISE)
        {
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
    fn prove(&mut self, witness: Witness, code: KeyCode) {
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

use std::collections::VecDeque;

use crate::app::context::Context;
use crate::app::widgets::KeyMap;
use crate::sim::{Input, Script, TICK_RATE};
use crate::terminal::Key;

/// How many seconds back the debug keys can step: in a game, and in the sandbox.
const HISTORY: [u32; 2] = [10, 30];

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Freeze,
    Forward,
    /// By this many ticks.
    Back(u32),
    NextEvent,
    Slow,
}

pub const DEBUG_KEYS: KeyMap<Command> = KeyMap(&[
    (
        &[
            ("p", Command::Freeze),
            (".", Command::Forward),
            (",", Command::Back(1)),
            ("<", Command::Back(TICK_RATE / 2)),
        ],
        "with bounds on: freeze, step on, step back, rewind",
    ),
    (
        &[("n", Command::NextEvent), ("o", Command::Slow)],
        "and: run to the next contact or cut, slow motion",
    ),
]);
/// The speeds that slow motion goes through, each with its hint.
const SPEEDS: [(f32, &str); 3] = [(1.0, "slow"), (0.25, "1/4"), (0.0625, "1/16")];

/// The inputs of a game so far, and the debug keys that freeze, step and rewind it.
pub struct Timeline<T> {
    pub script: Script,
    /// Whether time has been tampered with, so that a result does not count as a record.
    pub assisted: bool,
    pub frozen: bool,
    /// In the sandbox the keys need no bounds, and reach back further, past changes to the level.
    pub is_sandbox: bool,
    steps_wanted: u32,
    /// Whether to freeze at the next new contact or cut.
    stops_at_event: bool,
    speed: usize,
    past: VecDeque<T>,
}

impl<T: Clone> Timeline<T> {
    pub fn new(script: Script) -> Self {
        Self {
            assisted: script.ticks() > 0,
            script,
            frozen: false,
            is_sandbox: false,
            steps_wanted: 0,
            stops_at_event: false,
            speed: 0,
            past: VecDeque::new(),
        }
    }

    /// Drops the history, after the level has changed.
    pub fn clear(&mut self) {
        self.script = Script::default();
        self.past.retain(|_| self.is_sandbox);
    }

    /// Whether a tick is wanted at all.
    pub fn is_running(&self) -> bool {
        !self.frozen || self.steps_wanted > 0
    }

    /// A factor for the passing of time. Single steps are not slowed.
    pub fn speed(&self) -> f32 {
        if self.frozen { 1.0 } else { SPEEDS[self.speed].0 }
    }

    /// Notes that the last tick had a new contact, or a cut.
    pub fn note_event(&mut self) {
        self.frozen |= std::mem::take(&mut self.stops_at_event);
    }

    /// Lets time run as usual, as when the bounds are hidden.
    pub fn release(&mut self) {
        (self.frozen, self.stops_at_event, self.speed) = (false, false, 0);
    }

    /// Notes that `input` is about to be applied to `state`.
    pub fn record(&mut self, state: &T, input: Input) {
        self.steps_wanted = self.steps_wanted.saturating_sub(1);
        if self.past.len() as u32 == HISTORY[usize::from(self.is_sandbox)] * TICK_RATE {
            self.past.pop_front();
        }
        self.past.push_back(state.clone());
        self.script.push(input, 1);
    }

    /// Handles a debug key, and says whether it was one.
    pub fn key(&mut self, key: Key, state: &mut T, cx: &Context) -> bool {
        let Some(command) = DEBUG_KEYS.find(key).filter(|_| cx.debug || self.is_sandbox) else {
            return false;
        };
        self.stops_at_event =
            command == Command::NextEvent || (self.stops_at_event && command == Command::Slow);
        match command {
            Command::NextEvent => self.frozen = false,
            Command::Slow => self.speed = (self.speed + usize::from(!key.repeat)) % SPEEDS.len(),
            Command::Freeze => self.frozen ^= !key.repeat,
            Command::Forward => (self.frozen, self.steps_wanted) = (true, self.steps_wanted + 1),
            Command::Back(ticks) => {
                self.frozen = true;
                for earlier in (0..ticks).map_while(|_| self.past.pop_back()) {
                    *state = earlier;
                    self.script.truncate(self.script.ticks().saturating_sub(1));
                }
            }
        }
        self.assisted = true;
        true
    }

    /// The keys to show with the debug bounds. `next` is the hint for `n`.
    pub fn hints(&self, next: &'static str) -> [(&'static str, &'static str); 5] {
        let freeze = ("p", if self.frozen { "play" } else { "freeze" });
        let next = ("n", if self.stops_at_event { "waiting…" } else { next });
        [freeze, (".", "step"), (",", "back"), next, ("o", SPEEDS[self.speed].1)]
    }
}

use std::collections::VecDeque;

use crate::app::context::Context;
use crate::app::widgets::KeyMap;
use crate::sim::{Input, Script};
use crate::terminal::Key;

/// How far back the debug keys can step: ten seconds.
const HISTORY: usize = 600;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Freeze,
    Forward,
    Back,
}

pub const DEBUG_KEYS: KeyMap<Command> = KeyMap(&[(
    &[("p", Command::Freeze), (".", Command::Forward), (",", Command::Back)],
    "with bounds on: freeze, step forward, step back",
)]);

/// The inputs of a game so far, and the debug keys that freeze, step and rewind it.
pub struct Timeline<T> {
    pub script: Script,
    /// Whether time has been tampered with, so that a result is no fair record.
    pub assisted: bool,
    pub frozen: bool,
    steps_wanted: u32,
    past: VecDeque<T>,
}

impl<T: Clone> Timeline<T> {
    pub fn new(script: Script) -> Self {
        Self {
            assisted: script.ticks() > 0,
            script,
            frozen: false,
            steps_wanted: 0,
            past: VecDeque::new(),
        }
    }

    /// Drops the past, when it belongs to a level that is no more.
    pub fn clear(&mut self) {
        self.script = Script::default();
        self.past.clear();
    }

    /// Whether a tick is wanted at all.
    pub fn is_running(&self) -> bool {
        !self.frozen || self.steps_wanted > 0
    }

    /// Notes that `input` is about to be applied to `state`.
    pub fn record(&mut self, state: &T, input: Input) {
        self.steps_wanted = self.steps_wanted.saturating_sub(1);
        if self.past.len() == HISTORY {
            self.past.pop_front();
        }
        self.past.push_back(state.clone());
        self.script.push(input, 1);
    }

    /// Handles a debug key, and says whether it was one.
    pub fn key(&mut self, key: Key, state: &mut T, cx: &Context) -> bool {
        match DEBUG_KEYS.find(key).filter(|_| cx.debug) {
            Some(Command::Freeze) => self.frozen ^= !key.repeat,
            Some(Command::Forward) => {
                (self.frozen, self.steps_wanted) = (true, self.steps_wanted + 1)
            }
            Some(Command::Back) => {
                self.frozen = true;
                if let Some(earlier) = self.past.pop_back() {
                    *state = earlier;
                    self.script.truncate(self.script.ticks() - 1);
                }
            }
            None => return false,
        }
        self.assisted = true;
        true
    }

    /// The keys to show with the debug bounds.
    pub fn hints(&self) -> [(&'static str, &'static str); 4] {
        [
            ("p", if self.frozen { "thaw" } else { "freeze" }),
            (".", "step"),
            (",", "back"),
            ("b", "hide"),
        ]
    }
}

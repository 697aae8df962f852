//! The player's actions, and the keys that are bound to them.

use std::sync::LazyLock;

use Action::*;

use crate::object::kinds::sign::ACTIONS;
use crate::sim::Input;
use crate::terminal::{Key, KeyCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Hop,
    Dash,
    Restart,
}

impl Action {
    pub const ALL: [Self; 8] = [Left, Right, Up, Down, Jump, Hop, Dash, Restart];

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize]
    }

    /// The button that it holds down.
    pub fn input(self) -> Input {
        match self {
            Left => Input::LEFT,
            Right => Input::RIGHT,
            Up => Input::UP,
            Down => Input::DOWN,
            Jump => Input::JUMP,
            Dash => Input::DASH,
            Hop | Restart => Input::NONE,
        }
    }
}

/// The keys that are not characters: each one's name in the file, and on the screen.
const NAMED_KEYS: [(KeyCode, &str, &str); 6] = [
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Tab, "tab", "Tab"),
];

fn named_key(key: KeyCode) -> Option<(KeyCode, &'static str, &'static str)> {
    NAMED_KEYS.into_iter().find(|entry| entry.0 == key)
}

/// These mean the same on every screen.
const RESERVED_KEYS: &str = "qb?/";

/// These are chosen for where they lie, unlike `hjkl` and `r`.
const PLACED_KEYS: &str = "wasdz";

/// The keys of each action. No key is bound to two actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([Vec<KeyCode>; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        let defaults = ["left a h", "right d l", "up w k", "down s j", "space z", "c", "x", "r"];
        Self(defaults.map(|names| names.split(' ').filter_map(Self::key_named).collect()))
    }
}

impl Bindings {
    /// The key with this name, if it can be bound.
    pub fn key_named(name: &str) -> Option<KeyCode> {
        let name = name.to_lowercase();
        match *name.chars().collect::<Vec<_>>() {
            [letter] if !RESERVED_KEYS.contains(letter) && !letter.is_control() => {
                Some(KeyCode::Char(letter))
            }
            _ => NAMED_KEYS.iter().find(|entry| entry.1 == name).map(|entry| entry.0),
        }
    }

    /// The key's name in the settings file.
    pub fn name_of(key: KeyCode) -> String {
        named_key(key).map_or_else(|| key.to_string(), |(_, name, _)| name.into())
    }

    fn label_of(key: KeyCode) -> String {
        named_key(key).map_or_else(|| key.to_string(), |(_, _, label)| label.into())
    }

    pub fn action(&self, key: KeyCode) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.keys(action).contains(&key))
    }

    /// The action of a key while the player steers.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.action(self.code_in_play(key))
    }

    /// The code that a key then acts as: a letter that the user has bound, else one of
    /// [`PLACED_KEYS`] if it lies in that place, else its own letter or the Latin one on its key.
    pub fn code_in_play(&self, key: Key) -> KeyCode {
        static DEFAULTS: LazyLock<Bindings> = LazyLock::new(Bindings::default);
        let is_default = |code| self.action(code) == DEFAULTS.action(code);
        // If `q` is taken for steering at all, this is AZERTY.
        let place = key.place.or((key.code == KeyCode::Char('q')).then_some('a'));
        let placed = place.filter(|&place| PLACED_KEYS.contains(place)).map(KeyCode::Char);
        match (self.action(key.code), placed) {
            (Some(_), _) if !is_default(key.code) => key.code,
            (_, Some(placed)) if is_default(placed) => placed,
            (Some(_), _) => key.code,
            (None, _) => key.latin,
        }
    }

    pub fn keys(&self, action: Action) -> &[KeyCode] {
        &self.0[action as usize]
    }

    /// Gives `action` these keys, taking them from whatever had them.
    pub fn bind(&mut self, action: Action, keys: Vec<KeyCode>) {
        self.0.iter_mut().for_each(|own| own.retain(|key| !keys.contains(key)));
        self.0[action as usize] = keys;
    }

    /// The action's first key, as the screen shows it.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).first().map_or_else(|| "(no key)".into(), |&key| Self::label_of(key))
    }

    /// All of its keys.
    pub fn labels(&self, action: Action) -> String {
        let all: Vec<_> = self.keys(action).iter().map(|&key| Self::label_of(key)).collect();
        if all.is_empty() { self.label(action) } else { all.join(", ") }
    }

    /// Replaces `{jump}` and the like with keys.
    pub fn name_keys(&self, text: &str) -> String {
        Action::ALL.into_iter().fold(text.into(), |text, action| {
            text.replace(&format!("{{{}}}", action.name()), &self.label(action))
        })
    }
}

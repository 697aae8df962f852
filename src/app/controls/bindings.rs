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
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Hop,
        Self::Dash,
        Self::Restart,
    ];

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize]
    }

    /// The button that it holds down.
    pub fn input(self) -> Input {
        match self {
            Self::Left => Input::LEFT,
            Self::Right => Input::RIGHT,
            Self::Up => Input::UP,
            Self::Down => Input::DOWN,
            Self::Jump => Input::JUMP,
            Self::Dash => Input::DASH,
            Self::Hop | Self::Restart => Input::NONE,
        }
    }
}

/// The keys that are not characters: each one's name in the file, and on the screen.
const NAMED: [(KeyCode, &str, &str); 6] = [
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Tab, "tab", "Tab"),
];

/// These mean the same on every screen.
const RESERVED: &str = "qb?/";

/// The keys of each action. No key has two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([Vec<KeyCode>; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        let usual = ["left a h", "right d l", "up w k", "down s j", "space z", "c", "x", "r"];
        Self(usual.map(|names| names.split(' ').filter_map(Self::key_named).collect()))
    }
}

impl Bindings {
    /// The key with this name, if it can be bound.
    pub fn key_named(name: &str) -> Option<KeyCode> {
        let name = name.to_lowercase();
        match *name.chars().collect::<Vec<_>>() {
            [letter] if !RESERVED.contains(letter) && !letter.is_control() => {
                Some(KeyCode::Char(letter))
            }
            _ => NAMED.iter().find(|entry| entry.1 == name).map(|entry| entry.0),
        }
    }

    pub fn name_of(key: KeyCode) -> String {
        NAMED
            .iter()
            .find(|entry| entry.0 == key)
            .map_or_else(|| key.to_string(), |entry| entry.1.into())
    }

    fn label_of(key: KeyCode) -> String {
        NAMED
            .iter()
            .find(|entry| entry.0 == key)
            .map_or_else(|| key.to_string(), |entry| entry.2.into())
    }

    pub fn action(&self, key: KeyCode) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.keys(action).contains(&key))
    }

    /// The same, and on a layout that is not Latin by the key's place.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.action(key.code).or_else(|| self.action(key.latin))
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

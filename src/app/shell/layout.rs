//! Makes the letters that move work on any layout, and keeps a slip among them from quitting.

use std::time::Duration;

use Steering::*;

use crate::app::controls::{Action, Bindings};
use crate::terminal::{Environment, Key, KeyCode};

/// For this long after a letter has steered, `q` is not meant to quit.
const SLIP_TIME: Duration = Duration::from_secs(2);
const AZERTY_LOCALES: [&str; 3] = ["fr_FR", "fr_BE", "nl_BE"];
const Q: KeyCode = KeyCode::Char('q');

/// What the player has been steering with.
#[derive(Clone, Copy, Default, PartialEq)]
enum Steering {
    #[default]
    Nothing,
    Arrows,
    /// Letters, but none that tells QWERTY from AZERTY.
    Letters,
    Qwerty,
    Azerty,
}

#[derive(Default)]
pub(super) struct Layout {
    steering: Steering,
    last_wasd_at: Option<Duration>,
    /// When `q` last meant left. A level can end while it is down.
    last_left_at: Option<Duration>,
    /// Whether any key has acted by its place and not by its letter.
    pub has_moved_keys: bool,
}

impl Layout {
    /// The code that `key` acts as.
    pub fn translate(&mut self, key: Key, bindings: &Bindings, is_steering: bool) -> KeyCode {
        let by_letter = if bindings.action(key.code).is_some() { key.code } else { key.latin };
        self.last_left_at.take_if(|at| key.code == KeyCode::Esc || key.at >= *at + SLIP_TIME);
        let goes_by_place = match key.code {
            _ if key.ctrl => false,
            Q if key.place.is_none() && !self.may_be_azerty() => false,
            Q => is_steering || self.last_left_at.is_some(),
            // A menu keeps the letters that it names.
            code => is_steering || bindings.action(code).is_some_and(|it| it != Action::Restart),
        };
        let code = if goes_by_place { bindings.code_in_play(key) } else { by_letter };
        self.has_moved_keys |= code != by_letter;
        if key.code == Q && code != Q {
            (self.steering, self.last_left_at) = (Azerty, Some(key.at));
        }
        if matches!(code, KeyCode::Char('w' | 'a' | 's' | 'd')) && !key.ctrl {
            self.last_wasd_at = Some(key.at);
        }
        self.steering = match (code, self.steering) {
            (_, steering) if steering == Azerty || !is_steering || key.ctrl => steering,
            (KeyCode::Left | KeyCode::Right, _) => Arrows,
            (KeyCode::Char('a'), _) => Qwerty,
            // `z` is AZERTY's up, but beside the arrows it is only a jump.
            (KeyCode::Char('w' | 's' | 'd'), Nothing | Arrows) | (KeyCode::Char('z'), Nothing) => {
                Letters
            }
            (_, steering) => steering,
        };
        code
    }

    pub fn is_azerty(&self) -> bool {
        self.steering == Azerty
    }

    fn may_be_azerty(&self) -> bool {
        let (_, locale) = Environment::current().locale();
        match self.steering {
            Nothing | Arrows => AZERTY_LOCALES.iter().any(|name| locale.starts_with(name)),
            Letters | Azerty => true,
            Qwerty => false,
        }
    }

    /// Whether a `q` at this time was probably meant for a key beside it.
    pub fn is_slip(&self, at: Duration) -> bool {
        self.last_wasd_at.is_some_and(|last| at < last + SLIP_TIME)
    }
}

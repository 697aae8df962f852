use std::time::Duration;

use crate::sim::{Input, State, World};
use crate::terminal::{Key, PressKind, REPEAT_TIMEOUT};

/// Down is also the brake, so it aims a dash only briefly.
const DOWN_AIM: Duration = Duration::from_millis(400);
/// How long Up is assumed to be held after another key has interrupted its repeats.
const UP_ASSUMED_FOR: Duration = Duration::from_secs(1);
/// The lookahead for danger: ticks of climbing or swimming, and then ticks with no input.
const CLIMB_TICKS: u32 = 8;
const COAST_TICKS: u32 = 60;

/// Up or Down, for as long as it may still be held, in a terminal that reports no releases.
#[derive(Clone, Copy, Debug)]
pub(super) struct VerticalHold {
    button: Input,
    last_seen: Duration,
    until: Duration,
    interrupted: bool,
    repeating: bool,
    /// Whether it was pressed to stop.
    braking: bool,
}

impl VerticalHold {
    /// `delay` is how long the keyboard waits before it repeats.
    pub fn new(button: Input, key: Key, delay: Duration, braking: bool) -> Self {
        let repeating = key.kind == PressKind::Repeat;
        let lasts =
            if repeating { REPEAT_TIMEOUT } else { DOWN_AIM.max(delay + REPEAT_TIMEOUT / 2) };
        let until = key.at + lasts;
        Self { button, last_seen: key.at, until, interrupted: false, repeating, braking }
    }

    /// Another key has gone down, which ends this one's repeats.
    pub fn interrupt(&mut self, at: Duration) {
        if self.button == Input::UP && at <= self.until && !self.interrupted {
            (self.until, self.interrupted) = (at + UP_ASSUMED_FOR, true);
        }
    }

    /// The key, if its repeats show that it is held.
    pub fn held(self, now: Duration) -> Input {
        if self.repeating && now <= self.last_seen + REPEAT_TIMEOUT {
            self.button
        } else {
            Input::NONE
        }
    }

    /// The vertical direction of a dash.
    pub fn dash_aim(self, now: Duration, on_ground: bool) -> Input {
        let pointless =
            self.button == Input::DOWN && (on_ground || now > self.last_seen + DOWN_AIM);
        if now <= self.until && !pointless { self.button } else { Input::NONE }
    }

    /// The input on a ladder or in water. A key that is only guessed to be held stops at danger.
    pub fn climb_input(self, world: &World, now: Duration) -> Input {
        let can = world.player().swimming
            || world.player().ladder(&world.colliders(), self.button.direction().y).is_some();
        let kills = |input| {
            let mut copy = world.forecast();
            (0..CLIMB_TICKS + COAST_TICKS).any(|tick| {
                copy.step(if tick < CLIMB_TICKS { input } else { Input::NONE });
                copy.state() == State::Dead
            })
        };
        let is_known = self.repeating && now <= self.last_seen + REPEAT_TIMEOUT / 2;
        let goes = can
            && now <= self.until
            && !self.braking
            && (is_known || !kills(self.button) || kills(Input::NONE));
        if goes { self.button } else { Input::NONE }
    }
}

use std::time::Duration;

use crate::sim::{Input, State, World};
use crate::terminal::{Key, PressKind, REPEAT_TIMEOUT};

/// Down is also the brake, so it aims a dash only briefly.
const DOWN_TIME: Duration = Duration::from_millis(400);
/// How long Up is presumed to be held after another key has silenced it.
const SILENCED_TIME: Duration = Duration::from_secs(1);
/// How many ticks of climbing or swimming are looked ahead, and how many of what follows.
const AHEAD: u32 = 8;
const AFTERMATH: u32 = 60;

/// Up or Down, for as long as it may still be held, in a terminal that reports no releases.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    way: Input,
    heard: Duration,
    until: Duration,
    silenced: bool,
    repeating: bool,
    /// Whether it was pressed to stop.
    braking: bool,
}

impl Aim {
    /// `delay` is how long the keyboard waits before it repeats.
    pub fn new(way: Input, key: Key, delay: Duration, braking: bool) -> Self {
        let repeating = key.kind == PressKind::Repeat;
        let lasts =
            if repeating { REPEAT_TIMEOUT } else { DOWN_TIME.max(delay + REPEAT_TIMEOUT / 2) };
        Self { way, heard: key.at, until: key.at + lasts, silenced: false, repeating, braking }
    }

    /// Another key has gone down, which ends this one's repeats.
    pub fn silence(&mut self, at: Duration) {
        if self.way == Input::UP && at <= self.until && !self.silenced {
            (self.until, self.silenced) = (at + SILENCED_TIME, true);
        }
    }

    /// For a dash.
    pub fn input(self, now: Duration, on_ground: bool) -> Input {
        let pointless = self.way == Input::DOWN && (on_ground || now > self.heard + DOWN_TIME);
        if now <= self.until && !pointless { self.way } else { Input::NONE }
    }

    /// For a ladder or for water, where there is either. A guess never kills here either.
    pub fn climb(self, world: &World, now: Duration) -> Input {
        let can = world.player().swimming
            || world.player().ladder(&world.space(), self.way.direction().y).is_some();
        let kills = |input| {
            let mut copy = world.clone();
            (0..AHEAD + AFTERMATH).any(|tick| {
                copy.step(if tick < AHEAD { input } else { Input::NONE });
                copy.state() == State::Dead
            })
        };
        let is_known = self.repeating && now <= self.heard + REPEAT_TIMEOUT / 2;
        let goes = can
            && now <= self.until
            && !self.braking
            && (is_known || !kills(self.way) || kills(Input::NONE));
        if goes { self.way } else { Input::NONE }
    }
}

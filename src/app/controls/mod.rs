//! From keys to [`Input`]. `docs/playing.md` explains the three schemes.

mod bindings;
mod help;
mod plain;
mod swipes;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use bindings::{Action, Bindings};
use plain::Guess;
pub use swipes::Swipes;

use crate::sim::{Event, HOP_TICKS, Input, World, ticks};
use crate::terminal::{Key, Keyboard};

/// Without releases, the same key again within this time is taken for an auto-repeat.
const REPEAT_GAP: Duration = Duration::from_millis(100);
/// How long Up or Down aims a dash.
const AIM_TIME: Duration = Duration::from_millis(400);
/// A jump that has not happened after this many ticks is not going to.
const JUMP_PATIENCE: u32 = 12;
const DROP_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// The terminal reports releases, so held keys are known.
    Releases,
    /// It does not, so they are guessed from presses and repeats.
    #[default]
    Plain,
    /// A direction stays on until Down or the opposite key.
    Latch,
}

impl Scheme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Releases => "releases",
            Self::Plain => "plain",
            Self::Latch => "latch",
        }
    }
}

/// A press of jump, held on the player's behalf.
#[derive(Clone, Copy, Debug)]
struct Leap {
    short: bool,
    ticks: u32,
    /// The ticks since the feet left the ground, once they have.
    flown: Option<u32>,
}

/// Steers the platformer.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    pub scheme: Scheme,
    guess: Guess,
    latched: f32,
    /// Presses since the last tick. Each counts for a tick, however soon it is released.
    pressed: Vec<Action>,
    last_press: Option<(Action, Duration)>,
    aim: Option<(Input, Duration)>,
    leap: Option<Leap>,
    dropping: u32,
    last: Input,
}

impl Pilot {
    /// Takes in a key, with the action that it is bound to if it has one.
    pub fn press(&mut self, action: Option<Action>, key: Key) {
        let Some(action) = action else { return self.other_key() };
        let again =
            self.last_press.is_some_and(|(last, at)| last == action && key.at <= at + REPEAT_GAP);
        self.last_press = Some((action, key.at));
        match action {
            Action::Left | Action::Right => {
                self.guess.hear(action.input().direction().x, key.at);
                self.latched = action.input().direction().x;
            }
            _ => self.other_key(),
        }
        match action {
            Action::Up => self.aim = Some((Input::UP, key.at)),
            Action::Down => {
                // Down is the brake, so it drops through a platform only from a standstill.
                if self.last.direction().x == 0.0 && !again {
                    self.dropping = DROP_TICKS;
                }
                self.guess.stop();
                (self.latched, self.aim) = (0.0, Some((Input::DOWN, key.at)));
            }
            _ => {}
        }
        if !key.repeat && (self.scheme == Scheme::Releases || !again) {
            self.pressed.push(action);
        }
    }

    /// Any other key ends a direction's repeats, though it may well still be held.
    pub fn other_key(&mut self) {
        self.guess.lose_repeats();
    }

    /// Forgets every key, but not what has been learnt about the keyboard.
    pub fn let_go(&mut self) {
        self.guess.stop();
        *self = Self { scheme: self.scheme, guess: self.guess, ..Self::default() };
    }

    /// The side that the player is being steered to, or would jump to.
    pub fn side(&self) -> f32 {
        match self.scheme {
            Scheme::Releases => self.last.direction().x,
            Scheme::Plain => self.guess.side(),
            Scheme::Latch => self.latched,
        }
    }

    /// The input for the next tick of `world`. `chosen` is the scheme that the user asked for.
    pub fn steer(
        &mut self,
        world: &World,
        keyboard: &Keyboard,
        bindings: &Bindings,
        chosen: Option<Scheme>,
    ) -> Input {
        self.scheme = match (chosen, keyboard.reports_releases()) {
            (None | Some(Scheme::Releases), true) => Scheme::Releases,
            (None, false) => Scheme::Plain,
            (Some(scheme), _) => scheme,
        };
        let pressed = std::mem::take(&mut self.pressed);
        let was = |action| pressed.contains(&action);
        let held = keyboard.down().iter().filter_map(|&code| bindings.action(code));

        let mut input = if self.scheme == Scheme::Releases {
            // Of opposite keys the later wins, and letting go of it returns to the other.
            let all = || held.clone().chain(pressed.iter().copied()).map(Action::input);
            let latest = |pair| all().rfind(|input| input.has(pair)).unwrap_or_default();
            latest(Input::LEFT | Input::RIGHT)
                | latest(Input::UP | Input::DOWN)
                | latest(Input::JUMP)
        } else {
            self.presume(
                world,
                keyboard.now(),
                was(Action::Dash),
                was(Action::Jump) || was(Action::Hop),
            )
        };

        if was(Action::Hop) || (was(Action::Jump) && self.scheme != Scheme::Releases) {
            self.leap = Some(Leap { short: was(Action::Hop), ticks: 0, flown: None });
        }
        if self.leap.is_some() {
            input |= Input::JUMP;
        }
        if was(Action::Dash) {
            input |= Input::DASH;
        }
        // The rules see a press only after a release, so a press on top of a hold waits a tick.
        for action in [Action::Jump, Action::Hop] {
            if was(action) && self.last.has(Input::JUMP) {
                input = input.without(Input::JUMP);
                self.pressed.push(action);
            }
        }
        self.last = input;
        input
    }

    fn presume(&mut self, world: &World, now: Duration, dash: bool, jump: bool) -> Input {
        if dash || jump {
            self.guess.commit();
        }
        let mut input = match self.scheme {
            Scheme::Latch => Input::toward(self.latched),
            _ => self.guess.steer(
                world,
                now,
                dash || jump
                    || self.leap.is_some_and(|leap| {
                        leap.flown.is_none()
                            && leap.ticks <= ticks(world.level().tuning.jump_buffer)
                    }),
            ),
        };
        if dash {
            input |= self
                .aim
                .take()
                .filter(|&(_, at)| now <= at + AIM_TIME)
                .map_or(Input::NONE, |aim| aim.0);
        } else if self.dropping > 0 && (world.on_ground() || self.last.has(Input::DOWN)) {
            input |= Input::DOWN;
        }
        self.dropping = self.dropping.saturating_sub(1);
        input
    }

    /// Takes in what came of the last input.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match event {
                Event::Died | Event::Won => self.let_go(),
                Event::Jumped | Event::Dashed => self.guess.carry(),
                Event::WallJumped => {
                    self.guess.turn(world.player.facing);
                    self.latched = world.player.facing;
                }
                _ => {}
            }
        }
        let took_off =
            events.iter().any(|event| matches!(event, Event::Jumped | Event::WallJumped));
        self.leap = self.leap.and_then(|leap| {
            let leap = Leap {
                ticks: leap.ticks + 1,
                flown: leap.flown.or(took_off.then_some(0)).map(|flown| flown + 1),
                ..leap
            };
            let wanted = match leap.flown {
                Some(flown) if leap.short => flown < HOP_TICKS.into(),
                Some(_) => world.player.jumping,
                // An early press must not cut short the jump that is still going on.
                None => leap.ticks < JUMP_PATIENCE || world.player.jumping,
            };
            wanted.then_some(leap)
        });
    }
}

use std::time::Duration;

use super::aim::Aim;
use super::leap::Leap;
use super::plain::Guess;
use super::step::Step;
use super::{Action, Bindings};
use crate::scene::Heading;
use crate::sim::{Event, Input, World};
use crate::terminal::{Key, KeyCode, Keyboard, PressKind, RepeatDetector};

const DROP_TICKS: u32 = 4;
/// For this long after the player last moved, Down is taken for a brake that came a little late.
const BRAKING_TIME: Duration = Duration::from_millis(250);
/// How much later than is due a key's second repeat may come.
const LEEWAY: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// Held keys are known.
    Releases,
    /// They are not, so they are guessed from presses and repeats.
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

/// Steers the platformer.
#[derive(Clone, Debug, Default)]
pub struct Pilot {
    pub scheme: Scheme,
    repeats: RepeatDetector,
    guess: Guess,
    latched: f32,
    step: Step,
    aim: Option<Aim>,
    leap: Option<Leap>,
    /// Presses since the last tick. Each counts for a tick, however soon it is released.
    pressed: Vec<Action>,
    /// A press that may be a held key's first repeat. It counts once no second one has followed.
    doubtful: Option<(Action, Duration)>,
    /// A key that is down for some other purpose.
    disowned: Option<KeyCode>,
    /// Ticks for which Down is still held, to drop through a plank.
    dropping: u32,
    moved_at: Option<Duration>,
    last: Input,
    climbing: bool,
    afloat: bool,
    /// Whether the player has had to turn back from where a guess took them.
    overshot: bool,
}

impl Pilot {
    /// Takes in a key, with the action that it is bound to if it has one.
    pub fn press(&mut self, action: Option<Action>, key: Key) {
        self.disowned.take_if(|code| *code == key.latin && !key.repeat);
        self.aim.iter_mut().for_each(|aim| aim.silence(key.at));
        // Only its own repeat shows that a doubtful press was none.
        let echoes = |press: &(Action, _)| Some(press.0) == action && key.kind != PressKind::New;
        let earlier = self.doubtful.take().filter(|press| !echoes(press));
        self.pressed.extend(earlier.map(|press| press.0));
        if let Some(action @ (Action::Left | Action::Right)) = action {
            return self.turn(action, key);
        }
        self.other_key();
        let Some(action) = action else { return };
        let braking = action == Action::Down && self.scheme != Scheme::Releases && self.brake(key);
        if matches!(action, Action::Up | Action::Down) {
            self.aim = Some(Aim::new(action.input(), key, self.repeats.delay(), braking));
        }
        match key.kind {
            PressKind::New if !braking => self.pressed.push(action),
            PressKind::Ambiguous if !braking => self.doubtful = Some((action, key.at)),
            // Holding jump swims.
            PressKind::Repeat
                if action == Action::Jump
                    && self.afloat
                    && self.leap.is_none()
                    && self.scheme != Scheme::Releases =>
            {
                self.pressed.push(action)
            }
            _ => {}
        }
    }

    fn turn(&mut self, action: Action, key: Key) {
        let (side, repeat) = (action.input().direction().x, key.kind == PressKind::Repeat);
        // Shift that comes down in mid-run changes nothing.
        if is_step(key) && (!repeat || self.side() != side || self.step.side() == side) {
            self.stop();
            return self.step.add(side, repeat);
        }
        self.aim.take_if(|_| self.climbing);
        self.overshot |= self.scheme == Scheme::Plain && self.guess.is_overshoot(side, key.at);
        self.guess.hear(side, key);
        (self.latched, self.step) = (side, Step::default());
        self.pressed.extend((!key.repeat).then_some(action));
    }

    /// Stops, and says whether there was anything to stop.
    fn brake(&mut self, key: Key) -> bool {
        let moving = self.side() != 0.0
            || self.last.has(Input::UP)
            || self.moved_at.is_some_and(|at| key.at < at + BRAKING_TIME);
        self.stop();
        (self.step, self.moved_at) = (Step::default(), None);
        moving
    }

    fn stop(&mut self) {
        (self.guess, self.latched) = (Guess::default(), 0.0);
    }

    /// Any other key ends a direction's repeats, though it may well still be held.
    pub fn other_key(&mut self) {
        self.guess.lose_repeats();
    }

    /// This key has closed a menu, and is to do nothing more until it is pressed again.
    pub fn disown(&mut self, key: Key) {
        self.disowned = Some(key.latin);
    }

    /// Forgets every press.
    pub fn let_go(&mut self) {
        let Self { scheme, repeats, disowned, overshot, .. } = *self;
        *self = Self { scheme, repeats, disowned, overshot, ..Self::default() };
    }

    /// The side that the player is being steered to, or would jump to.
    pub fn side(&self) -> f32 {
        match self.scheme {
            _ if self.step.side() != 0.0 => self.step.side(),
            Scheme::Releases => self.last.direction().x,
            Scheme::Plain => self.guess.side(),
            Scheme::Latch => self.latched,
        }
    }

    /// The side to point out to the player, who may not know what the game takes to be held.
    pub fn heading(&self) -> Option<Heading> {
        let (side, halted) = (self.side(), self.scheme == Scheme::Plain && self.guess.is_halted());
        (side != 0.0 && self.scheme != Scheme::Releases).then_some(Heading { side, halted })
    }

    pub fn has_overshot(&self) -> bool {
        self.overshot
    }

    /// The input for the next tick of `world`. `chosen` is the scheme that the user asked for.
    pub fn steer(
        &mut self,
        world: &World,
        keyboard: &Keyboard,
        bindings: &Bindings,
        chosen: Option<Scheme>,
    ) -> Input {
        let known = keyboard.reports_releases();
        self.scheme = chosen.unwrap_or(if known { Scheme::Releases } else { Scheme::Plain });
        self.repeats = keyboard.repeat_detector();
        let now = keyboard.now();
        let settled = self.doubtful.take_if(|press| now > press.1 + self.repeats.period() + LEEWAY);
        self.pressed.extend(settled.map(|press| press.0));
        let pressed = std::mem::take(&mut self.pressed);
        let was = |action| pressed.contains(&action);

        if was(Action::Hop) || (was(Action::Jump) && self.scheme != Scheme::Releases) {
            self.leap = Some(Leap::new(was(Action::Hop)));
        }
        let mut input = match self.scheme {
            Scheme::Releases => self.follow(keyboard, bindings, &pressed),
            Scheme::Plain | Scheme::Latch => self.presume(world, now, &pressed),
        };
        if let Some(step) = self.step.steer(world) {
            input = input.without(Input::LEFT | Input::RIGHT) | step;
        }
        input |= Leap::input(self.leap);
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
        if input.direction().x != 0.0 {
            self.moved_at = Some(now);
        }
        self.last = input;
        input
    }

    /// The input of the keys that are down.
    fn follow(&mut self, keyboard: &Keyboard, bindings: &Bindings, pressed: &[Action]) -> Input {
        // Should the scheme change, these would be stale.
        self.stop();
        let keys =
            keyboard.held_keys().filter(|&key| Some(key.latin) != self.disowned && !is_step(key));
        let held = keys.filter_map(|key| bindings.action_of(key));
        let all = held.chain(pressed.iter().copied()).map(Action::input);
        // Of opposite keys the later wins, and letting go of it returns to the other.
        let latest = |pair| all.clone().rfind(|input| input.has(pair)).unwrap_or_default();
        latest(Input::LEFT | Input::RIGHT) | latest(Input::UP | Input::DOWN) | latest(Input::JUMP)
    }

    /// The input of the keys that are taken to be down.
    fn presume(&mut self, world: &World, now: Duration, pressed: &[Action]) -> Input {
        let was = |action| pressed.contains(&action);
        if was(Action::Dash) || was(Action::Jump) || was(Action::Hop) {
            self.guess.commit();
        }
        let mut input = match self.scheme {
            Scheme::Latch => Input::toward(self.latched),
            _ if was(Action::Dash) => Input::toward(self.guess.side()),
            _ => self.guess.steer(world, self.leap, now, self.repeats.delay()),
        };
        if was(Action::Down) {
            self.dropping = DROP_TICKS;
        }
        if was(Action::Dash) {
            input |= self.aim.take().map_or(Input::NONE, |aim| aim.input(now, world.on_ground()));
        } else if self.dropping > 0 && (world.on_ground() || self.last.has(Input::DOWN)) {
            input |= Input::DOWN;
        } else {
            input |= self.aim.map_or(Input::NONE, |aim| aim.climb(world, now));
        }
        self.dropping = self.dropping.saturating_sub(1);
        input
    }

    /// Takes in what came of the last input.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        (self.climbing, self.afloat) = (world.player().climbing, world.player().swimming);
        self.guess.observe(world, events);
        self.leap = self.leap.and_then(|leap| leap.after(world, events));
        for event in events {
            match event {
                Event::Died | Event::Won => self.let_go(),
                Event::Grabbed => self.stop(),
                Event::WallJumped => {
                    (self.latched, self.step) = (world.player().facing, Step::default())
                }
                _ => {}
            }
        }
    }
}

/// Only arrows step: a capital letter may be no more than Caps Lock.
fn is_step(key: Key) -> bool {
    key.shift && matches!(key.code, KeyCode::Left | KeyCode::Right)
}

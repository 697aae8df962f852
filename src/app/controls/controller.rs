//! The platformer's controls: from key presses to each tick's input, in the current scheme.

use std::time::Duration;

use super::auto_jump::AutoJump;
use super::plain::HoldEstimator;
use super::tile_step::TileStep;
use super::vertical::VerticalHold;
use super::{Action, Bindings};
use crate::scene::Heading;
use crate::sim::{Event, Input, World};
use crate::terminal::{Key, KeyCode, Keyboard, PressKind, RepeatDetector};

const DROP_TICKS: u32 = 4;
/// For this long after the player last moved, Down means a late brake and not a drop.
const BRAKING_TIME: Duration = Duration::from_millis(250);
/// How late a key's second repeat may come.
const REPEAT_TOLERANCE: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// Held keys are known.
    Releases,
    /// Held keys are guessed from presses and key repeat.
    #[default]
    Plain,
    /// A direction stays on until Down or the opposite key.
    Latch,
}

/// Turns keys into the platformer's input.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub scheme: Scheme,
    repeats: RepeatDetector,
    estimator: HoldEstimator,
    latched: f32,
    step: TileStep,
    vertical: Option<VerticalHold>,
    jump: Option<AutoJump>,
    /// Presses since the last tick. Each counts for a tick, however soon it is released.
    pressed: Vec<Action>,
    /// A press that may be a held key's first repeat. It counts if no second repeat follows.
    ambiguous: Option<(Action, Duration)>,
    /// A held key that was meant for a menu.
    ignored: Option<KeyCode>,
    /// Ticks for which Down is still held, to drop through a plank.
    dropping: u32,
    moved_at: Option<Duration>,
    last: Input,
    climbing: bool,
    swimming: bool,
    /// Whether the player has had to turn back because a guess carried them too far.
    overshot: bool,
}

impl Controller {
    /// Records a key press, with the action that it is bound to, if any.
    pub fn press(&mut self, action: Option<Action>, key: Key) {
        self.ignored.take_if(|code| *code == key.latin && !key.repeat);
        self.vertical.iter_mut().for_each(|aim| aim.interrupt(key.at));
        // An ambiguous press was real, unless the same key repeats next.
        let is_own_repeat =
            |press: &(Action, _)| Some(press.0) == action && key.kind != PressKind::New;
        let earlier = self.ambiguous.take().filter(|press| !is_own_repeat(press));
        self.pressed.extend(earlier.map(|press| press.0));
        if let Some(action @ (Action::Left | Action::Right)) = action {
            return self.turn(action, key);
        }
        self.interrupt_repeats();
        let Some(action) = action else { return };
        let braking = action == Action::Down && self.scheme != Scheme::Releases && self.brake(key);
        if matches!(action, Action::Up | Action::Down) {
            self.vertical =
                Some(VerticalHold::new(action.input(), key, self.repeats.delay(), braking));
        }
        let can_swim = self.swimming && self.jump.is_none() && self.scheme != Scheme::Releases;
        match key.kind {
            PressKind::New if !braking => self.pressed.push(action),
            PressKind::Ambiguous if !braking => self.ambiguous = Some((action, key.at)),
            // Holding jump swims.
            PressKind::Repeat if action == Action::Jump && can_swim => self.pressed.push(action),
            _ => {}
        }
    }

    fn turn(&mut self, action: Action, key: Key) {
        let (side, repeat) = (action.input().direction().x, key.kind == PressKind::Repeat);
        // Pressing Shift while a direction repeats must not turn the run into a step.
        if is_step(key) && (!repeat || self.side() != side || self.step.side() == side) {
            self.stop();
            return self.step.add(side, repeat);
        }
        self.vertical.take_if(|_| self.climbing);
        self.overshot |= self.scheme == Scheme::Plain && self.estimator.is_overshoot(side, key.at);
        self.estimator.press(side, key);
        (self.latched, self.step) = (side, TileStep::default());
        self.pressed.extend((!key.repeat).then_some(action));
    }

    /// Stops, and returns whether the player was moving.
    fn brake(&mut self, key: Key) -> bool {
        let moving = self.side() != 0.0
            || self.last.has(Input::UP)
            || self.moved_at.is_some_and(|at| key.at < at + BRAKING_TIME);
        self.stop();
        (self.step, self.moved_at) = (TileStep::default(), None);
        moving
    }

    fn stop(&mut self) {
        (self.estimator, self.latched) = (HoldEstimator::default(), 0.0);
    }

    /// Any other key ends a direction's repeats, though it may well still be held.
    pub fn interrupt_repeats(&mut self) {
        self.estimator.interrupt_repeats();
    }

    /// Ignores a key that has closed a menu, until it is pressed again.
    pub fn ignore_held(&mut self, key: Key) {
        self.ignored = Some(key.latin);
    }

    /// Forgets every press.
    pub fn release_all(&mut self) {
        let Self { scheme, repeats, ignored, overshot, .. } = *self;
        *self = Self { scheme, repeats, ignored, overshot, ..Self::default() };
    }

    /// The side that the player is being steered to, or would jump to.
    pub fn side(&self) -> f32 {
        match self.scheme {
            _ if self.step.side() != 0.0 => self.step.side(),
            Scheme::Releases => self.last.direction().x,
            Scheme::Plain => self.estimator.side(),
            Scheme::Latch => self.latched,
        }
    }

    /// The direction to show on screen, since the player cannot see what is assumed to be held.
    pub fn heading(&self) -> Option<Heading> {
        let (side, halted) =
            (self.side(), self.scheme == Scheme::Plain && self.estimator.is_halted());
        (side != 0.0 && self.scheme != Scheme::Releases).then_some(Heading { side, halted })
    }

    /// -1 or 1 while the player stands still and holds Up or Down.
    pub fn look(&self, world: &World, now: Duration) -> f32 {
        let held = match self.scheme {
            Scheme::Releases => self.last,
            _ => self.vertical.map_or(Input::NONE, |hold| hold.held(now)),
        };
        if world.on_ground() && world.velocity().x == 0.0 { held.direction().y } else { 0.0 }
    }

    pub fn has_ever_overshot(&self) -> bool {
        self.overshot
    }

    /// The input for the next tick of `world`. `chosen` is the scheme that the user asked for.
    pub fn next_input(
        &mut self,
        world: &World,
        keyboard: &Keyboard,
        bindings: &Bindings,
        chosen: Option<Scheme>,
    ) -> Input {
        let known = keyboard.reports_releases();
        self.scheme = chosen.unwrap_or(if known { Scheme::Releases } else { Scheme::Plain });
        self.repeats = keyboard.repeats;
        let now = keyboard.now();
        let wait = self.repeats.period() + REPEAT_TOLERANCE;
        let settled = self.ambiguous.take_if(|press| now > press.1 + wait);
        self.pressed.extend(settled.map(|press| press.0));
        let pressed = std::mem::take(&mut self.pressed);
        let was = |action| pressed.contains(&action);

        if was(Action::Hop) || (was(Action::Jump) && self.scheme != Scheme::Releases) {
            self.jump = Some(AutoJump::new(was(Action::Hop)));
        }
        let mut input = match self.scheme {
            Scheme::Releases => self.held_input(keyboard, bindings, &pressed),
            Scheme::Plain | Scheme::Latch => self.estimated_input(world, now, &pressed),
        };
        if let Some(step) = self.step.steer(world) {
            input = input.without(Input::LEFT | Input::RIGHT) | step;
        }
        input |= AutoJump::input(self.jump);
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
    fn held_input(&mut self, keys: &Keyboard, bindings: &Bindings, pressed: &[Action]) -> Input {
        // The other schemes' state would be stale if the scheme changed.
        self.stop();
        let keys = keys.held_keys().filter(|&key| Some(key.latin) != self.ignored && !is_step(key));
        let held = keys.filter_map(|key| bindings.action_of(key));
        let all = held.chain(pressed.iter().copied()).map(Action::input);
        // Of opposite keys the later wins, and letting go of it returns to the other.
        let latest = |pair| all.clone().rfind(|input| input.has(pair)).unwrap_or_default();
        latest(Input::LEFT | Input::RIGHT) | latest(Input::UP | Input::DOWN) | latest(Input::JUMP)
    }

    /// The input of the keys that are assumed to be down.
    fn estimated_input(&mut self, world: &World, now: Duration, pressed: &[Action]) -> Input {
        let was = |action| pressed.contains(&action);
        if was(Action::Dash) || was(Action::Jump) || was(Action::Hop) {
            self.estimator.commit();
        }
        let mut input = match self.scheme {
            Scheme::Latch => Input::toward(self.latched),
            _ if was(Action::Dash) => Input::toward(self.estimator.side()),
            _ => self.estimator.steer(world, self.jump, now, self.repeats.delay()),
        };
        if was(Action::Down) {
            self.dropping = DROP_TICKS;
        }
        if was(Action::Dash) {
            let aim = self.vertical.take().map(|hold| hold.dash_aim(now, world.on_ground()));
            input |= aim.unwrap_or_default();
        } else if self.dropping > 0 && (world.on_ground() || self.last.has(Input::DOWN)) {
            input |= Input::DOWN;
        } else {
            input |= self.vertical.map_or(Input::NONE, |aim| aim.climb_input(world, now));
        }
        self.dropping = self.dropping.saturating_sub(1);
        input
    }

    /// Reacts to the result of the last tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        (self.climbing, self.swimming) = (world.player().climbing, world.player().swimming);
        self.estimator.observe(world, events);
        self.jump = self.jump.and_then(|jump| jump.update(world, events));
        for event in events {
            match event {
                Event::Died | Event::Won => self.release_all(),
                Event::Grabbed => self.stop(),
                Event::WallJumped => {
                    (self.latched, self.step) = (world.player().facing, TileStep::default())
                }
                _ => {}
            }
        }
    }
}

/// Only arrows step, because a capital letter may come from Caps Lock.
fn is_step(key: Key) -> bool {
    key.shift && matches!(key.code, KeyCode::Left | KeyCode::Right)
}

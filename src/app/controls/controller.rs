//! The platformer's controls: from key presses to each tick's input, in the current scheme.

use std::time::Duration;

use super::auto_jump::AutoJump;
use super::plain::HoldEstimator;
use super::tile_step::TileStep;
use super::vertical::VerticalHold;
use super::{Action, Bindings};
use crate::scene::Heading;
use crate::sim::{Event, Input, World};
use crate::terminal::{Key, KeyCode, Keyboard, PressKind, RepeatDetector, Trust};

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

/// The key that was last used for each purpose. The releases of one may be known, and another's not.
#[derive(Clone, Copy, Debug, Default)]
struct LastKeys {
    sideways: Option<Key>,
    vertical: Option<Key>,
    jump: Option<Key>,
}

/// Turns keys into the platformer's input.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub scheme: Scheme,
    last_keys: LastKeys,
    /// Whether the jump lasts as long as its key is down.
    follows_jump_key: bool,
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
            self.last_keys.sideways = Some(key);
            return self.turn(action, key);
        }
        self.interrupt_repeats();
        let Some(action) = action else { return };
        let braking = action == Action::Down && self.scheme != Scheme::Releases && self.brake(key);
        if matches!(action, Action::Up | Action::Down) {
            self.last_keys.vertical = Some(key);
            self.vertical =
                Some(VerticalHold::new(action.input(), key, self.repeats.delay(), braking));
        }
        if action == Action::Jump {
            self.last_keys.jump = Some(key);
        }
        let can_swim = self.swimming && self.jump.is_none() && !self.follows_jump_key;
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
        let Self { scheme, last_keys, repeats, ignored, overshot, .. } = *self;
        *self = Self { scheme, last_keys, repeats, ignored, overshot, ..Self::default() };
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
        let is_reported = |key: Option<Key>| {
            key.map_or(keyboard.reports_releases(), |key| keyboard.trust(key) != Trust::None)
        };
        let is_known = is_reported(self.last_keys.sideways);
        self.scheme = chosen.unwrap_or(if is_known { Scheme::Releases } else { Scheme::Plain });
        let is_releases = self.scheme == Scheme::Releases;
        let follows = |key| is_releases && (chosen.is_some() || is_reported(key));
        self.repeats = keyboard.repeats;
        let now = keyboard.now();
        let wait = self.repeats.period() + REPEAT_TOLERANCE;
        let settled = self.ambiguous.take_if(|press| now > press.1 + wait);
        self.pressed.extend(settled.map(|press| press.0));
        let pressed = std::mem::take(&mut self.pressed);
        let was = |action| pressed.contains(&action);

        let follows_jump = follows(self.last_keys.jump);
        let followed_jump = std::mem::replace(&mut self.follows_jump_key, follows_jump);
        // A jump goes on if its key's releases are lost in the middle of it.
        let was_rising = followed_jump && self.last.has(Input::JUMP) && world.player().jumping;
        if was(Action::Hop) || (!follows_jump && (was(Action::Jump) || was_rising)) {
            self.jump = Some(AutoJump::new(was(Action::Hop)));
        }
        self.jump.take_if(|jump| follows_jump && !jump.is_short());
        if was(Action::Dash) || was(Action::Jump) || was(Action::Hop) {
            self.estimator.commit();
        }

        let keys = keyboard.held_keys().filter(|&key| follows(Some(key)));
        let buttons = self.held_buttons(keys, bindings, &pressed);
        // Of opposite keys the later wins, and letting go of it returns to the other.
        let held = |pair| buttons.iter().copied().rfind(|it| it.has(pair)).unwrap_or_default();
        let mut input = if follows_jump { held(Input::JUMP) } else { Input::NONE };
        input |= match follows(self.last_keys.vertical) {
            true => held(Input::UP | Input::DOWN),
            false => self.estimated_vertical(world, now, &pressed),
        };
        input |= match self.scheme {
            Scheme::Releases => {
                let trust = self.last_keys.sideways.map(|key| keyboard.trust(key));
                let is_doubted = trust == Some(Trust::Expected) && !was(Action::Dash);
                let wanted = held(Input::LEFT | Input::RIGHT);
                self.held_sideways(world, now, wanted, input.has(Input::JUMP), is_doubted)
            }
            Scheme::Latch => Input::toward(self.latched),
            Scheme::Plain if was(Action::Dash) => Input::toward(self.estimator.side()),
            Scheme::Plain => {
                self.estimator.steer(world, self.jump, now, self.repeats.delay(), false)
            }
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

    /// The buttons of the keys that are down, the latest last.
    fn held_buttons(
        &self,
        keys: impl Iterator<Item = Key>,
        bindings: &Bindings,
        pressed: &[Action],
    ) -> Vec<Input> {
        let keys = keys.filter(|&key| Some(key.latin) != self.ignored && !is_step(key));
        let held = keys.filter_map(|key| bindings.action_of(key));
        held.chain(pressed.iter().copied()).map(Action::input).collect()
    }

    /// The direction that is held. If its release is in doubt, it stops at danger as a guess does.
    /// The estimator follows along, so that it can take over in mid-air.
    fn held_sideways(
        &mut self,
        world: &World,
        now: Duration,
        wanted: Input,
        holds_jump: bool,
        is_doubted: bool,
    ) -> Input {
        self.latched = 0.0;
        if wanted == Input::NONE {
            self.stop();
        }
        if !is_doubted || self.estimator.side() == -wanted.direction().x {
            return wanted;
        }
        let rises = holds_jump && (world.player().jumping || !self.last.has(Input::JUMP));
        let jump = self.jump.or(rises.then(|| AutoJump::new(false)));
        self.estimator.steer(world, jump, now, self.repeats.delay(), true)
    }

    /// Up or Down, if one is assumed to be held.
    fn estimated_vertical(&mut self, world: &World, now: Duration, pressed: &[Action]) -> Input {
        let (was, mut input) = (|action| pressed.contains(&action), Input::NONE);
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

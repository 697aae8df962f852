//! The `plain` scheme: estimates which direction is held, in a terminal with no key releases.
//!
//! A tap and a hold look the same until key repeat starts, and any other key ends the repeats for
//! good. So a direction walks until repeats confirm it, and is assumed to be held after a jump. A
//! guess never kills: it stops at a ledge or a hazard, and brakes in the air.

mod air;
mod ground;

use std::time::Duration;

use HoldReason::*;
use air::Flight;
use ground::Path;

use super::auto_jump::AutoJump;
use crate::level::TILE;
use crate::sim::{DT, Event, Input, World};
use crate::terminal::{Key, PressKind, REPEAT_TIMEOUT};

/// A key with an event this recent is known to be down. A first repeat may be this late, too.
const RECENT: Duration = Duration::from_millis(70);
const DOUBLE_TAP: Duration = Duration::from_millis(330);
/// How long a halted direction is remembered for a jump.
const HALT_MEMORY: Duration = Duration::from_millis(1500);
/// Turning back within this time of a guessed move counts as correcting it.
const CORRECTION_TIME: Duration = Duration::from_millis(700);
/// Including the slide to a stop, one tap moves at most four tiles.
const TAP_REACH: f32 = 3.7 * TILE;

/// Why a direction is believed to be held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum HoldReason {
    #[default]
    Tap,
    DoubleTap,
    Repeating,
    /// Another key interrupted its repeats, so no more events will come.
    Assumed,
    /// It was never pressed: a wall jump turned the player this way, until the landing.
    WallJump,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hold {
    side: f32,
    reason: HoldReason,
    last_seen: Duration,
    walked: f32,
    /// Whether another key interrupted a tap, which may then be held without ever repeating.
    interrupted: bool,
    /// Whether it runs until the landing.
    carried: bool,
    /// When it was halted before danger. A jump soon after keeps the direction.
    halted: Option<Duration>,
    /// Whether it was pressed with the danger already in front of the player.
    deliberate: bool,
}

impl Hold {
    /// The input that the key events suggest, before any check for danger.
    fn desired_input(&self, age: Duration, delay: Duration) -> Option<Input> {
        let (run, waiting) = (Input::toward(self.side), age <= delay + RECENT);
        match self.reason {
            Repeating => (age <= REPEAT_TIMEOUT).then_some(run),
            Assumed => Some(run),
            _ if self.carried => Some(run),
            DoubleTap => waiting.then_some(run),
            Tap => (waiting && self.walked < TAP_REACH).then_some(run | Input::WALK),
            WallJump => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HoldEstimator {
    hold: Option<Hold>,
    /// The last hold to time out. Its key may yet repeat, later than expected.
    expired: Option<Hold>,
    flight: Option<Flight>,
    /// The direction in which a guess last moved the player on foot, and when.
    last_guess: Option<(f32, Duration)>,
}

impl HoldEstimator {
    pub fn side(&self) -> f32 {
        self.hold.map_or(0.0, |hold| hold.side)
    }

    pub fn is_halted(&self) -> bool {
        self.hold.is_some_and(|hold| hold.halted.is_some())
    }

    /// Whether a press toward `side` would undo a move that was just guessed.
    pub fn is_overshoot(&self, side: f32, at: Duration) -> bool {
        self.flight.is_none()
            && self.last_guess.is_some_and(|(to, when)| to != side && at < when + CORRECTION_TIME)
    }

    /// A direction key arrived.
    pub fn press(&mut self, side: f32, key: Key) {
        let old = self.hold.or(self.expired).filter(|old| old.side == side);
        let previous =
            old.map(|old| (old.reason, key.at.saturating_sub(old.last_seen), old.halted));
        let reason = match previous {
            _ if key.kind == PressKind::Repeat => Repeating,
            Some((Repeating, gap, _)) if gap <= REPEAT_TIMEOUT => Repeating,
            Some((Assumed, _, None)) => DoubleTap,
            Some((Tap, gap, _)) if gap <= DOUBLE_TAP => DoubleTap,
            Some((DoubleTap, ..)) if self.hold.is_some() => DoubleTap,
            _ => Tap,
        };
        let deliberate =
            old.is_some_and(|old| old.halted.is_some() || (old.deliberate && self.hold.is_some()));
        // A press in the air is as good as one before the jump.
        let carried = self.flight.is_some();
        self.hold =
            Some(Hold { side, reason, last_seen: key.at, deliberate, carried, ..Hold::default() });
    }

    pub fn interrupt_repeats(&mut self) {
        let Some(hold) = &mut self.hold else { return };
        match hold.reason {
            Repeating | DoubleTap => hold.reason = Assumed,
            _ => hold.interrupted = true,
        }
    }

    /// Jump or dash was pressed, which resumes a halted direction until the landing.
    pub fn commit(&mut self) {
        let Some(hold) = &mut self.hold else { return };
        (hold.halted, hold.carried) = (None, true);
        if hold.reason != WallJump {
            hold.reason = Assumed;
        }
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match event {
                // The press may have been buffered before the landing.
                Event::Jumped => self.commit(),
                Event::WallJumped => {
                    let side = world.player().facing;
                    if self.side() != side {
                        self.hold = Some(Hold { side, reason: WallJump, ..Hold::default() });
                    }
                    self.commit();
                    self.flight = Some(Flight::from_wall(world));
                }
                Event::Dashed | Event::Object { .. } => {
                    self.flight.iter_mut().for_each(Flight::leave_origin)
                }
                _ => {}
            }
        }
    }

    /// `delay` is how long the keyboard waits before it repeats. If `is_awaiting_release`, the key
    /// is said to be down, so it runs for as long as that is safe.
    pub fn steer(
        &mut self,
        world: &World,
        jump: Option<AutoJump>,
        now: Duration,
        delay: Duration,
        is_awaiting_release: bool,
    ) -> Input {
        let flying =
            !world.player().is_supported() || jump.is_some_and(|jump| jump.is_waiting(world));
        let landed = self.flight.is_some() && !flying;
        if !flying || world.player().is_supported() {
            self.flight = None;
        }
        let flight = flying.then(|| self.flight.get_or_insert_with(|| Flight::from_ground(world)));
        let Some(hold) = &mut self.hold else { return Input::NONE };
        hold.carried &= flying || world.player().dash_timer > 0;
        hold.deliberate &= !landed;
        if let Some(since) = &mut hold.halted {
            if flying {
                *since = now;
            } else if now > *since + HALT_MEMORY || hold.reason == WallJump {
                self.hold = None;
            }
            return Input::NONE;
        }

        let age = now.saturating_sub(hold.last_seen);
        let run = is_awaiting_release.then(|| Input::toward(hold.side));
        let Some(input) = run.or_else(|| hold.desired_input(age, delay)) else {
            match hold.interrupted && hold.reason == Tap {
                true => hold.halted = Some(now),
                false => self.expired = self.hold.take(),
            }
            return Input::NONE;
        };
        if input.has(Input::WALK) {
            hold.walked += world.velocity().x.abs() * DT;
        }
        let stops = match flight {
            Some(_) if age <= RECENT && hold.reason != Assumed => false,
            Some(flight) => flight.should_brake(world, jump, input, hold.deliberate),
            None if age <= RECENT && hold.reason == Repeating => false,
            None => {
                if hold.reason != Repeating {
                    self.last_guess = Some((hold.side, now));
                }
                should_halt(hold, Path::ahead(world, input), age)
            }
        };
        hold.halted = stops.then_some(now);
        if stops { Input::NONE } else { input }
    }
}

fn should_halt(hold: &mut Hold, path: Path, age: Duration) -> bool {
    let pressed = matches!(hold.reason, Tap | DoubleTap);
    // A player who presses at the very edge has seen it.
    hold.deliberate |= path != Path::Clear && age <= RECENT && hold.reason == Tap;
    match path {
        Path::Clear => false,
        Path::Blocked => hold.reason == Assumed,
        Path::Risky => !(pressed && hold.deliberate),
        Path::Deadly => !(hold.reason == DoubleTap && hold.deliberate),
    }
}

//! Guessing which direction is held, in a terminal that never reports a release.
//!
//! A tap and a hold look the same until auto-repeat starts, and any other key ends the repeats for
//! good. So a direction walks until it is confirmed, and is presumed after a jump. A guess never
//! kills: what is not known to be held stops at a ledge or a hazard, and brakes in the air.

mod flight;
mod footing;

use std::time::Duration;

use flight::Flight;
use footing::Way;

use super::leap::Leap;
use crate::level::TILE;
use crate::sim::{DT, Event, Input, World};
use crate::terminal::{Key, PressKind, REPEAT_TIMEOUT};

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A key that was heard this lately is known to be down. A first repeat may be this late, too.
const FRESH: Duration = millis(70);
const DOUBLE_TAP: Duration = millis(330);
/// How long a direction that has been stopped short is kept for a jump.
const KEPT: Duration = millis(1500);
/// Turning back within this time of a guess's end is taken for a correction.
const REGRET: Duration = millis(700);
/// Including the slide to a stop, one tap moves at most four tiles.
const TAP_REACH: f32 = 3.7 * TILE;

/// Why a direction is believed to be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    Tap,
    SecondTap,
    Repeats,
    /// Another key has silenced it, so there will be no more news.
    Presumed,
    /// It was never pressed: a wall jump turned the player this way, until the landing.
    Kick,
}

#[derive(Clone, Copy, Debug)]
struct Hold {
    side: f32,
    evidence: Evidence,
    heard: Duration,
    walked: f32,
    /// Whether a tap has been silenced, so that its end says nothing about the key.
    silenced: bool,
    /// Whether it runs until the landing.
    carried: bool,
    /// When it was stopped short. A jump soon after keeps the direction.
    halted: Option<Duration>,
    /// Whether it was pressed in the face of what would have stopped it.
    daring: bool,
}

impl Hold {
    fn new(side: f32, evidence: Evidence, heard: Duration) -> Self {
        let (silenced, carried, daring) = (false, false, false);
        Self { side, evidence, heard, walked: 0.0, silenced, carried, halted: None, daring }
    }

    /// What the keyboard suggests, before any thought of where it leads.
    fn wish(&self, age: Duration, delay: Duration) -> Option<Input> {
        let (run, waiting) = (Input::toward(self.side), age <= delay + FRESH);
        match self.evidence {
            Evidence::Repeats => (age <= REPEAT_TIMEOUT).then_some(run),
            Evidence::Presumed => Some(run),
            _ if self.carried => Some(run),
            Evidence::SecondTap => waiting.then_some(run),
            Evidence::Tap => (waiting && self.walked < TAP_REACH).then_some(run | Input::WALK),
            Evidence::Kick => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guess {
    hold: Option<Hold>,
    /// The last hold to time out. Its key may yet repeat, later than expected.
    lapsed: Option<Hold>,
    flight: Option<Flight>,
    /// The side to which a guess last moved the player on foot, and when.
    guessed: Option<(f32, Duration)>,
}

impl Guess {
    pub fn side(&self) -> f32 {
        self.hold.map_or(0.0, |hold| hold.side)
    }

    pub fn is_halted(&self) -> bool {
        self.hold.is_some_and(|hold| hold.halted.is_some())
    }

    /// Whether a press to this side would be taking back what a guess has just done.
    pub fn is_overshoot(&self, side: f32, at: Duration) -> bool {
        self.flight.is_none()
            && self.guessed.is_some_and(|(to, when)| to != side && at < when + REGRET)
    }

    /// A direction key arrived.
    pub fn hear(&mut self, side: f32, key: Key) {
        let old = self.hold.or(self.lapsed).filter(|old| old.side == side);
        let evidence =
            match old.map(|old| (old.evidence, key.at.saturating_sub(old.heard), old.halted)) {
                _ if key.kind == PressKind::Repeat => Evidence::Repeats,
                Some((Evidence::Repeats, gap, _)) if gap <= REPEAT_TIMEOUT => Evidence::Repeats,
                Some((Evidence::Presumed, _, None)) => Evidence::SecondTap,
                Some((Evidence::Tap, gap, _)) if gap <= DOUBLE_TAP => Evidence::SecondTap,
                Some((Evidence::SecondTap, ..)) if self.hold.is_some() => Evidence::SecondTap,
                _ => Evidence::Tap,
            };
        let daring =
            old.is_some_and(|old| old.halted.is_some() || (old.daring && self.hold.is_some()));
        // A press in the air is as good as one before the jump.
        let carried = self.flight.is_some();
        self.hold = Some(Hold { daring, carried, ..Hold::new(side, evidence, key.at) });
    }

    pub fn lose_repeats(&mut self) {
        let Some(hold) = &mut self.hold else { return };
        match hold.evidence {
            Evidence::Repeats | Evidence::SecondTap => hold.evidence = Evidence::Presumed,
            _ => hold.silenced = true,
        }
    }

    /// Jump or dash was pressed, which takes the direction past whatever had stopped it.
    pub fn commit(&mut self) {
        let Some(hold) = &mut self.hold else { return };
        (hold.halted, hold.carried) = (None, true);
        if hold.evidence != Evidence::Kick {
            hold.evidence = Evidence::Presumed;
        }
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match event {
                // Perhaps from a press that came before the landing.
                Event::Jumped => self.commit(),
                Event::WallJumped => {
                    let side = world.player().facing;
                    if self.side() != side {
                        self.hold = Some(Hold::new(side, Evidence::Kick, Duration::ZERO));
                    }
                    self.commit();
                    self.flight = Some(Flight::off_a_wall(world));
                }
                Event::Dashed | Event::Object { .. } => {
                    self.flight.iter_mut().for_each(Flight::renew)
                }
                _ => {}
            }
        }
    }

    /// `delay` is how long the keyboard waits before it repeats.
    pub fn steer(
        &mut self,
        world: &World,
        leap: Option<Leap>,
        now: Duration,
        delay: Duration,
    ) -> Input {
        let flying =
            !world.player().is_held_up() || leap.is_some_and(|leap| leap.is_waiting(world));
        let landed = self.flight.is_some() && !flying;
        if !flying || world.player().is_held_up() {
            self.flight = None;
        }
        let flight = flying.then(|| self.flight.get_or_insert_with(|| Flight::from(world)));
        let Some(hold) = &mut self.hold else { return Input::NONE };
        hold.carried &= flying || world.player().dashing > 0;
        hold.daring &= !landed;
        if let Some(since) = &mut hold.halted {
            if flying {
                *since = now;
            } else if now > *since + KEPT || hold.evidence == Evidence::Kick {
                self.hold = None;
            }
            return Input::NONE;
        }

        let age = now.saturating_sub(hold.heard);
        let Some(input) = hold.wish(age, delay) else {
            match hold.silenced && hold.evidence == Evidence::Tap {
                true => hold.halted = Some(now),
                false => self.lapsed = self.hold.take(),
            }
            return Input::NONE;
        };
        if input.has(Input::WALK) {
            hold.walked += world.velocity().x.abs() * DT;
        }
        let stops = match flight {
            Some(_) if age <= FRESH && hold.evidence != Evidence::Presumed => false,
            Some(flight) => flight.should_brake(world, leap, input, hold.daring),
            None if age <= FRESH && hold.evidence == Evidence::Repeats => false,
            None => {
                if hold.evidence != Evidence::Repeats {
                    self.guessed = Some((hold.side, now));
                }
                should_halt(hold, Way::ahead(world, input), age)
            }
        };
        if stops {
            hold.halted = Some(now);
        }
        if stops { Input::NONE } else { input }
    }
}

fn should_halt(hold: &mut Hold, way: Way, age: Duration) -> bool {
    let pressed = matches!(hold.evidence, Evidence::Tap | Evidence::SecondTap);
    // Whoever presses with a ledge at their feet has seen it.
    hold.daring |= way != Way::Clear && age <= FRESH && hold.evidence == Evidence::Tap;
    match way {
        Way::Clear => false,
        Way::Blocked => hold.evidence == Evidence::Presumed,
        Way::Doubtful => !(pressed && hold.daring),
        Way::Deadly => !(hold.evidence == Evidence::SecondTap && hold.daring),
    }
}

//! Guessing which direction is held, in a terminal that never reports a release.
//!
//! A tap and a hold look the same until auto-repeat starts, and any other key ends the repeats for
//! good. So a direction walks until it is confirmed, is carried through a jump, and is presumed
//! after one. A guess never kills: what is only presumed stops at a ledge or a hazard.

use std::time::Duration;

use super::REPEAT_GAP;
use crate::level::TILE;
use crate::sim::{DT, Input, State, World};

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The longest usual delay before a key repeats. The user's own is learnt.
const USUAL_DELAY: Duration = millis(660);
/// How far off the delay a first repeat may arrive.
const JITTER: Duration = millis(70);
/// Under load repeats come up to 155 ms apart. After this, the key has been let go.
const REPEATS_OVER: Duration = millis(165);
const DOUBLE_TAP: Duration = millis(330);
/// A key that was heard this lately is known to be wanted, wherever it leads.
const FRESH: Duration = millis(70);
/// Including the slide to a stop, one tap moves at most four tiles.
const TAP_REACH: f32 = 3.7 * TILE;

/// Why a direction is believed to be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    Tap,
    SecondTap,
    Repeats,
    /// It was confirmed when another key silenced it.
    Presumed,
    /// It was not, and ends with the flight that it is carried through.
    Spent,
}

#[derive(Clone, Copy, Debug)]
struct Hold {
    side: f32,
    evidence: Evidence,
    heard: Duration,
    /// The time between its last two signs of life.
    gap: Duration,
    walked: f32,
    /// Whether it runs until the landing.
    carried: bool,
    /// Whether it was pressed against a flight's direction, and so only brakes.
    braking: bool,
    /// Whether it has been stopped short of danger. A jump from there keeps the direction.
    halted: bool,
    /// Whether the player has chosen the danger ahead.
    daring: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    hold: Option<Hold>,
    /// The last hold to time out. Its key may yet repeat, later than expected.
    lapsed: Option<Hold>,
    delay: Duration,
}

impl Default for Guess {
    fn default() -> Self {
        Self { hold: None, lapsed: None, delay: USUAL_DELAY }
    }
}

impl Hold {
    fn new(side: f32, heard: Duration) -> Self {
        let evidence = Evidence::Tap;
        Self {
            side,
            evidence,
            heard,
            gap: Duration::MAX,
            walked: 0.0,
            carried: false,
            braking: false,
            halted: false,
            daring: false,
        }
    }
}

impl Guess {
    pub fn side(&self) -> f32 {
        self.hold.map_or(0.0, |hold| hold.side)
    }

    /// A direction key arrived: a press or a repeat, there is no telling.
    pub fn hear(&mut self, side: f32, at: Duration) {
        let Some(old) = self.hold.or(self.lapsed).filter(|old| old.side == side) else {
            let braking = self.hold.is_some_and(|old| old.carried);
            self.hold = Some(Hold { braking, ..Hold::new(side, at) });
            return;
        };
        let gap = at.saturating_sub(old.heard);
        // A long silence and then a quick pair: the silence was the keyboard's delay.
        if gap <= REPEAT_GAP && (millis(150)..millis(1200)).contains(&old.gap) {
            self.delay = old.gap;
        }
        let evidence = match old.evidence {
            _ if gap <= REPEAT_GAP => Evidence::Repeats,
            Evidence::Repeats if gap <= REPEATS_OVER => Evidence::Repeats,
            Evidence::Presumed if !old.halted => Evidence::SecondTap,
            Evidence::Presumed | Evidence::Spent => Evidence::Tap,
            _ if gap.abs_diff(self.delay) <= JITTER => Evidence::Repeats,
            _ if gap <= DOUBLE_TAP => Evidence::SecondTap,
            _ => Evidence::Tap,
        };
        let first = matches!(old.evidence, Evidence::Tap | Evidence::SecondTap);
        let gap = if first { gap } else { Duration::MAX };
        self.hold = Some(Hold {
            evidence,
            gap,
            carried: old.carried,
            daring: old.halted,
            ..Hold::new(side, at)
        });
    }

    pub fn stop(&mut self) {
        (self.hold, self.lapsed) = (None, None);
    }

    pub fn lose_repeats(&mut self) {
        if let Some(hold) = self
            .hold
            .as_mut()
            .filter(|hold| matches!(hold.evidence, Evidence::Repeats | Evidence::SecondTap))
        {
            hold.evidence = Evidence::Presumed;
        }
    }

    /// Jump or dash was pressed, which takes the direction past whatever had stopped it.
    pub fn commit(&mut self) {
        self.carry();
        if let Some(hold) = self.hold.as_mut().filter(|hold| hold.evidence == Evidence::Tap) {
            hold.evidence = Evidence::Spent;
        }
    }

    /// The player took off, perhaps from a press that came before the landing.
    pub fn carry(&mut self) {
        if let Some(hold) = &mut self.hold {
            (hold.halted, hold.carried, hold.braking) = (false, true, false);
        }
    }

    /// A wall jump carries the player to this side.
    pub fn turn(&mut self, side: f32) {
        if self.side() != side {
            self.hold = Some(Hold { evidence: Evidence::Spent, ..Hold::new(side, Duration::ZERO) });
        }
        self.carry();
    }

    pub fn steer(&mut self, world: &World, now: Duration, taking_off: bool) -> Input {
        let Some(hold) = &mut self.hold else { return Input::NONE };
        if hold.halted {
            return Input::NONE;
        }
        let (age, run) = (now.saturating_sub(hold.heard), Input::toward(hold.side));
        let airborne = taking_off || !world.on_ground() || world.player.dashing > 0;
        // A press in the air is as good as one before the jump.
        hold.carried = airborne && (hold.carried || (age <= FRESH && !hold.braking));
        hold.daring &= !airborne;

        let waiting = age <= self.delay + JITTER && hold.walked < TAP_REACH;
        let input = match hold.evidence {
            Evidence::Repeats => (age <= REPEATS_OVER).then_some(run),
            _ if hold.carried => Some(run),
            Evidence::Presumed => Some(run),
            Evidence::SecondTap if waiting => Some(run),
            Evidence::Tap if waiting => {
                hold.walked += world.velocity().x.abs() * DT;
                Some(run | Input::WALK)
            }
            _ => None,
        };
        let Some(input) = input else {
            self.lapsed = self.hold.take();
            return Input::NONE;
        };
        if !airborne && !hold.daring && is_dangerous(world, input) {
            hold.daring = age <= FRESH && hold.evidence == Evidence::Tap;
            hold.halted = age > FRESH;
        }
        if hold.halted { Input::NONE } else { input }
    }
}

/// Whether going on a little further ends in a fall or a death that standing still avoids.
fn is_dangerous(world: &World, input: Input) -> bool {
    let ends_badly = |input: Input| {
        let (mut copy, start) = (world.clone(), world.body().min.x);
        let mut going = true;
        (0..24).any(|tick| {
            going &= tick < 10 && (copy.body().min.x - start).abs() < 2.0;
            copy.step(if going { input } else { Input::NONE });
            copy.state() == State::Dead
                || (!copy.on_ground()
                    && copy.velocity().y >= 0.0
                    && copy.body().min.y >= world.body().min.y - 4.0)
        })
    };
    ends_badly(input) && !ends_badly(Input::NONE)
}

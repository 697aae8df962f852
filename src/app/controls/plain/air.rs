//! Air control for a guessed direction: predicts the landing, and decides when to brake.

use crate::app::controls::auto_jump::AutoJump;
use crate::level::TILE;
use crate::sim::{Event, Input, State, World};

/// How many ticks of a flight are simulated.
const LOOKAHEAD: u32 = 150;
/// How long the player has to survive after a landing, the skid included.
const SETTLE_TICKS: u32 = 12;
/// Braking this many ticks before the last chance puts the whole body on the ground.
const MARGIN: u32 = 4;
/// Coming down further than this below the take-off is a fall.
const FALL: f32 = 2.0 * TILE;
/// The ticks from now at which a dash is tried.
const DASH_TICKS: [u32; 3] = [8, 17, 27];

/// How a flight ends, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    Dead,
    Fallen,
    Safe,
}

struct Prediction {
    outcome: Outcome,
    feet: f32,
    /// Whether the path passes a wall to jump off.
    passes_wall: bool,
}

/// Where the flight began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// Braking would still land on the ground that the player left.
    Ground,
    Wall,
    OutOfReach,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// The height of the feet at the take-off.
    feet: f32,
    origin: Origin,
    /// The jump that is being held, as of the last decision.
    jump: Option<AutoJump>,
}

impl Flight {
    pub fn from_ground(world: &World) -> Self {
        Self { feet: world.body().max.y, origin: Origin::Ground, jump: None }
    }

    pub fn from_wall(world: &World) -> Self {
        Self { origin: Origin::Wall, ..Self::from_ground(world) }
    }

    /// After a dash or a bounce, braking no longer leads back to the take-off.
    pub fn leave_origin(&mut self) {
        self.origin = Origin::OutOfReach;
    }

    /// Whether going on with `input` ends worse than braking, and it is the last moment to brake.
    /// `deliberate` means that the player chose to leave the ground, whatever the risk.
    pub fn should_brake(
        &mut self,
        world: &World,
        jump: Option<AutoJump>,
        input: Input,
        deliberate: bool,
    ) -> bool {
        self.jump = jump;
        let onward = self.braking_after(LOOKAHEAD, world, input);
        if onward.outcome == Outcome::Safe {
            return false;
        }
        let braked = self.braking_after(0, world, input);
        if self.origin == Origin::Ground && (braked.feet - self.feet).abs() > TILE {
            self.origin = Origin::OutOfReach;
        }
        let can_brake_later = || {
            let mut later = (MARGIN..LOOKAHEAD / 3).step_by(2);
            later.any(|tick| self.braking_after(tick, world, input).outcome >= braked.outcome)
        };
        if braked.outcome <= onward.outcome || can_brake_later() {
            return false;
        }
        // A jump at a ledge is meant to leave it, if there is anywhere to go.
        let meant = match self.origin {
            Origin::Ground if onward.outcome == Outcome::Fallen || deliberate => true,
            Origin::Ground if world.velocity().y <= 0.0 => {
                onward.passes_wall
                    || world.player().can_air_jump(&world.level().tuning)
                    || self.can_dash_to_safety(world, input)
            }
            Origin::Wall => onward.passes_wall,
            Origin::Ground | Origin::OutOfReach => false,
        };
        !meant
    }

    /// The best outcome of a fall, over a few moments at which to brake.
    pub fn best_outcome(&self, world: &World, input: Input) -> Outcome {
        let outcomes =
            [LOOKAHEAD, 12, 6, 0].map(|tick| self.braking_after(tick, world, input).outcome);
        outcomes.into_iter().max().unwrap_or(Outcome::Dead)
    }

    fn can_dash_to_safety(&self, world: &World, input: Input) -> bool {
        let works = |moment, aim, release| {
            let prediction = self.simulate(world, |tick| match tick {
                _ if tick == moment => input | aim | Input::DASH,
                _ if tick < moment + release => input,
                _ => Input::NONE,
            });
            prediction.outcome > Outcome::Dead || prediction.passes_wall
        };
        let ways =
            [Input::NONE, Input::UP].map(|aim| [LOOKAHEAD, 20, 9].map(|release| (aim, release)));
        world.level().tuning.dash
            && DASH_TICKS.into_iter().any(|moment| {
                ways.as_flattened().iter().any(|&(aim, release)| works(moment, aim, release))
            })
    }

    fn braking_after(&self, ticks: u32, world: &World, input: Input) -> Prediction {
        self.simulate(world, |tick| if tick < ticks { input } else { Input::NONE })
    }

    /// Simulates the flight, with `steer` giving the input of each tick until the landing.
    fn simulate(&self, world: &World, steer: impl Fn(u32) -> Input) -> Prediction {
        let (mut world, mut passes_wall, mut settled) = (world.forecast(), false, 0);
        let (mut outcome, mut jump) = (Outcome::Safe, self.jump);
        for tick in 0..LOOKAHEAD {
            let (before, input) =
                (*world.player(), if settled > 0 { Input::NONE } else { steer(tick) });
            let events = world.step(input | AutoJump::input(jump));
            jump = jump.and_then(|jump| jump.update(&world, &events));
            passes_wall |= world.player().wall_to_jump_off().is_some();
            settled += u32::from(world.player().is_supported());
            // A bounce or a dash refill starts a new flight, which the player will steer.
            let renewed = events.iter().any(|event| matches!(event, Event::Object { .. }))
                && (world.velocity().y < before.velocity.y
                    || (world.player().can_dash && !before.can_dash));
            if world.state() == State::Dead {
                outcome = Outcome::Dead;
            } else if settled == SETTLE_TICKS && world.body().max.y > self.feet + FALL {
                outcome = Outcome::Fallen;
            }
            if world.state() != State::Alive || settled == SETTLE_TICKS || renewed {
                break;
            }
        }
        Prediction { outcome, feet: world.body().max.y, passes_wall }
    }
}

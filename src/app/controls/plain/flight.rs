//! Where a flight is going to end, and when to brake.

use super::Leap;
use crate::level::TILE;
use crate::sim::{Event, Input, State, World};

/// A flight that lasts longer than this is not judged yet.
const HORIZON: u32 = 150;
/// How long the player has to last after a landing, the skid included.
const SETTLING: u32 = 12;
/// Braking this many ticks before the last chance puts the whole body on the ground.
const MARGIN: u32 = 4;
/// Coming down further than this below the take-off is a fall.
const FALL: f32 = 2.0 * TILE;
/// The ticks from now at which a dash is tried.
const DASH_MOMENTS: [u32; 3] = [8, 17, 27];

/// How a flight ends, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Dead,
    Fallen,
    Safe,
}

struct Ending {
    fate: Fate,
    feet: f32,
    /// Whether the way led past a wall to jump off.
    by_a_wall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// Braking would still land on the ground that the player left.
    Ground,
    Wall,
    Behind,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// The height of the feet at the take-off.
    feet: f32,
    origin: Origin,
}

impl Flight {
    pub fn from(world: &World) -> Self {
        Self { feet: world.body().max.y, origin: Origin::Ground }
    }

    pub fn off_a_wall(world: &World) -> Self {
        Self { origin: Origin::Wall, ..Self::from(world) }
    }

    /// A dash or a bounce has given it new life.
    pub fn renew(&mut self) {
        self.origin = Origin::Behind;
    }

    /// Whether going on with `input` ends worse than braking, and this is the last good moment.
    /// `daring` says that the player has chosen to leave the ground behind them, come what may.
    pub fn should_brake(
        &mut self,
        world: &World,
        leap: Option<Leap>,
        input: Input,
        daring: bool,
    ) -> bool {
        let onward = self.braking_after(HORIZON, world, leap, input);
        if onward.fate == Fate::Safe {
            return false;
        }
        let braked = self.braking_after(0, world, leap, input);
        if self.origin == Origin::Ground && (braked.feet - self.feet).abs() > TILE {
            self.origin = Origin::Behind;
        }
        let later_will_do = || {
            let mut later = (MARGIN..HORIZON / 3).step_by(2);
            later.any(|tick| self.braking_after(tick, world, leap, input).fate >= braked.fate)
        };
        if braked.fate <= onward.fate || later_will_do() {
            return false;
        }
        // Whoever jumps at a ledge means to leave it, if there is anywhere to go.
        let meant = match self.origin {
            Origin::Ground if onward.fate == Fate::Fallen || daring => true,
            Origin::Ground if world.velocity().y <= 0.0 => {
                onward.by_a_wall || self.can_dash_on(world, leap, input)
            }
            Origin::Wall => onward.by_a_wall,
            Origin::Ground | Origin::Behind => false,
        };
        !meant
    }

    /// The best that going on or braking can make of a fall.
    pub fn best_fate(&self, world: &World, input: Input) -> Fate {
        let fates =
            [HORIZON, 12, 6, 0].map(|tick| self.braking_after(tick, world, None, input).fate);
        fates.into_iter().max().unwrap_or(Fate::Dead)
    }

    fn can_dash_on(&self, world: &World, leap: Option<Leap>, input: Input) -> bool {
        let works = |moment, aim, release| {
            let ending = self.follow(world, leap, |tick| match tick {
                _ if tick == moment => input | aim | Input::DASH,
                _ if tick < moment + release => input,
                _ => Input::NONE,
            });
            ending.fate > Fate::Dead || ending.by_a_wall
        };
        let ways =
            [Input::NONE, Input::UP].map(|aim| [HORIZON, 20, 9].map(|release| (aim, release)));
        world.level().tuning.dash
            && DASH_MOMENTS.into_iter().any(|moment| {
                ways.as_flattened().iter().any(|&(aim, release)| works(moment, aim, release))
            })
    }

    fn braking_after(&self, ticks: u32, world: &World, leap: Option<Leap>, input: Input) -> Ending {
        self.follow(world, leap, |tick| if tick < ticks { input } else { Input::NONE })
    }

    /// Plays the flight out, with `steer` giving the input of each tick until the landing.
    fn follow(
        &self,
        world: &World,
        mut leap: Option<Leap>,
        steer: impl Fn(u32) -> Input,
    ) -> Ending {
        let (mut world, mut by_a_wall, mut settled) = (world.clone(), false, 0);
        let mut fate = Fate::Safe;
        for tick in 0..HORIZON {
            let (before, wish) =
                (*world.player(), if settled > 0 { Input::NONE } else { steer(tick) });
            let events = world.step(wish | Leap::input(leap));
            leap = leap.and_then(|leap| leap.after(&world, &events));
            by_a_wall |= world.player().wall_to_jump_off().is_some();
            settled += u32::from(world.player().is_held_up());
            // After a bounce or a refill it is a new flight, which is the player's to steer.
            let renewed = events.iter().any(|event| matches!(event, Event::Object { .. }))
                && (world.velocity().y < before.velocity.y
                    || (world.player().can_dash && !before.can_dash));
            if world.state() == State::Dead {
                fate = Fate::Dead;
            } else if settled == SETTLING && world.body().max.y > self.feet + FALL {
                fate = Fate::Fallen;
            }
            if world.state() != State::Alive || settled == SETTLING || renewed {
                break;
            }
        }
        Ending { fate, feet: world.body().max.y, by_a_wall }
    }
}

//! Ground control for a guessed direction: looks ahead for ledges and hazards.

use super::air::{Flight, Outcome};
use crate::geom::Vec2;
use crate::physics::Solids;
use crate::sim::{DT, Input, State, World};

/// How far ahead a place to stop is looked for, in ticks.
const LOOKAHEAD: u32 = 120;
/// A halt stops this many dots short of the danger.
const MARGIN: f32 = 2.5;
/// A place to stop must support the player, and leave time to react, for this many ticks.
const STAND_TICKS: u32 = 90;
const REACTION: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Path {
    Clear,
    Blocked,
    /// It leads to a harmless fall, or to ground with nowhere to stop. Stopping here is safe.
    Risky,
    /// The very next steps kill.
    Deadly,
}

impl Path {
    /// Simulates going on with `input`. The path is clear if there is a place to stop further on.
    pub fn ahead(world: &World, input: Input) -> Self {
        let (mut copy, mut travelled, mut outcome) = (world.forecast(), 0.0, Outcome::Safe);
        let mut next_check = MARGIN;
        for _ in 0..LOOKAHEAD {
            let flight = Flight::from_ground(&copy);
            copy.step(input);
            travelled += copy.velocity().x.abs() * DT;
            if copy.state() != State::Alive || !copy.player().is_supported() {
                outcome = flight.best_outcome(&copy, input);
                break;
            }
            if copy.velocity().x == 0.0 && world.velocity().x == 0.0 && travelled == 0.0 {
                return Self::Blocked;
            }
            if travelled >= next_check {
                if is_safe_to_stop(&copy) {
                    return Self::Clear;
                }
                next_check += 2.0 * MARGIN;
            }
        }
        let skid = world.velocity().x.abs() / 20.0;
        match outcome {
            Outcome::Safe => Self::Clear,
            Outcome::Dead if travelled < MARGIN + skid => Self::Deadly,
            _ if is_safe_to_stop(world) => Self::Risky,
            // Stopping here is no better.
            _ => Self::Clear,
        }
    }
}

fn is_safe_to_stop(world: &World) -> bool {
    let mut copy = world.forecast();
    for tick in 0..STAND_TICKS {
        copy.step(Input::NONE);
        match copy.state() {
            State::Dead => return tick >= REACTION,
            _ if !copy.player().is_supported() => return false,
            _ => {}
        }
    }
    // Stopping partly on a crumbling block would be safe, but would destroy the block.
    supports(&copy) >= supports(world)
}

/// How many objects the player stands on.
fn supports(world: &World) -> u32 {
    let (mut count, below) = (0, world.body().offset(Vec2::Y));
    world.colliders().for_each_in(below, |solid| count += u32::from(solid.object.is_some()));
    count
}

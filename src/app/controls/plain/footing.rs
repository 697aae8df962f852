//! Whether it is safe to go on, on foot.

use super::flight::{Fate, Flight};
use crate::geom::Vec2;
use crate::physics::Solids;
use crate::sim::{DT, Input, State, World};

/// How far ahead a place to stop is looked for, in ticks.
const HORIZON: u32 = 120;
/// A halt leaves this many dots in hand.
const MARGIN: f32 = 2.5;
/// A place to stop has to bear the player this long, and keep them alive long enough to react.
const FIRM: u32 = 90;
const REACTION: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Clear,
    Blocked,
    /// It leads to a fall that does no harm, or on to ground with nowhere to stop. Here is safe.
    Doubtful,
    /// The very next steps kill.
    Deadly,
}

impl Way {
    /// What comes of going on with `input`: it is clear if there is somewhere to stop further on.
    pub fn ahead(world: &World, input: Input) -> Self {
        let (mut copy, mut travelled, mut fate) = (world.clone(), 0.0, Fate::Safe);
        let mut next_look = MARGIN;
        for _ in 0..HORIZON {
            let flight = Flight::from(&copy);
            copy.step(input);
            travelled += copy.velocity().x.abs() * DT;
            if copy.state() != State::Alive || !copy.player().is_held_up() {
                fate = flight.best_fate(&copy, input);
                break;
            }
            if copy.velocity().x == 0.0 && world.velocity().x == 0.0 && travelled == 0.0 {
                return Self::Blocked;
            }
            if travelled >= next_look {
                if can_rest(&copy) {
                    return Self::Clear;
                }
                next_look += 2.0 * MARGIN;
            }
        }
        let skid = world.velocity().x.abs() / 20.0;
        match fate {
            Fate::Safe => Self::Clear,
            Fate::Dead if travelled < MARGIN + skid => Self::Deadly,
            _ if can_rest(world) => Self::Doubtful,
            // Stopping here is no better.
            _ => Self::Clear,
        }
    }
}

fn can_rest(world: &World) -> bool {
    let mut copy = world.clone();
    for tick in 0..FIRM {
        copy.step(Input::NONE);
        match copy.state() {
            State::Dead => return tick >= REACTION,
            _ if !copy.player().is_held_up() => return false,
            _ => {}
        }
    }
    // With a toe on firm ground it would be safe, but would bring down what is under the rest.
    supports(&copy) >= supports(world)
}

/// How many objects the player stands on.
fn supports(world: &World) -> u32 {
    let mut count = 0;
    world
        .space()
        .solids(world.body().offset(Vec2::Y), |solid| count += u32::from(solid.object.is_some()));
    count
}

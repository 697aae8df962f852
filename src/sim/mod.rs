//! The rules. They know no clock, file or screen, and the same inputs always give the same state.
//!
//! ```
//! use dotdash::level::Level;
//! use dotdash::sim::{Event, Input, State, World};
//!
//! let mut world = World::new(Level::parse("@    F\n######", "stroll").unwrap());
//! while world.state() == State::Alive {
//!     let events = world.step(Input::RIGHT);
//!     assert!(!events.contains(&Event::Died));
//! }
//! assert_eq!(world.state(), State::Won);
//! ```

mod audit;
mod coins;
mod collide;
pub(crate) mod crowd;
mod encounter;
mod event;
mod input;
mod keys;
mod light;
mod memory;
mod patrol;
mod player;
mod random;
mod ride;
mod script;
mod shot;
pub(crate) mod slicer;
mod space;
mod sparse;
mod stage;
mod tiles;
mod world;

pub(crate) use coins::Coins;
pub(crate) use collide::Push;
pub use event::Event;
pub use input::Input;
pub(crate) use player::Player;
pub use random::Random;
pub use script::{Script, ScriptError};
pub(crate) use space::Surface;
pub(crate) use tiles::{flag_bounds, spike_bounds};
pub use world::{State, World};

pub use crate::units::TICK_RATE;
pub(crate) use crate::units::{DT, ticks};

/// The version of the platformer's rules. It goes up whenever some old run may come out otherwise.
pub(crate) const RULES: u32 = 3;
/// What was changed in each version after the first.
pub(crate) const RULE_CHANGES: [&str; RULES as usize - 1] = [
    "a walker starts on its own tile and turns at a door, a moving hazard hurts along its whole way, a jump never slows a rise, nobody hangs on a slope's tip, and no nudge goes through a plank",
    "a climb down stops on a plank, a leap from water has no platform's speed, nobody comes back below the map, and a walker that stood still on crumbling ground or on a platform patrols it and rides along",
];

/// How long jump is held for a short hop.
pub(crate) const HOP_TICKS: u8 = 3;

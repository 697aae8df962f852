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

mod collide;
pub(crate) mod crowd;
mod encounter;
mod input;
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

pub(crate) use collide::Push;
pub use input::Input;
pub(crate) use player::Player;
pub(crate) use random::Random;
pub use script::{Script, ScriptError};
pub(crate) use space::Surface;
pub(crate) use tiles::{flag_bounds, spike_bounds};
pub use world::{Event, State, World};

pub use crate::units::TICK_RATE;
pub(crate) use crate::units::{DT, ticks};

/// How long jump is held for a short hop.
pub(crate) const HOP_TICKS: u8 = 3;

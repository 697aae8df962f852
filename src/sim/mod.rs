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

mod bodies;
mod body_set;
mod broad_phase;
mod coins;
mod colliders;
#[cfg(feature = "app")]
mod edit;
mod event;
mod input;
mod keys;
mod moving_platforms;
mod object_states;
mod objects;
pub(crate) mod patrol;
mod player;
mod projectile;
mod random;
mod raycast;
mod script;
mod sparse;
mod static_world;
mod tiles;
mod world;

pub(crate) use coins::CoinSet;
pub use event::Event;
pub use input::Input;
pub(crate) use player::Player;
pub use random::Random;
pub use script::{Script, ScriptError};
pub(crate) use tiles::{flag_bounds, spike_bounds};
pub use world::{State, World};

pub use crate::util::units::TICK_RATE;
pub(crate) use crate::util::units::{DT, ticks};

/// The version of the platformer's rules. Raise it whenever an old run may play out differently;
/// `replay/explain.rs` says what changed.
pub(crate) const RULES: u32 = 3;

/// How long jump is held for a short hop.
pub(crate) const HOP_TICKS: u8 = 3;

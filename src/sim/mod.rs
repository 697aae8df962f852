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
mod input;
mod light;
mod load;
mod marks;
pub(crate) mod objects;
mod player;
mod random;
mod ride;
mod route;
mod script;
pub(crate) mod slicer;
mod space;
mod stage;
mod touch;
mod world;

pub(crate) use collide::Push;
pub use input::Input;
pub(crate) use marks::Mark;
pub(crate) use player::Player;
pub(crate) use random::Random;
pub use script::{Script, ScriptError};
pub(crate) use space::Form;
pub(crate) use touch::spike_bounds;
pub(crate) use world::flag_bounds;
pub use world::{Event, State, World};

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;

/// How long jump is held for a short hop.
pub(crate) const HOP_TICKS: u8 = 3;

/// A tick, in seconds.
pub(crate) const DT: f32 = 1.0 / TICK_RATE as f32;

/// The nearest whole number of ticks.
pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// Bodies and solids lie on a lattice this fine. Within the limits of a level `f32` holds every
/// point of it exactly, so sums are exact and "touching" needs no tolerance.
const QUANTUM: f32 = 1.0 / 128.0;

/// The nearest point of the lattice.
#[inline]
fn snap(point: crate::geom::Vec2) -> crate::geom::Vec2 {
    point.map(|dots| (dots / QUANTUM + 0.5_f32.copysign(dots)) as i32 as f32 * QUANTUM)
}

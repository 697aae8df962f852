//! From keys to [`Input`](crate::sim::Input). `docs/playing.md` explains the three schemes.

mod aim;
mod bindings;
mod help;
mod leap;
mod pilot;
mod plain;
mod step;
mod swipes;
#[cfg(test)]
mod tests;

pub use bindings::{Action, Bindings};
pub use pilot::{Pilot, Scheme};
pub use swipes::Swipes;

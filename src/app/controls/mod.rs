//! From keys to [`Input`](crate::sim::Input). `docs/playing.md` explains the three schemes.

mod auto_jump;
mod bindings;
mod blade;
mod controller;
mod help;
mod plain;
#[cfg(test)]
mod tests;
mod tile_step;
mod vertical;

pub use bindings::{Action, Bindings};
pub use blade::BladeController;
pub use controller::{Controller, Scheme};

//! Moving boxes among solids. It knows no level and no player.

mod mover;
mod solid;

pub use mover::{Contact, corner_correction, slide};
pub use solid::{Solid, Solids, Surface};

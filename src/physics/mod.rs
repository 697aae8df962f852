//! Moving boxes among solids. It knows no level and no player.

mod contact;
mod mover;
mod solid;

pub use contact::{Contact, Rule};
pub use mover::{corner_correction, slide};
pub use solid::{Solid, Solids, Surface};

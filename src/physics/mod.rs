//! Moving boxes among solids, with no level and no player: for a game of your own.
//!
//! [`move_box`] is the routine that moves dotdash's hero and its crates.
//!
//! ```
//! use dotdash::physics::{Response, Surface, Tiles, move_box};
//! use dotdash::prelude::*;
//!
//! let floor = Tiles::new(4.0, |_column, row| (row == 5).then_some(Surface::Block));
//! let moved = move_box(&floor, Rect::new(0.0, 0.0, 4.0, 8.0), vec2(3.0, 50.0), |_| Response::Slide);
//! assert_eq!(moved.body.min, vec2(3.0, 12.0));
//! assert_eq!(moved.velocity, vec2(3.0, 0.0));
//! assert!(moved.on_ground);
//! ```

mod circle;
mod contact;
mod mover;
mod response;
mod solid;
mod sources;
mod textbook;

pub(crate) use circle::{CircleContact, deepest_contact};
pub(crate) use contact::{Contact, Rule};
pub(crate) use mover::{corner_correction, slide};
pub use response::{Collision, Moved, Response, move_box};
pub(crate) use solid::SolidQueries;
pub use solid::{Solid, Solids, Surface};
pub(crate) use sources::Filtered;
pub use sources::Tiles;
pub(crate) use textbook::textbook_slide;

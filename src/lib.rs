//! A terminal platformer drawn in braille, and the parts that it is made of.
//!
//! | Module | For |
//! | --- | --- |
//! | [`geom`] | Shapes, contacts, sweeps, rays and a broad phase |
//! | [`canvas`] | Drawing in dots, as a ratatui widget |
//! | [`terminal`] | A fixed-step loop that owns the terminal and gives it back |
//! | [`level`] | Reading level files |
//! | [`sim`] | The platformer's rules |
//! | [`replay`] | Recorded runs |
//! | [`solve`] | Searching for a run that finishes a level |
//!
//! Lengths are in dots, of which a terminal cell holds 2 x 4, with x to the right and y downward.
//! A tick is 1/60 s.

mod app;
pub mod canvas;
mod contents;
mod digest;
#[cfg(test)]
#[path = "../tests/common/fuzz.rs"]
mod fuzz;
pub mod geom;
#[cfg(test)]
mod golden;
pub mod level;
mod object;
pub mod replay;
mod scene;
pub mod sim;
pub mod solve;
pub mod terminal;
mod text;
mod units;

#[doc(hidden)]
pub use app::main;

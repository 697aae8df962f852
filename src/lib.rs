//! A terminal platformer drawn in braille, and the parts that it is made of.
//!
//! | Module | For |
//! | --- | --- |
//! | [`prelude`], [`Sketch`] | A first game, in one `use` and one closure |
//! | [`geom`] | Shapes, contacts, sweeps, rays and a broad phase |
//! | [`physics`] | Moving a box among tiles, planks and slopes |
//! | [`canvas`] | Drawing in dots, as a ratatui widget |
//! | [`terminal`] | A fixed-step loop that owns the terminal and gives it back |
//! | [`sound`] | Tones and samples |
//! | [`level`] | Reading level files |
//! | [`sim`] | The platformer's rules |
//! | [`scene`] | Its art, as a widget; a camera and particles |
//! | [`replay`] | Recorded runs |
//! | [`solve`] | Searching for a run that finishes a level |
//!
//! Lengths are in dots, of which a terminal cell holds 2 x 4, with x to the right and y downward.
//! A tick is 1/60 s. The default feature `app` is the `dotdash` program, which a game can leave out.

#[cfg(feature = "app")]
mod app;
pub mod canvas;
#[cfg(test)]
#[path = "../tests/support/fuzz.rs"]
mod fuzz;
pub mod geom;
#[cfg(test)]
#[path = "../tests/support/golden.rs"]
mod golden;
pub mod level;
mod object;
pub mod physics;
pub mod prelude;
pub mod replay;
pub mod scene;
pub mod sim;
mod sketch;
mod slicer;
pub mod solve;
pub mod sound;
pub mod terminal;
mod util;
#[cfg(all(test, unix))]
#[path = "../tests/support/x_server.rs"]
mod x_server;

/// The guide's code is run with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::main;
/// The version that the widgets are made for, so that a game needs no other dependency.
pub use ratatui;
pub use sketch::Sketch;

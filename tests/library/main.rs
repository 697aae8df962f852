//! The library, through its public API.

mod bodies;
#[path = "../../examples/caves.rs"]
#[expect(dead_code, reason = "only its test runs here")]
mod caves;
mod edge_cases;
mod encoder;
mod formats;
mod geometry;
mod imports;
mod mechanics;
mod mover;
mod parts;
mod physics;
mod polygons;
mod rig;
#[path = "../../examples/rocks.rs"]
#[expect(dead_code, reason = "only its test runs here")]
mod rocks;
#[path = "../support/mod.rs"]
mod support;

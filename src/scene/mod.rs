//! Worlds to dots: camera, art, particles and debug bounds. Nothing here changes the rules' state.

mod backdrop;
mod camera;
mod debug;
mod hero;
mod moments;
mod objects;
pub(crate) mod palette;
mod particles;
mod pen;
mod platformer;
mod slicer;
mod terrain;
mod widget;

pub(crate) use debug::draw as draw_bounds;
pub(crate) use objects::draw_wires;
pub(crate) use particles::Particles;
pub(crate) use pen::{Look, Pen};
pub(crate) use platformer::{Heading, LevelScene, draw_level, draw_player};
pub(crate) use slicer::SlicerScene;
pub use widget::WorldView;

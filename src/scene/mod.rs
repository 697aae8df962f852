//! Worlds to dots: camera, art, particles and debug bounds. Nothing here changes the rules' state.

mod backdrop;
mod camera;
mod context;
mod debug;
mod figure;
mod hero;
mod lettering;
mod look;
mod moments;
mod noise;
mod objects;
pub(crate) mod palette;
mod particles;
mod platformer;
mod scarf;
mod signs;
mod slicer;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod widget;

pub(crate) use backdrop::draw_sky;
pub(crate) use context::DrawContext;
pub(crate) use debug::draw as draw_bounds;
pub(crate) use figure::draw_art;
pub(crate) use hero::draw as draw_player;
pub(crate) use lettering::{headline, logo};
pub(crate) use look::{Look, framing};
pub(crate) use objects::draw_wires;
pub(crate) use particles::Particles;
pub(crate) use platformer::{Heading, LevelScene, draw_level};
pub(crate) use signs::draw as draw_sign;
pub(crate) use slicer::SlicerScene;
pub(crate) use terrain::draw_checkpoint;
pub use widget::WorldView;

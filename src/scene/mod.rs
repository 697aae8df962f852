//! Worlds to dots: camera, art, particles and debug bounds. Nothing here changes the rules' state.

mod backdrop;
mod camera;
mod context;
mod debug;
mod figure;
mod hero;
#[cfg(feature = "app")]
mod lettering;
mod look;
mod moments;
mod noise;
mod objects;
pub(crate) mod palette;
mod particles;
mod platformer;
mod scarf;
#[cfg(feature = "app")]
mod signs;
#[cfg(feature = "app")]
mod slicer;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod widget;

pub(crate) use look::Look;
pub(crate) use platformer::LevelScene;
pub use widget::WorldView;
#[cfg(feature = "app")]
pub(crate) use {
    backdrop::draw_sky,
    context::DrawContext,
    debug::draw as draw_bounds,
    figure::draw_art,
    hero::draw as draw_player,
    hero::draw_ghost,
    lettering::{headline, logo},
    objects::draw_wires,
    particles::Particles,
    platformer::{Heading, draw_level},
    signs::draw as draw_sign,
    slicer::{SlicerScene, framing},
    terrain::draw_checkpoint,
};

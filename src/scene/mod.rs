//! Worlds to dots: camera, art, particles and debug bounds. Nothing here changes the rules' state.

mod backdrop;
mod camera;
mod context;
mod darkness;
pub(crate) mod debug;
mod effects;
mod hero;
#[cfg(feature = "app")]
mod lettering;
mod light;
mod noise;
mod objects;
mod options;
pub(crate) mod palette;
mod particles;
mod platformer;
mod pose;
mod scarf;
#[cfg(feature = "app")]
mod signs;
#[cfg(feature = "app")]
mod slicer;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod widget;

pub use camera::Camera;
pub(crate) use options::RenderOptions;
pub use particles::Particles;
pub(crate) use platformer::LevelScene;
pub use widget::WorldView;
#[cfg(feature = "app")]
pub(crate) use {
    backdrop::draw_sky,
    context::DrawContext,
    hero::{draw as draw_player, draw_ghost},
    lettering::{headline, headline_size, logo},
    objects::draw_wires,
    platformer::{Heading, draw_level},
    pose::{dotted_rect, draw_art, snap},
    signs::{Speech, draw as draw_sign},
    slicer::{SlicerScene, framing},
    terrain::draw_checkpoint,
};

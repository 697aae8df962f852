//! What the terminal can show, and how much of a world fits in it.

use crate::canvas::{Canvas, Glyphs};
use crate::geom::{Vec2, vec2};
use crate::level::theme::PaletteDepth;

/// What every screen is designed to show: 80 x 22 cells.
const STANDARD_VIEW: Vec2 = vec2(160.0, 88.0);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RenderOptions {
    /// Dots for each unit of the world. By default, as many as keep the standard view in sight.
    pub zoom: Option<f32>,
    pub glyphs: Glyphs,
    /// Which of a theme's palettes to use.
    pub depth: PaletteDepth,
    pub monochrome: bool,
    /// Whether to leave out the decoration that costs bytes as the picture scrolls.
    pub low_bandwidth: bool,
    /// No particles, weather, shaking or parallax.
    pub reduced_motion: bool,
    pub debug: bool,
    /// Whether to draw false walls as open space.
    pub reveal_secrets: bool,
}

impl RenderOptions {
    /// Whether backgrounds can be told apart.
    pub fn has_backgrounds(&self) -> bool {
        self.depth != PaletteDepth::Ansi16 && !self.monochrome
    }

    /// Whether every dot shows by itself. In coarser glyphs a halftone is only noise.
    pub fn has_halftone(&self) -> bool {
        matches!(self.glyphs, Glyphs::Braille | Glyphs::Octant)
    }

    /// Whether a halftone can be dim as well. With no colour it would be as bright as the ground.
    pub fn has_tones(&self) -> bool {
        self.has_halftone() && !self.monochrome
    }

    /// The density that looks as `density` does in braille and 256 colours. An octant's dots are
    /// far larger, and 16 colours have no dim ones.
    pub fn tone(&self, density: f32) -> f32 {
        match (self.glyphs, self.depth) {
            (Glyphs::Braille, PaletteDepth::TrueColor | PaletteDepth::Ansi256) => density,
            _ => density / 2.0,
        }
    }

    pub fn zoom_for(&self, canvas: &Canvas) -> f32 {
        let fit = (canvas.bounds().size() / STANDARD_VIEW).min_element();
        self.zoom.unwrap_or(fit.floor().max(1.0))
    }
}

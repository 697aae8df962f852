//! The sky and the parallax layers. They are sparse and dim, so that nothing passes for a platform.
//! The halftones are fixed to the screen, and only silhouettes move through them.

mod landmarks;
mod ranges;
mod weather;

use std::ops::RangeInclusive;

use super::options::RenderOptions;
use super::palette::{BACKDROP, BLACK, SCENERY, ink, theme_color};
use crate::canvas::{CELL, Canvas, Ink};
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::level::theme::{LayerShape, Theme};

/// What a layer is drawn from in one frame. Its base is at y = 0.
struct LayerArt {
    width: f32,
    height: f32,
    /// The ink of lines and specks.
    line: Ink,
    /// The density of its surfaces.
    fill: f32,
    seed: i32,
    time: f32,
}

impl LayerArt {
    /// The halftone of a surface, at `factor` times the layer's density.
    fn tone(&self, factor: f32) -> Ink {
        self.line.priority(BACKDROP).halftone(self.fill * factor)
    }

    /// The layer is divided into slots of `width`. Returns those that may reach into `view`.
    fn slots(&self, view: Rect) -> RangeInclusive<i32> {
        let [first, last] = [view.min.x - self.height, view.max.x + self.height];
        (first / self.width).floor() as i32 - 1..=(last / self.width) as i32
    }
}

/// `travel` is how far the camera is from the level's bottom left corner.
pub(super) fn draw(
    canvas: &mut Canvas,
    theme: &Theme,
    options: RenderOptions,
    travel: Vec2,
    tick: u32,
) {
    draw_sky(canvas, theme, options);
    let (zoom, height) = (options.zoom_for(canvas), canvas.bounds().size().y);
    let travel = if options.reduced_motion { Vec2::ZERO } else { travel };
    let time = if options.reduced_motion { 0.0 } else { tick as f32 };
    for (seed, layer) in (1..).zip(&theme.layers) {
        let is_visible = match layer.shape {
            LayerShape::Stars => options.has_halftone(),
            LayerShape::Rain | LayerShape::Sparks | LayerShape::Leaves => {
                options.has_tones() && !options.reduced_motion
            }
            _ => options.has_tones(),
        };
        if is_visible {
            let color = theme_color(theme.palette(options.depth).get(layer.color));
            let line = ink(color, SCENERY).halftone(f32::from(color != BLACK));
            let fill = options.tone(layer.fill);
            let art =
                &LayerArt { width: layer.width, height: layer.height, line, fill, seed, time };
            let shift = vec2(0.0, height * (1.0 - layer.base)) - travel * layer.parallax * zoom;
            let camera = Transform::IDENTITY.scale(zoom).offset(shift.round());
            canvas.transformed(camera, |canvas| draw_layer(canvas, layer.shape, art));
        }
    }
}

/// Draws the sky in bands of colour, densest at the horizon.
pub(crate) fn draw_sky(canvas: &mut Canvas, theme: &Theme, options: RenderOptions) {
    let (screen, bands) = (canvas.bounds().size(), &theme.palette(options.depth).sky);
    for row in (0..canvas.height() / 4).filter(|_| options.has_tones()) {
        let top = row as f32 * CELL.y;
        let down = (top + CELL.y / 2.0) / screen.y;
        let near = (down / theme.horizon).min(1.0);
        let fade = ((1.0 - down) / (1.0 - theme.horizon)).min(1.0).powi(3);
        let density = options.tone(theme.glow * (0.06 + 0.94 * near * near.sqrt()) * fade);
        if let Some(&band) = bands.get((near * bands.len() as f32) as usize).or(bands.last()) {
            let tone = ink(theme_color(band), BACKDROP).halftone(density);
            canvas.fill(Rect::new(0.0, top, screen.x, CELL.y), tone);
        }
    }
}

fn draw_layer(canvas: &mut Canvas, shape: LayerShape, art: &LayerArt) {
    match shape {
        LayerShape::Peaks => ranges::peaks(canvas, art),
        LayerShape::Hills => ranges::hills(canvas, art),
        LayerShape::Spires => ranges::spires(canvas, art),
        LayerShape::Stalactites => ranges::stalactites(canvas, art),
        LayerShape::Skyline => ranges::skyline(canvas, art),
        LayerShape::Arches => ranges::arches(canvas, art),
        LayerShape::Moon => landmarks::moon(canvas, art),
        LayerShape::Wheels => landmarks::gears(canvas, art),
        LayerShape::Weed => landmarks::weed(canvas, art),
        LayerShape::Pines => landmarks::pines(canvas, art),
        LayerShape::Trees => landmarks::trees(canvas, art),
        LayerShape::Crystals => landmarks::crystals(canvas, art),
        LayerShape::Stars => weather::stars(canvas, art),
        LayerShape::Clouds => weather::clouds(canvas, art),
        LayerShape::Rain => weather::rain(canvas, art),
        LayerShape::Sparks => weather::sparks(canvas, art),
        LayerShape::Leaves => weather::leaves(canvas, art),
    }
}

//! Drawing in world units.

use super::palette::painted;
use crate::canvas::{CELL, Canvas, Color, Ink};
use crate::geom::{Circle, Rect, Segment, Shape, Triangle, Vec2, vec2};
use crate::level::theme::{Depth, Role, Theme};

/// What every screen is designed to show: 80 x 22 cells.
pub const STANDARD_VIEW: Vec2 = vec2(160.0, 88.0);

/// How things are to be shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    /// Dots for each unit of the world. By default, as many as keep the standard view in sight.
    pub zoom: Option<f32>,
    /// Whether faint decoration can be told from what matters. In few colours, or in coarse
    /// glyphs, it cannot.
    pub rich: bool,
    /// Whether backgrounds can be told apart. If not, solids need more dots.
    pub shaded: bool,
    /// Which of a theme's palettes to use.
    pub depth: Depth,
    /// Whether solid inks show as such.
    pub solid: bool,
    /// No particles, shaking or parallax.
    pub calm: bool,
    pub debug: bool,
    /// Whether false walls show for what they are.
    pub reveal: bool,
}

impl Look {
    pub fn color(&self, theme: &Theme, role: Role) -> Color {
        painted(theme.palette(self.depth).get(role))
    }

    pub fn zoom_for(&self, canvas: &Canvas) -> f32 {
        self.zoom.unwrap_or_else(|| {
            (canvas.bounds().size() / STANDARD_VIEW).min_element().floor().max(1.0)
        })
    }
}

/// A canvas seen through a camera.
pub(crate) struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    /// The point of the world at the canvas's top left corner.
    pub origin: Vec2,
    pub zoom: f32,
    pub look: Look,
}

impl<'a> Pen<'a> {
    /// A pen that puts a field of `size` in the middle of the canvas, as large as fits.
    pub fn framing(canvas: &'a mut Canvas, size: Vec2, look: Look) -> Self {
        let room = canvas.bounds().size();
        let fit = (room / size).min_element();
        let zoom =
            if fit < 1.0 { fit.max(0.01) } else { fit.floor().min(look.zoom.unwrap_or(f32::MAX)) };
        let margin = ((room - size * zoom) / 2.0 / CELL).floor() * CELL;
        Self { canvas, origin: -margin / zoom, zoom, look }
    }

    /// The part of the world that shows.
    pub fn view(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + self.canvas.bounds().size() / self.zoom }
    }

    #[inline]
    pub fn to_dots(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.zoom
    }

    #[inline]
    fn rect(&self, rect: Rect) -> Rect {
        Rect { min: self.to_dots(rect.min), max: self.to_dots(rect.max) }
    }

    #[inline]
    fn shape(&self, shape: Shape) -> Shape {
        match shape {
            Shape::Point(point) => self.to_dots(point).into(),
            Shape::Segment(Segment { start, end }) => {
                Segment::new(self.to_dots(start), self.to_dots(end)).into()
            }
            Shape::Circle(Circle { center, radius }) => {
                Circle::new(self.to_dots(center), radius * self.zoom).into()
            }
            Shape::Rect(rect) => self.rect(rect).into(),
            Shape::Triangle(Triangle { vertices }) => {
                Triangle { vertices: vertices.map(|v| self.to_dots(v)) }.into()
            }
            Shape::TurnedRect(turned) => self.rect(turned.rect).turn(turned.radians).into(),
        }
    }

    #[inline]
    pub fn fill(&mut self, shape: impl Into<Shape>, ink: Ink) {
        self.canvas.fill(self.shape(shape.into()), ink);
    }

    pub fn outline(&mut self, shape: impl Into<Shape>, ink: Ink) {
        self.canvas.outline(self.shape(shape.into()), ink);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.canvas.line(self.to_dots(from), self.to_dots(to), ink);
    }

    /// One dot of the canvas, whatever the zoom.
    #[inline]
    pub fn dot(&mut self, at: Vec2, ink: Ink) {
        let at = self.to_dots(at);
        if at.min_element() >= 0.0 {
            self.canvas.set(at.x as i32, at.y as i32, ink);
        }
    }

    /// One dot of the world, which grows with the zoom.
    #[inline]
    pub fn pixel(&mut self, min: Vec2, ink: Ink) {
        self.fill(Rect { min, max: min + 1.0 }, ink);
    }

    /// A dot every `gap` canvas dots, for the visible part of a line.
    pub fn dotted(&mut self, from: Vec2, to: Vec2, gap: f32, ink: Ink) {
        let (way, length) = (to - from).normalize_and_length();
        let (view, gap) = (self.view(), gap / self.zoom);
        let (middle, reach) = ((view.center() - from).dot(way), view.size().length() / 2.0);
        for step in ((middle - reach) / gap) as u32..=((middle + reach).min(length) / gap) as u32 {
            self.dot(from + way * (step as f32 * gap), ink);
        }
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let back = (from - to).normalize_or_zero() * 3.0 / self.zoom.sqrt();
        self.line(from, to, ink);
        for side in [0.6, -0.6] {
            self.line(to, to + back + back.perp() * side, ink);
        }
    }

    /// Draws rows of `#` and `.`, separated by spaces, to fill `rect`.
    pub fn art(&mut self, art: &str, rect: Rect, mirrored: bool, ink: Ink) {
        let count = vec2(art.find(' ').unwrap_or(art.len()) as f32, art.split(' ').count() as f32);
        let size = rect.size() / count;
        // On whole dots, or the picture would change shape as it moves.
        let corner = (rect.min * self.zoom + 0.5).floor() / self.zoom;
        for (y, row) in art.split(' ').enumerate() {
            for (x, _) in row.match_indices('#') {
                let x = if mirrored { count.x - 1.0 - x as f32 } else { x as f32 };
                let min = corner + vec2(x, y as f32) * size;
                self.fill(Rect { min, max: min + size }, ink);
            }
        }
    }

    /// Gives a background to the cells that lie within `rect` from side to side.
    #[inline]
    pub fn shade(&mut self, rect: Rect, color: Color) {
        let Rect { min, max } = self.rect(rect);
        self.canvas.shade(Rect { min: min + vec2(0.6, 0.0), max: max - vec2(0.6, 0.0) }, color);
    }

    /// The same for the cells whose middles lie in it, so that tiles side by side leave no gap.
    pub fn tint(&mut self, rect: Rect, color: Color) {
        self.canvas.shade(self.rect(rect), color);
    }

    /// Puts out the dots in `rect`.
    pub fn clear(&mut self, rect: Rect) {
        self.canvas.clear_rect(self.rect(rect));
    }

    /// Wipes the cells of `rect`, and leaves only a background.
    pub fn cover(&mut self, rect: Rect, color: Color) {
        self.clear(rect);
        self.tint(rect, color);
    }

    pub fn text(&mut self, at: Vec2, text: &str, color: Color) {
        self.canvas.text(self.to_dots(at), text, color);
    }

    /// Writes in the pixel font, around `center`.
    pub fn headline(&mut self, center: Vec2, text: &str, scale: f32, ink: Ink) {
        let scale = (scale * self.zoom).round().max(1.0);
        let corner = self.to_dots(center) - Canvas::pixel_text_size(text, scale) / 2.0;
        // On the grid of the block elements.
        let corner = (corner / 2.0).floor() * 2.0;
        self.canvas.pixel_text(corner, text, scale, ink);
    }
}

/// A fixed, random-looking number for a place, so that decoration stays where it is.
#[inline]
pub fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8
}

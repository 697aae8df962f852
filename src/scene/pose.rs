//! Drawing a theme's sprites so that they keep their shape as they move.

use super::palette::{BACKDROP, CUT_OUT, SCENERY, WALL, theme_color};
use crate::canvas::{Canvas, Ink, Placed, Sprite};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::ThemeSprite;

/// How far a sprite clears the backdrop around itself, in dots.
pub const MARGIN: f32 = 3.0;

/// One frame of a theme's sprite and its placement. It draws nothing if the theme lacks the sprite.
#[derive(Clone, Copy)]
pub(crate) struct Pose<'a> {
    art: Option<&'a ThemeSprite>,
    tick: u32,
    at: Vec2,
    /// The point of the sprite that lies at `at`, as a fraction of its size.
    anchor: Vec2,
    scale: f32,
    radians: f32,
    flipped: bool,
}

impl<'a> Pose<'a> {
    pub fn new(art: Option<&'a ThemeSprite>, tick: u32) -> Self {
        let (at, anchor) = (Vec2::ZERO, Vec2::splat(0.5));
        Self { art, tick, at, anchor, scale: 1.0, radians: 0.0, flipped: false }
    }

    /// The size in world units, if the theme has the sprite.
    pub fn size(self) -> Option<Vec2> {
        Some(self.art?.animation.frame(self.tick).size() * self.scale)
    }

    /// Selects a frame by index, whatever the time.
    pub fn frame(self, index: u32) -> Self {
        Self { tick: self.art.map_or(0, |art| index.wrapping_mul(art.ticks_each)), ..self }
    }

    /// Selects the frame at `progress`, from 0 to 1, through the animation.
    pub fn at_progress(self, progress: f32) -> Self {
        let ticks = self.art.map_or(1, |art| art.animation.ticks());
        Self { tick: ((progress * ticks as f32) as u32).min(ticks - 1), ..self }
    }

    pub fn centered(self, at: Vec2) -> Self {
        Self { at, anchor: Vec2::splat(0.5), ..self }
    }

    /// In the middle of the bottom of `rect`.
    pub fn standing(self, rect: Rect) -> Self {
        Self { at: vec2(rect.center().x, rect.max.y), anchor: vec2(0.5, 1.0), ..self }
    }

    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Scales the sprite to `width`.
    pub fn fit(self, width: f32) -> Self {
        self.scale(self.size().map_or(1.0, |size| self.scale * width / size.x))
    }

    pub fn turn(self, radians: f32) -> Self {
        Self { radians, ..self }
    }

    pub fn flip(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// `default`, in the theme's colour for this sprite if there is one.
    pub fn ink(self, default: Ink) -> Ink {
        self.art
            .and_then(|art| art.color)
            .map_or(default, |color| default.color(theme_color(color)))
    }

    /// The sprite, snapped to canvas dots. An even scale uses the smoother, doubled frames.
    pub fn placed(self, canvas: &Canvas) -> Option<Placed<'a>> {
        let (art, zoom) = (self.art?, canvas.zoom());
        let (animation, scale) = match (self.scale * zoom) % 2.0 == 0.0 {
            true => (&art.doubled, self.scale / 2.0),
            false => (&art.animation, self.scale),
        };
        let sprite = animation.frame(self.tick);
        let size = sprite.size() * scale;
        let corner = snap(self.at, zoom) - (size * self.anchor * zoom + 0.01).floor() / zoom;
        Some(sprite.at(corner + size / 2.0).scale(scale).flip_x(self.flipped).turn(self.radians))
    }

    /// Clears the backdrop around the sprite, and draws it.
    pub fn draw(self, canvas: &mut Canvas, ink: Ink) {
        self.draw_in(canvas, self.ink(ink));
    }

    /// The same in exactly this ink, whatever colour the theme gives the sprite.
    pub fn draw_in(self, canvas: &mut Canvas, ink: Ink) {
        let Some(placed) = self.placed(canvas) else { return };
        if let Some(bounds) = placed.opaque_bounds() {
            canvas.clear_around(bounds, MARGIN, BACKDROP);
            canvas.clear_around(bounds, MARGIN / 2.0, SCENERY);
            canvas.anchored(bounds.min, |canvas| canvas.draw(placed, Some(ink)));
        }
    }

    /// Like `draw_in`, but the cleared margin follows the sprite's outline: a box would show around a tree.
    pub fn draw_snug(self, canvas: &mut Canvas, ink: Ink) {
        let (Some(placed), Some(art)) = (self.placed(canvas), self.art) else { return };
        let (bounds, sprite) = (placed.bounds(), art.animation.frame(self.tick));
        let [width, height] = sprite.size().to_array().map(|dots| dots as usize);
        for y in 0..height {
            let is_lit = |&x: &usize| {
                let x = if self.flipped { width - 1 - x } else { x };
                sprite.pixel(x, y).is_some_and(|[.., alpha]| alpha > 0)
            };
            let Some((left, right)) = (0..width).find(is_lit).zip((0..width).rfind(is_lit)) else {
                continue;
            };
            let [min, max] = [(left, y), (right + 1, y + 1)]
                .map(|(x, y)| bounds.min + Vec2::new(x as f32, y as f32) * self.scale);
            canvas.fill(Rect { min, max }.grow(1.0), CUT_OUT);
        }
        canvas.anchored(bounds.min, |canvas| canvas.draw(placed, Some(ink)));
    }

    /// Repeats the sprite over the visible part of `rect`, from the top left corner.
    pub fn tile(self, canvas: &mut Canvas, rect: Rect, ink: Ink) {
        let (Some(art), Some(visible)) = (self.art, rect.overlap(canvas.view())) else { return };
        let (sprite, ink) = (art.animation.frame(self.tick), self.ink(ink));
        let corner = snap(rect.min, canvas.zoom());
        let visible = visible.offset(corner - rect.min);
        clear_around_solid(canvas, visible);
        canvas.fill_with(visible, |point| {
            let within = (point - corner).rem_euclid(sprite.size());
            let pixel = sprite.pixel(within.x as usize, within.y as usize);
            if pixel.is_some_and(|[.., alpha]| alpha > 0) { ink } else { ink.halftone(0.0) }
        });
    }
}

/// Clears the backdrop around a solid, and the edge of any wall beside it, which would otherwise
/// share its cells in every other frame.
pub fn clear_around_solid(canvas: &mut Canvas, solid: Rect) {
    let dot = Vec2::X / canvas.zoom();
    canvas.clear_around(solid, MARGIN - 1.0, SCENERY);
    canvas.fill(Rect { min: solid.min - dot, max: solid.max + dot }, Ink::ERASER.priority(WALL));
}

pub fn dotted_rect(canvas: &mut Canvas, rect: Rect, ink: Ink) {
    let corners = rect.corners();
    (0..4).for_each(|side| canvas.dotted_line(corners[side], corners[(side + 1) % 4], 2.0, ink));
}

/// Rounds a point to the canvas's grid of dots.
pub fn snap(point: Vec2, zoom: f32) -> Vec2 {
    (point * zoom + 0.5).floor() / zoom
}

/// Draws one of the screens' own small pictures, which no theme replaces, around `center`.
pub(crate) fn draw_art(canvas: &mut Canvas, rows: &[&str], center: Vec2, scale: Vec2, ink: Ink) {
    let sprite = Sprite::from_art(rows);
    let corner = snap(center - sprite.size() * scale / 2.0, canvas.zoom());
    canvas.clear_around(sprite.bounds(corner, scale), MARGIN - 1.0, SCENERY);
    canvas.stamp(&sprite, corner, scale, ink);
}

//! Placing, drawing and pixel-perfect collision of sprites.

use super::raster::dot_range;
use super::{Canvas, Color, Ink, Sprite};
use crate::geom::{Rect, Transform, Vec2, vec2};

/// A sprite with a position, and a rotation and a scale about its middle. See [`Sprite::at`].
///
/// ```
/// # use dotdash::prelude::*;
/// let ring = Sprite::from_art(&["###", "#.#", "###"]);
/// let ring = ring.at(vec2(6.0, 6.0)).scale(4.0);
/// assert_eq!(ring.bounds(), Rect::new(0.0, 0.0, 12.0, 12.0));
///
/// let speck = Sprite::from_art(&["##", "##"]);
/// let inside = speck.at(vec2(6.0, 6.0));
/// assert!(ring.bounds().intersects(inside.bounds()) && !ring.overlaps(inside));
/// assert!(ring.overlaps(speck.at(vec2(8.0, 6.0))));
///
/// let corner = Sprite::from_art(&["#.", ".."]);
/// let flipped = corner.at(Vec2::ZERO).flip_x(true).flip_y(true);
/// assert_eq!(flipped.opaque_bounds(), Some(Rect::new(0.0, 0.0, 1.0, 1.0)));
/// assert!(flipped.contains(vec2(0.5, 0.5)) && !flipped.contains(vec2(-0.5, -0.5)));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// The picture.
    pub sprite: &'a Sprite,
    /// Where its middle is.
    pub position: Vec2,
    /// Clockwise on the screen.
    pub radians: f32,
    /// Dots to a pixel, for each axis. A negative one mirrors.
    pub scale: Vec2,
}

impl Sprite {
    /// This sprite with its middle at `position`, to be drawn or tested against another.
    pub fn at(&self, position: Vec2) -> Placed<'_> {
        Placed { sprite: self, position, radians: 0.0, scale: Vec2::ONE }
    }
}

impl Placed<'_> {
    /// Turned further.
    #[must_use]
    pub fn turn(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// Larger by a factor.
    #[must_use]
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// With left and right swapped, if `flipped`.
    #[must_use]
    pub fn flip_x(self, flipped: bool) -> Self {
        Self { scale: self.scale * vec2(if flipped { -1.0 } else { 1.0 }, 1.0), ..self }
    }

    /// Upside down, if `flipped`.
    #[must_use]
    pub fn flip_y(self, flipped: bool) -> Self {
        Self { scale: self.scale * vec2(1.0, if flipped { -1.0 } else { 1.0 }), ..self }
    }

    /// The upright box around the whole picture.
    pub fn bounds(self) -> Rect {
        self.transform().bounds_of(self.sprite.bounds(Vec2::ZERO, Vec2::ONE))
    }

    /// The upright box around the opaque pixels, if there are any.
    pub fn opaque_bounds(self) -> Option<Rect> {
        Some(self.transform().bounds_of(self.sprite.opaque_bounds(Vec2::ZERO, Vec2::ONE)?))
    }

    /// Whether an opaque pixel covers `point`.
    pub fn contains(self, point: Vec2) -> bool {
        self.sprite.opaque_at(self.transform().inverse().apply(point)).is_some()
    }

    /// Whether drawing both would light a dot twice. It looks at each dot that their boxes share.
    pub fn overlaps(self, other: Placed) -> bool {
        let shared =
            self.opaque_bounds().zip(other.opaque_bounds()).and_then(|(a, b)| a.overlap(b));
        let samplers = [self, other].map(|placed| (placed.sprite, placed.transform().inverse()));
        shared.into_iter().flat_map(dots).any(|(_, middle)| {
            samplers.iter().all(|(sprite, back)| sprite.opaque_at(back.apply(middle)).is_some())
        })
    }

    fn transform(self) -> Transform {
        let centred = Transform::IDENTITY.offset(-self.sprite.size() / 2.0);
        centred.stretch(self.scale).turn(self.radians).offset(self.position)
    }
}

/// The dots that filling `rect` would light, each with its middle.
fn dots(rect: Rect) -> impl Iterator<Item = ((i32, i32), Vec2)> {
    let Rect { min, max } = if rect.size().is_finite() { rect } else { Rect::default() };
    dot_range(min.y, max.y).flat_map(move |y| {
        dot_range(min.x, max.x).map(move |x| ((x, y), vec2(x as f32, y as f32) + 0.5))
    })
}

impl Canvas {
    /// Draws a sprite's opaque pixels in their own colours, from its top left corner.
    pub fn sprite(&mut self, sprite: &Sprite, at: Vec2, scale: Vec2, priority: u8) {
        self.draw_unrotated(sprite, at, scale, |pixel| pixel_ink(pixel).priority(priority));
    }

    /// The same in one ink.
    pub fn stamp(&mut self, sprite: &Sprite, at: Vec2, scale: Vec2, ink: impl Into<Ink>) {
        let ink = ink.into();
        self.draw_unrotated(sprite, at, scale, |_| ink);
    }

    /// Draws a placed sprite in its own colours, or else in `ink`.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let (mut canvas, bar) = (Canvas::new(2, 1), Sprite::from_art(&["###"]));
    /// canvas.draw(bar.at(vec2(1.5, 1.5)).turn(std::f32::consts::FRAC_PI_2), None);
    /// assert!((0..3).all(|y| canvas.get(1, y).is_some()) && canvas.get(0, 1).is_none());
    /// ```
    pub fn draw(&mut self, placed: Placed, ink: Option<Ink>) {
        self.sample(placed.sprite, placed.transform(), |pixel| ink.unwrap_or(pixel_ink(pixel)));
    }

    /// Visits dots, not pixels, so that a huge sprite costs only what shows.
    fn sample(&mut self, sprite: &Sprite, place: Transform, ink: impl Fn([u8; 4]) -> Ink) {
        let place = place.then(self.transform.unwrap_or_default());
        let opaque = sprite.opaque_bounds(Vec2::ZERO, Vec2::ONE);
        let shown = opaque.and_then(|rect| place.bounds_of(rect).overlap(self.bounds()));
        let back = place.inverse();
        let Some(Rect { min, max }) = shown else { return };
        for y in dot_range(min.y, max.y) {
            for x in dot_range(min.x, max.x) {
                if let Some(pixel) = sprite.opaque_at(back.apply(vec2(x as f32, y as f32) + 0.5)) {
                    self.set(x, y, ink(pixel));
                }
            }
        }
    }

    /// Divides by the scale, which is exact on pixel borders where multiplying by an inverse is
    /// not.
    fn draw_unrotated(
        &mut self,
        sprite: &Sprite,
        at: Vec2,
        scale: Vec2,
        ink: impl Fn([u8; 4]) -> Ink,
    ) {
        if self.transform.is_some() {
            return self.sample(sprite, Transform::IDENTITY.stretch(scale).offset(at), ink);
        }
        let shown = sprite.opaque_bounds(at, scale).and_then(|rect| rect.overlap(self.bounds()));
        for ((x, y), middle) in shown.into_iter().flat_map(dots) {
            let within = ((middle - at) / scale).max(Vec2::ZERO).min(sprite.size() - 1.0);
            if let Some(pixel) = sprite.opaque_at(within) {
                self.set(x, y, ink(pixel));
            }
        }
    }
}

fn pixel_ink([red, green, blue, _]: [u8; 4]) -> Ink {
    Ink::new(Color::Rgb(red, green, blue))
}

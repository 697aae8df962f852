use std::io::Cursor;

use super::raster::covered;
use super::{Canvas, Color, Ink};
use crate::geom::{Rect, Vec2, vec2};

/// A small picture with transparency.
///
/// A sprite is placed by its top left corner and a scale. A negative scale mirrors it about that
/// corner.
///
/// ```
/// use dotdash::canvas::Sprite;
/// use dotdash::geom::{Rect, vec2};
///
/// let sprite = Sprite::from_art(&["....", ".##.", "...."]);
/// let (at, scale) = (vec2(10.0, 20.0), vec2(2.0, 2.0));
/// assert_eq!(sprite.bounds(at, scale), Rect::new(10.0, 20.0, 8.0, 6.0));
/// assert_eq!(sprite.opaque_bounds(at, scale), Some(Rect::new(12.0, 22.0, 4.0, 2.0)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    width: usize,
    height: usize,
    /// Red, green, blue and alpha, row by row.
    pixels: Vec<[u8; 4]>,
    threshold: u8,
    /// The first and last column and row with an opaque pixel.
    opaque: Option<[usize; 4]>,
}

/// Why a PNG could not be made a sprite.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpriteError {
    /// The bytes are not a whole PNG.
    #[error("not a readable PNG: {0}")]
    Broken(String),
    /// The picture has more than 4,096 x 4,096 pixels.
    #[error("the picture is {0} x {1} pixels, and a sprite may have at most 4096 x 4096 in all")]
    TooLarge(u32, u32),
}

const MAX_PIXELS: u64 = 4096 * 4096;
const DEFAULT_THRESHOLD: u8 = 128;

impl Sprite {
    fn new(width: usize, height: usize, pixels: Vec<[u8; 4]>) -> Self {
        Self { width, height, pixels, threshold: 0, opaque: None }.with_threshold(DEFAULT_THRESHOLD)
    }

    /// A white sprite from rows of text, in which spaces and full stops are transparent.
    pub fn from_art(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let marks =
            rows.iter().flat_map(|row| row.chars().chain(std::iter::repeat(' ')).take(width));
        let pixels = marks.map(|mark| if matches!(mark, ' ' | '.') { [0; 4] } else { [255; 4] });
        Self::new(width, rows.len(), pixels.collect())
    }

    /// Decodes a PNG of any colour type and depth. One without alpha is opaque all over.
    pub fn from_png(bytes: &[u8]) -> Result<Self, SpriteError> {
        let broken = |error: png::DecodingError| SpriteError::Broken(error.to_string());
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(SpriteError::TooLarge(width, height));
        }
        let mut reader = decoder.read_info().map_err(broken)?;
        let size = reader.output_buffer_size().ok_or(SpriteError::TooLarge(width, height))?;
        let mut samples = vec![0; size];
        let frame = reader.next_frame(&mut samples).map_err(broken)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = pixels.map(|pixel| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        });
        Ok(Self::new(frame.width as usize, frame.height as usize, pixels.collect()))
    }

    /// This sprite with another least alpha at which a pixel is opaque. It starts at 128.
    #[must_use]
    pub fn with_threshold(self, threshold: u8) -> Self {
        let opaque = self.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] >= threshold);
        let opaque = opaque
            .map(|(index, _)| (index % self.width, index / self.width))
            .map(|(x, y)| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        Self { threshold, opaque, ..self }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// The box around the whole picture, transparent margins included.
    pub fn bounds(&self, at: Vec2, scale: Vec2) -> Rect {
        Rect::from_corners(at, at + self.size() * scale)
    }

    /// The box around the opaque pixels, if there are any.
    pub fn opaque_bounds(&self, at: Vec2, scale: Vec2) -> Option<Rect> {
        let [left, top, right, bottom] = self.opaque?.map(|pixel| pixel as f32);
        let (min, max) = (vec2(left, top), vec2(right, bottom) + 1.0);
        Some(Rect::from_corners(at + min * scale, at + max * scale))
    }
}

impl Canvas {
    /// Draws a sprite's opaque pixels in their own colours.
    pub fn sprite(&mut self, sprite: &Sprite, at: Vec2, scale: Vec2, priority: u8) {
        self.sample(sprite, at, scale, |[red, green, blue, _]| {
            Ink::new(Color::Rgb(red, green, blue)).priority(priority)
        });
    }

    /// Draws a sprite's opaque pixels in one ink.
    pub fn stamp(&mut self, sprite: &Sprite, at: Vec2, scale: Vec2, ink: impl Into<Ink>) {
        let ink = ink.into();
        self.sample(sprite, at, scale, |_| ink);
    }

    /// Visits dots, not pixels, so that a huge sprite costs only what shows.
    fn sample(&mut self, sprite: &Sprite, at: Vec2, scale: Vec2, ink: impl Fn([u8; 4]) -> Ink) {
        let shown = sprite.opaque_bounds(at, scale).and_then(|rect| rect.overlap(self.bounds()));
        let Some(Rect { min, max }) = shown.filter(|rect| rect.size().is_finite()) else { return };
        for y in covered(min.y, max.y) {
            let row = (((y as f32 + 0.5 - at.y) / scale.y) as usize).min(sprite.height - 1);
            for x in covered(min.x, max.x) {
                let column = (((x as f32 + 0.5 - at.x) / scale.x) as usize).min(sprite.width - 1);
                let pixel = sprite.pixels[row * sprite.width + column];
                if pixel[3] >= sprite.threshold {
                    self.set(x, y, ink(pixel));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    fn encode(color: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 9, 9, 9]);
            encoder.set_trns(vec![0, 255]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        bytes
    }

    #[test]
    fn every_colour_type_loads_with_its_alpha() {
        let (right, both) = (Rect::new(1.0, 0.0, 1.0, 1.0), Rect::new(0.0, 0.0, 2.0, 1.0));
        let cases: [(_, _, &[u8], _); 5] = [
            (ColorType::Indexed, BitDepth::One, &[0b0100_0000], right),
            (ColorType::Grayscale, BitDepth::Four, &[0x0f], both),
            (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[0, 0, 0, 0, 0, 0, 255, 255], right),
            (ColorType::Rgb, BitDepth::Eight, &[0; 6], both),
            (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 127, 0, 0, 0, 128], right),
        ];
        for (color, depth, row, opaque) in cases {
            let sprite = Sprite::from_png(&encode(color, depth, row)).unwrap();
            assert_eq!(sprite.opaque_bounds(Vec2::ZERO, Vec2::ONE), Some(opaque), "{color:?}");
        }
    }

    #[test]
    fn broken_and_huge_pictures_are_refused() {
        let whole = encode(ColorType::Rgb, BitDepth::Eight, &[0; 6]);
        assert!(matches!(Sprite::from_png(&whole[..40]), Err(SpriteError::Broken(_))));
        let mut huge = Vec::new();
        drop(png::Encoder::new(&mut huge, 50_000, 50_000).write_header().unwrap());
        assert!(matches!(Sprite::from_png(&huge), Err(SpriteError::TooLarge(50_000, 50_000))));
    }

    #[test]
    fn a_negative_scale_mirrors() {
        let mut canvas = Canvas::new(2, 1);
        canvas.stamp(&Sprite::from_art(&["#.."]), vec2(3.0, 0.0), vec2(-1.0, 1.0), Color::Red);
        assert_eq!([0, 1, 2].map(|x| canvas.get(x, 0).is_some()), [false, false, true]);
    }
}

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};

use crate::geom::{Rect, Vec2, vec2};

/// A small picture with transparency.
///
/// A sprite is placed by its top left corner and a scale. A negative scale mirrors it about that
/// corner. [`at`](Self::at) places it by its middle instead, and lets it turn.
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
    /// The file could not be opened.
    #[error("cannot read {0:?}: {1}")]
    Unreadable(PathBuf, io::ErrorKind),
}

const MAX_PIXELS: u64 = 4096 * 4096;
const DEFAULT_THRESHOLD: u8 = 128;

impl Sprite {
    fn new(width: usize, height: usize, pixels: Vec<[u8; 4]>) -> Self {
        Self { width, height, pixels, threshold: 0, opaque: None }.with_threshold(DEFAULT_THRESHOLD)
    }

    /// A transparent sprite, to be painted.
    ///
    /// ```
    /// use dotdash::canvas::Sprite;
    ///
    /// let mut sprite = Sprite::blank(4, 4);
    /// sprite.set_pixel(1, 2, [255, 0, 0, 255]);
    /// assert_eq!((sprite.pixel(1, 2), sprite.pixel(4, 0)), (Some([255, 0, 0, 255]), None));
    /// ```
    pub fn blank(width: u16, height: u16) -> Self {
        let (width, height) = (width.into(), height.into());
        Self::new(width, height, vec![[0; 4]; width * height])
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
        Self::decode(Cursor::new(bytes))
    }

    /// The same from a file.
    ///
    /// ```
    /// let error = dotdash::canvas::Sprite::open("no/such.png").unwrap_err();
    /// assert!(error.to_string().contains("no/such.png"));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SpriteError> {
        let unreadable =
            |error: io::Error| SpriteError::Unreadable(path.as_ref().into(), error.kind());
        Self::decode(BufReader::new(File::open(&path).map_err(unreadable)?))
    }

    fn decode(source: impl BufRead + Seek) -> Result<Self, SpriteError> {
        let broken = |error: png::DecodingError| SpriteError::Broken(error.to_string());
        let mut decoder = png::Decoder::new(source);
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

    /// This sprite with another alpha threshold, from which a pixel is opaque. It starts at 128.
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

    /// A pixel's red, green, blue and alpha, unless it is outside.
    pub fn pixel(&self, x: usize, y: usize) -> Option<[u8; 4]> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Paints a pixel, unless it is outside.
    pub fn set_pixel(&mut self, x: usize, y: usize, pixel: [u8; 4]) {
        let Some(old) = self.pixel(x, y) else { return };
        self.pixels[y * self.width + x] = pixel;
        let [left, top, right, bottom] = self.opaque.unwrap_or([x, y, x, y]);
        let is_on_edge = [left, right].contains(&x) || [top, bottom].contains(&y);
        if pixel[3] >= self.threshold {
            self.opaque = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
        } else if old[3] >= self.threshold && is_on_edge {
            *self = std::mem::replace(self, Self::blank(0, 0)).with_threshold(self.threshold);
        }
    }

    /// The pixel that covers a point of the picture, if it is opaque.
    #[inline]
    pub(super) fn opaque_at(&self, point: Vec2) -> Option<[u8; 4]> {
        let pixel = self.pixel(point.x as usize, point.y as usize)?;
        (point.cmpge(Vec2::ZERO).all() && pixel[3] >= self.threshold).then_some(pixel)
    }

    /// Cuts a sheet into frames of one size, in reading order. What is left over is dropped.
    ///
    /// ```
    /// use dotdash::canvas::Sprite;
    ///
    /// let frames = Sprite::from_art(&["#..#", ".##."]).frames(2, 2);
    /// assert_eq!(frames, [Sprite::from_art(&["#.", ".#"]), Sprite::from_art(&[".#", "#."])]);
    /// ```
    pub fn frames(&self, width: usize, height: usize) -> Vec<Self> {
        let across = self.width.checked_div(width).unwrap_or(0);
        let frame = |index: usize| {
            let rows = self.pixels.chunks(self.width).skip(index / across * height).take(height);
            let pixels = rows.flat_map(|row| &row[index % across * width..][..width]);
            Self::new(width, height, pixels.copied().collect()).with_threshold(self.threshold)
        };
        (0..across * self.height.checked_div(height).unwrap_or(0)).map(frame).collect()
    }

    /// This sprite at twice the size, with its diagonals smoothed by the Scale2x rule.
    ///
    /// ```
    /// use dotdash::canvas::Sprite;
    ///
    /// let slope = Sprite::from_art(&["#.", "##"]).doubled();
    /// assert_eq!(slope, Sprite::from_art(&["##..", "###.", "####", "####"]));
    /// ```
    #[must_use]
    pub fn doubled(&self) -> Self {
        let pixel = |index: usize| {
            let (x, y) = (index % (2 * self.width), index / (2 * self.width));
            let own = self.pixels[y / 2 * self.width + x / 2];
            // The neighbours on this quarter's sides, and those opposite.
            let (across, down) = ((x % 2 * 2) as isize - 1, (y % 2 * 2) as isize - 1);
            let [beside, over, across, under] = [(across, 0), (0, down), (-across, 0), (0, -down)]
                .map(|(dx, dy)| ((x / 2).wrapping_add_signed(dx), (y / 2).wrapping_add_signed(dy)))
                .map(|(x, y)| self.pixel(x, y).unwrap_or(own));
            if beside == over && beside != under && over != across { beside } else { own }
        };
        let pixels = (0..4 * self.pixels.len()).map(pixel).collect();
        Self::new(2 * self.width, 2 * self.height, pixels).with_threshold(self.threshold)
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

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;
    use crate::canvas::{Canvas, Color};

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
    fn painting_keeps_the_opaque_bounds_right() {
        let mut sprite = Sprite::from_art(&["#..", "..."]);
        sprite.set_pixel(2, 1, [255; 4]);
        sprite.set_pixel(0, 0, [0; 4]);
        assert_eq!(sprite, Sprite::from_art(&["...", "..#"]));
    }

    #[test]
    fn a_file_opens_as_its_bytes_do() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, encode(ColorType::Rgb, BitDepth::Eight, &[7; 6])).unwrap();
        assert_eq!(Sprite::open(&file).unwrap().pixel(1, 0), Some([7, 7, 7, 255]));
    }

    #[test]
    fn a_negative_scale_mirrors() {
        let mut canvas = Canvas::new(2, 1);
        canvas.stamp(&Sprite::from_art(&["#.."]), vec2(3.0, 0.0), vec2(-1.0, 1.0), Color::Red);
        assert_eq!([0, 1, 2].map(|x| canvas.get(x, 0).is_some()), [false, false, true]);
    }
}

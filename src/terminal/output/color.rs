//! Colour depths, and the nearest colour in each.

use ratatui::style::Color::{self, *};

use crate::canvas::PackedColor;
use crate::util::ansi::{CUBE, palette_color};

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorDepth {
    /// Only its own foreground and background.
    None,
    /// The sixteen named colours.
    Ansi16,
    /// The 256-colour palette.
    Ansi256,
    /// Any red, green and blue.
    TrueColor,
}

/// A colour as it is sent: a tag in the top byte, and a palette index or 24 bits below it.
pub(super) type ColorCode = u32;
pub(super) const DEFAULT: ColorCode = 0;
pub(super) const INDEXED: ColorCode = 1 << 24;
pub(super) const RGB: ColorCode = 2 << 24;

/// Converts colours, and remembers the latest few: a frame has many cells and few colours.
#[derive(Debug)]
pub(super) struct ColorCache {
    pub depth: ColorDepth,
    /// For foregrounds and backgrounds, by a hash of the colour.
    entries: [[(PackedColor, ColorCode); 256]; 2],
}

impl ColorCache {
    pub fn new(depth: ColorDepth) -> Self {
        Self { depth, entries: [[(PackedColor::new(Reset), DEFAULT); 256]; 2] }
    }

    #[inline]
    pub fn code(&mut self, color: PackedColor, background: bool) -> ColorCode {
        let hash = color.0.wrapping_mul(0x9e37_79b1) >> 24;
        let entries = &mut self.entries[usize::from(background)][hash as usize];
        if entries.0 != color {
            *entries = (color, self.depth.code(color.unpack(), background));
        }
        entries.1
    }
}

impl ColorDepth {
    /// The nearest colour that the terminal has.
    fn code(self, color: Color, background: bool) -> ColorCode {
        let rgb = match color {
            _ if self == Self::None || color == Reset => return DEFAULT,
            Rgb(red, green, blue) if self == Self::TrueColor => {
                return RGB | ColorCode::from_be_bytes([0, red, green, blue]);
            }
            Rgb(red, green, blue) => [red, green, blue],
            Indexed(index) if index < 16 || self >= Self::Ansi256 => {
                return INDEXED | ColorCode::from(index);
            }
            Indexed(index) => palette_color(index),
            named => {
                let index = NORMAL.iter().chain(&BRIGHT).position(|&color| color == named);
                return INDEXED | index.unwrap_or(7) as ColorCode;
            }
        };
        match self {
            Self::Ansi256 => {
                INDEXED
                    | ColorCode::from(nearest_of_256(if background { rgb } else { keep_hue(rgb) }))
            }
            _ => INDEXED | ColorCode::from(nearest_of_16(rgb, background)),
        }
    }

    /// The palette entry that a light-on-dark terminal of this depth shows for a colour.
    #[cfg(feature = "app")]
    pub(crate) fn palette_index(self, color: Color, background: bool) -> u8 {
        match self.min(Self::Ansi256).code(color, background) {
            DEFAULT if background => 0,
            DEFAULT => 7,
            code => code as u8,
        }
    }

    /// The red, green and blue that such a terminal shows.
    #[cfg(feature = "app")]
    pub(crate) fn to_rgb(self, color: Color, background: bool) -> [u8; 3] {
        match color {
            Rgb(red, green, blue) if self == Self::TrueColor => [red, green, blue],
            _ => palette_color(self.palette_index(color, background)),
        }
    }
}

/// The named colours, in the order of the palette.
const NORMAL: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
const BRIGHT: [Color; 8] =
    [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];

/// Brightens a dark tint to one that the palette has, since its nearest colour would be grey.
fn keep_hue(rgb: [u8; 3]) -> [u8; 3] {
    let (max, min) = (rgb[0].max(rgb[1]).max(rgb[2]), rgb[0].min(rgb[1]).min(rgb[2]));
    if !(64..135).contains(&max) || max - min < max / 3 {
        return rgb;
    }
    let (low, high) = if min < 48 { (CUBE[0], CUBE[1]) } else { (CUBE[1], CUBE[2]) };
    rgb.map(|value| if value - min > (max - min) / 2 { high } else { low })
}

fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let [red, green, blue] = rgb.map(|value| match value {
        ..48 => 0,
        48..115 => 1,
        _ => (value - 35) / 40,
    });
    let mean = (rgb.iter().map(|&value| u32::from(value)).sum::<u32>() / 3) as u8;
    let (cube, grey) =
        (16 + 36 * red + 6 * green + blue, 232 + (mean.saturating_sub(3) / 10).min(23));
    let error = |index| {
        let channels = palette_color(index).into_iter().zip(rgb);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    if error(cube) <= error(grey) { cube } else { grey }
}

/// Goes by hue, because themes differ too much for distances to mean anything. Dark backgrounds
/// turn black, and dark dots never do.
fn nearest_of_16(rgb: [u8; 3], background: bool) -> u8 {
    let (max, min) = (rgb[0].max(rgb[1]).max(rgb[2]), rgb[0].min(rgb[1]).min(rgb[2]));
    if max < 24 || (background && max < 128) {
        0
    } else if max - min <= max / 4 || max < 112 {
        match max {
            ..150 => 8,
            150..225 => 7,
            _ => 15,
        }
    } else {
        let [red, green, blue] = rgb.map(|value| u8::from(value - min > (max - min) / 2));
        red + 2 * green + 4 * blue + if max >= 215 { 8 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_palette_colour_maps_to_itself() {
        for index in 16..=255 {
            assert_eq!(nearest_of_256(palette_color(index)), index);
        }
    }

    #[test]
    fn sixteen_colours_keep_the_hue() {
        assert_eq!(nearest_of_16([255, 90, 90], false), 9);
        assert_eq!(nearest_of_16([90, 180, 80], false), 2);
        assert_eq!([true, false].map(|back| nearest_of_16([30, 50, 70], back)), [0, 8]);
    }
}

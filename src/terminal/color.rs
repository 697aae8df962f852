use ratatui::style::Color;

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

/// A colour as it is sent: the terminal's own, a palette entry, or 24 bits.
pub(super) type Code = u32;
pub(super) const DEFAULT: Code = 0;
pub(super) const INDEXED: Code = 1 << 24;
pub(super) const RGB: Code = 2 << 24;

/// Converts colours, and remembers the latest few: a frame has many cells and few colours.
#[derive(Debug)]
pub(super) struct Converter {
    depth: ColorDepth,
    /// For foregrounds and backgrounds, by a hash of the colour.
    known: [[(Color, Code); 61]; 2],
}

impl Converter {
    pub fn new(depth: ColorDepth) -> Self {
        Self { depth, known: [[(Color::Reset, DEFAULT); 61]; 2] }
    }

    #[inline]
    pub fn code(&mut self, color: Color, background: bool) -> Code {
        let hash = match color {
            Color::Rgb(red, green, blue) => red.wrapping_mul(7) ^ green.wrapping_mul(13) ^ blue,
            Color::Indexed(index) => index,
            _ => 0,
        };
        let known = &mut self.known[usize::from(background)][usize::from(hash) % 61];
        if known.0 != color {
            *known = (color, self.depth.code(color, background));
        }
        known.1
    }
}

impl ColorDepth {
    /// The nearest colour that the terminal has.
    fn code(self, color: Color, background: bool) -> Code {
        let rgb = match color {
            _ if self == Self::None || color == Color::Reset => return DEFAULT,
            Color::Rgb(red, green, blue) if self == Self::TrueColor => {
                return RGB | Code::from_be_bytes([0, red, green, blue]);
            }
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Indexed(index) if index < 16 || self >= Self::Ansi256 => {
                return INDEXED | Code::from(index);
            }
            Color::Indexed(index) => palette_color(index),
            named => return INDEXED | NAMED.iter().position(|&c| c == named).unwrap_or(7) as Code,
        };
        match self {
            Self::Ansi256 => {
                INDEXED | Code::from(nearest_of_256(if background { rgb } else { vivid(rgb) }))
            }
            _ => INDEXED | Code::from(nearest_of_16(rgb, background)),
        }
    }

    /// The palette entry that shows a colour, in a terminal that is light on dark.
    pub(crate) fn entry(self, color: Color, background: bool) -> u8 {
        match self.min(Self::Ansi256).code(color, background) {
            DEFAULT => {
                if background {
                    0
                } else {
                    7
                }
            }
            code => code as u8,
        }
    }

    /// The red, green and blue that such a terminal shows.
    pub(crate) fn shown(self, color: Color, background: bool) -> [u8; 3] {
        match color {
            Color::Rgb(red, green, blue) if self == Self::TrueColor => [red, green, blue],
            _ => palette_color(self.entry(color, background)),
        }
    }
}

const NAMED: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

/// The palette has no dark tints. A dot keeps its hue and gets brighter, or it would turn grey.
fn vivid(rgb: [u8; 3]) -> [u8; 3] {
    let (most, least) = (rgb[0].max(rgb[1]).max(rgb[2]), rgb[0].min(rgb[1]).min(rgb[2]));
    if !(64..135).contains(&most) || most - least < most / 3 {
        return rgb;
    }
    let (low, high) = if least < 48 { (CUBE[0], CUBE[1]) } else { (CUBE[1], CUBE[2]) };
    rgb.map(|value| if value - least > (most - least) / 2 { high } else { low })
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
    let (most, least) = (rgb[0].max(rgb[1]).max(rgb[2]), rgb[0].min(rgb[1]).min(rgb[2]));
    if most < 24 || (background && most < 128) {
        0
    } else if most - least <= most / 4 || most < 112 {
        match most {
            ..150 => 8,
            150..225 => 7,
            _ => 15,
        }
    } else {
        let [red, green, blue] = rgb.map(|value| u8::from(value - least > (most - least) / 2));
        red + 2 * green + 4 * blue + if most >= 215 { 8 } else { 0 }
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

//! Every colour, and which of them wins a cell.

use crate::canvas::{Canvas, Color, Ink};
use crate::level::theme::ThemeColor;
use crate::util::ansi::palette_color;

pub const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

// From the least important thing in a cell to the most.
pub const BACKDROP: u8 = 0;
pub const SCENERY: u8 = 1;
pub const TEXTURE: u8 = 2;
pub const FAINT: u8 = 3;
/// Props behind the player. In a cell shared with the ground, they take the ground's colour.
pub const PROP: u8 = 4;
pub const FEET: u8 = 5;
pub const WALL: u8 = 6;
pub const FLOOR: u8 = 7;
pub const OBJECT: u8 = 8;
pub const HAZARD: u8 = 9;
pub const SCARF: u8 = 10;
pub const PICKUP: u8 = 11;
pub const PLAYER: u8 = 12;
pub const OVERLAY: u8 = 13;

/// An ink that keeps the lower-priority dots in its cells, so that lines can cross.
pub const fn ink(color: Color, priority: u8) -> Ink {
    Ink::new(color).priority(priority)
}

/// An ink for a figure: bold, and with its cells to itself.
pub const fn strong(color: Color, priority: u8) -> Ink {
    ink(color, priority).exclusive().bold()
}

/// Erases the backdrop and the scenery.
pub const CUT_OUT: Ink = Ink::ERASER.priority(SCENERY);

pub const BLACK: Color = rgb(0x000000);
pub const PANEL: Color = rgb(0x121212);
pub const WHITE: Color = rgb(0xffffff);
#[cfg(feature = "app")]
pub const TEXT: Color = rgb(0xd8dce6);
pub const GREY: Color = rgb(0x969cac);
pub const STONE: Color = rgb(0x878787);
pub const DIM: Color = rgb(0x565c6e);
pub const RED: Color = rgb(0xff5f5f);
pub const ORANGE: Color = rgb(0xff8700);
pub const GOLD: Color = rgb(0xffd75f);
pub const GREEN: Color = rgb(0x7fe678);
pub const CYAN: Color = rgb(0x5fdcff);
pub const BLUE: Color = rgb(0x87a5ff);
pub const PINK: Color = rgb(0xff87d7);
pub const VIOLET: Color = rgb(0xc58cff);
#[cfg(feature = "app")]
pub const SALMON: Color = rgb(0xffafaf);
pub const FLAME: Color = rgb(0xffff87);
pub const WOOD: Color = rgb(0xd7af5f);

/// Whatever hurts, in every world.
pub const DANGER: Ink = strong(RED, HAZARD);

/// The brightness of the dimmest dot that shows on black, which is also the least that has a hue
/// among 256 colours.
const DIMMEST: u8 = 95;

/// A theme's colour as a dot. One too dark to show is brightened; black stays black.
pub fn theme_color(color: ThemeColor) -> Color {
    let color = match color {
        ThemeColor::Rgb([red, green, blue]) => Color::Rgb(red, green, blue),
        ThemeColor::Indexed(index) => Color::Indexed(index),
    };
    if (1..DIMMEST).contains(&brightness(color)) { with_brightness(color, DIMMEST) } else { color }
}

/// The same hue, at brightness 127 of 255.
pub fn dimmed(color: Color) -> Color {
    with_brightness(color, DIMMEST + 32)
}

/// The same hue, at brightness 145: a step brighter than [`dimmed`].
pub fn muted(color: Color) -> Color {
    with_brightness(color, 145)
}

/// Halfway to white.
#[cfg(feature = "app")]
pub fn paled(color: Color) -> Color {
    let [red, green, blue] = channels(color).map(|channel| channel.midpoint(255));
    Color::Rgb(red, green, blue)
}

fn channels(color: Color) -> [u8; 3] {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index) => palette_color(index),
        _ => [255; 3],
    }
}

fn brightness(color: Color) -> u8 {
    channels(color).into_iter().max().unwrap_or(0)
}

fn with_brightness(color: Color, target: u8) -> Color {
    // Pale colours are saturated too, or they would turn grey among 256.
    let (max, min) = (brightness(color), channels(color).into_iter().min().unwrap_or(0));
    let white = if max - min > max / 5 { min / 2 } else { 0 };
    let scale = |it: u8| u16::from(it - white) * u16::from(target) / u16::from(max - white).max(1);
    let [red, green, blue] = channels(color).map(|it| scale(it) as u8);
    Color::Rgb(red, green, blue)
}

/// Dims everything drawn so far, so that an overlay stands out.
pub fn dim_all(canvas: &mut Canvas) {
    canvas.recolor(|color| {
        let target = if brightness(color) > 200 { DIMMEST + 32 } else { DIMMEST };
        ink(with_brightness(color, target), BACKDROP)
    });
}

//! Every colour, and which of them wins a cell.

use crate::canvas::{Color, Ink};
use crate::level::theme::Paint;

pub const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

// From the least important thing in a cell to the most.
pub const BACKDROP: u8 = 0;
pub const TEXTURE: u8 = 1;
pub const FAINT: u8 = 2;
pub const TERRAIN: u8 = 3;
pub const LIT_EDGE: u8 = 4;
pub const OBJECT: u8 = 5;
pub const PICKUP: u8 = 6;
pub const HAZARD: u8 = 7;
pub const SCARF: u8 = 8;
pub const PLAYER: u8 = 9;
pub const OVERLAY: u8 = 10;

pub const fn ink(color: Color, priority: u8) -> Ink {
    Ink::new(color).priority(priority)
}

pub const NIGHT: Color = rgb(0x0c0e16);
pub const PANEL: Color = rgb(0x191c28);
pub const WHITE: Color = rgb(0xffffff);
pub const TEXT: Color = rgb(0xd8dce6);
pub const GREY: Color = rgb(0x969cac);
pub const DIM: Color = rgb(0x565c6e);
pub const RED: Color = rgb(0xff5f5f);
pub const ORANGE: Color = rgb(0xffa040);
pub const GOLD: Color = rgb(0xffd75f);
pub const GREEN: Color = rgb(0x7fe678);
pub const CYAN: Color = rgb(0x5fdcff);
pub const BLUE: Color = rgb(0x87a5ff);
pub const PINK: Color = rgb(0xff87d7);
pub const VIOLET: Color = rgb(0xc58cff);
pub const SALMON: Color = rgb(0xffafaf);
pub const WOOD: Color = rgb(0xd7af5f);

/// Whatever hurts, in every world.
pub const DANGER: Ink = ink(RED, HAZARD).solid();

pub fn painted(paint: Paint) -> Color {
    match paint {
        Paint::Rgb([red, green, blue]) => Color::Rgb(red, green, blue),
        Paint::Entry(place) => Color::Indexed(place),
    }
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) = (from, to) else { return from };
    let channel = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    Color::Rgb(channel(r0, r1), channel(g0, g1), channel(b0, b1))
}

//! Every colour, and which of them wins a cell.

use crate::canvas::{Color, Ink};
use crate::level::Theme;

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
pub const WOOD: Color = rgb(0xd7af5f);

pub struct Palette {
    /// At the top of the screen, and at the bottom.
    pub sky: [Color; 2],
    pub far: Color,
    pub near: Color,
    pub ground: Color,
    pub texture: Color,
    pub side: Color,
    pub top: Color,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let [high, low, far, near, ground, texture, side, top] = match theme {
            Theme::Meadow => {
                [0x080b1c, 0x0a1624, 0x3a446a, 0x245a56, 0x38302a, 0x7a6a40, 0xa58a5a, 0x87e05f]
            }
            Theme::Cavern => {
                [0x0d0914, 0x140d22, 0x34303e, 0x443c56, 0x2b2a48, 0x55549a, 0x8580d7, 0x7fdcff]
            }
            Theme::Foundry => {
                [0x140b0b, 0x28100a, 0x302624, 0x3e3632, 0x34343a, 0x5e5e68, 0x9c9ca8, 0xffb050]
            }
        }
        .map(rgb);
        Self { sky: [high, low], far, near, ground, texture, side, top }
    }
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) = (from, to) else { return from };
    let channel = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    Color::Rgb(channel(r0, r1), channel(g0, g1), channel(b0, b1))
}

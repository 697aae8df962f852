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
pub const SALMON: Color = rgb(0xffafaf);
pub const WOOD: Color = rgb(0xd7af5f);

/// A world's colours. The palette of 256 has no dark tints, and rounding one gives grey, so every
/// background here is an entry of that palette.
pub struct Palette {
    /// Bands from the top of the screen down, each with the share of its height at which it ends.
    pub sky: [(Color, f32); 4],
    /// Stars, sparks and the moon.
    pub glint: Color,
    pub far: Color,
    pub near: Color,
    /// The top row of the ground, and the rest.
    pub crust: Color,
    pub ground: Color,
    pub texture: Color,
    pub side: Color,
    pub top: Color,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let (sky, [glint, far, near], [crust, ground, texture, side, top]) = match theme {
            Theme::Meadow => (
                [(0x00005f, 0.3), (0x000087, 0.44), (0x5f005f, 0.6), (0x87005f, 1.0)],
                [0x8787d7, 0x00005f, 0x121212],
                [0x008700, 0x875f00, 0xaf8700, 0xd7af5f, 0x87ff5f],
            ),
            Theme::Cavern => (
                [(0x121212, 0.3), (0x00005f, 0.62), (0x000087, 0.72), (0x005f5f, 1.0)],
                [0x008787, 0x121212, 0x080808],
                [0x5f5faf, 0x5f0087, 0x875fd7, 0xaf87ff, 0x87ffff],
            ),
            Theme::Foundry => (
                [(0x080808, 0.1), (0x121212, 0.24), (0x5f0000, 0.6), (0x870000, 1.0)],
                [0xaf5f00, 0x1c1c1c, 0x080808],
                [0x875f5f, 0x5f5f87, 0x8787af, 0xb2b2b2, 0xffd75f],
            ),
        };
        let [glint, far, near, crust, ground, texture, side, top] =
            [glint, far, near, crust, ground, texture, side, top].map(rgb);
        let sky = sky.map(|(color, end)| (rgb(color), end));
        Self { sky, glint, far, near, crust, ground, texture, side, top }
    }

    /// With dark ground: in few colours anything else is garish, and it would drown debug bounds.
    pub fn muted(self) -> Self {
        let ground = rgb(0x303030);
        Self { crust: ground, ground, ..self }
    }
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) = (from, to) else { return from };
    let channel = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    Color::Rgb(channel(r0, r1), channel(g0, g1), channel(b0, b1))
}

use std::fmt;

use super::Color::{self, *};

/// A [`Color`] as one number, so that cells compare without a branch. The low byte is the variant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PackedColor(pub u32);

const RGB: u8 = 17;
const INDEXED: u8 = 18;

macro_rules! conversions {
    ($($number:literal $name:ident)*) => {
        impl PackedColor {
            #[inline]
            pub const fn new(color: Color) -> Self {
                // As one match, this compiles to a jump table, which is several times slower.
                let variant = match color {
                    $($name => $number,)*
                    Rgb(..) => RGB,
                    Indexed(_) => INDEXED,
                };
                let value = match color {
                    Rgb(red, green, blue) => [0, red, green, blue],
                    Indexed(index) => [0, index, 0, 0],
                    _ => [0; 4],
                };
                Self(u32::from_le_bytes(value) | variant as u32)
            }

            #[inline]
            pub const fn unpack(self) -> Color {
                match self.0.to_le_bytes() {
                    $([$number, ..] => $name,)*
                    [RGB, red, green, blue] => Rgb(red, green, blue),
                    [_, index, ..] => Indexed(index),
                }
            }
        }
    };
}

conversions! {
    0 Reset 1 Black 2 Red 3 Green 4 Yellow 5 Blue 6 Magenta 7 Cyan 8 Gray
    9 DarkGray 10 LightRed 11 LightGreen 12 LightYellow 13 LightBlue 14 LightMagenta 15 LightCyan 16 White
}

impl fmt::Debug for PackedColor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.unpack().fmt(formatter)
    }
}

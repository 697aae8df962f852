//! The terminal's palette of 256 colours.

/// The levels of each channel in the palette's 6 x 6 x 6 cube.
pub const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The colour of a palette entry. The first 16 differ from one terminal to another.
pub fn palette_color(index: u8) -> [u8; 3] {
    match index {
        7 => [229; 3],
        8 => [127; 3],
        ..16 => {
            let level = if index < 8 { 205 } else { 255 };
            [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { level })
        }
        232.. => [8 + (index - 232) * 10; 3],
        _ => [36, 6, 1].map(|step| CUBE[usize::from((index - 16) / step % 6)]),
    }
}

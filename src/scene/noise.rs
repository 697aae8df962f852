//! Fixed, random-looking numbers, so that decoration stays where it is.

#[inline]
pub fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8
}

/// [`noise`], scaled to `0.0..1.0`.
#[inline]
pub fn unit_noise(x: i32, y: i32) -> f32 {
    (noise(x, y) % 1024) as f32 / 1024.0
}

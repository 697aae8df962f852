//! The ordered dither behind [`Ink::halftone`](super::Ink::halftone): a Bayer matrix of 8 x 8 dots.

use super::Canvas;
use crate::geom::Vec2;

/// The dots in the matrix, and so the density that lights them all.
pub(super) const SOLID: u8 = 64;

/// A cell's lit dots, indexed by density and by the matrix's row and column at the cell's corner.
/// [`SOLID`] has no entry: it lights every dot.
static MASKS: [[[u8; 8]; 8]; SOLID as usize] = {
    let mut masks = [[[0; 8]; 8]; SOLID as usize];
    let mut index = 0;
    while index < masks.len() * 64 * 8 {
        let (density, y, x, dot) = (index / 512, index / 64 % 8, index / 8 % 8, index % 8);
        if bayer_rank(x + dot % 2, y + dot / 2) < density {
            masks[density][y][x] |= 1 << dot;
        }
        index += 1;
    }
    masks
};

/// How many dots of the matrix are lit before this one.
const fn bayer_rank(x: usize, y: usize) -> usize {
    let (mut rank, mut bit) = (0, 0);
    while bit < 3 {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
        bit += 1;
    }
    rank
}

impl Canvas {
    /// Draws with the pattern of halftones fixed to `origin`, so that it moves with a figure.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let (mut canvas, sparse) = (Canvas::new(4, 2), Ink::new(Color::Blue).halftone(0.02));
    /// canvas.anchored(vec2(3.0, 5.0), |canvas| canvas.fill(canvas.bounds(), sparse));
    /// assert!(canvas.get(3, 5).is_some() && canvas.get(0, 0).is_none());
    /// ```
    pub fn anchored<T>(&mut self, origin: Vec2, draw: impl FnOnce(&mut Self) -> T) -> T {
        let origin = self.to_dots(origin).round().to_array();
        let shift = origin.map(|dots| (dots as i32).wrapping_neg() as usize % 8);
        let outer = std::mem::replace(&mut self.halftone_shift, shift);
        let result = draw(self);
        self.halftone_shift = outer;
        result
    }

    /// The dots that a density lights in a cell.
    #[inline]
    pub(super) fn halftone_mask(&self, density: u8, column: usize, row: usize) -> u8 {
        let [x, y] = self.halftone_shift;
        let masks = MASKS.get(usize::from(density));
        masks.map_or(0xff, |masks| masks[(row * 4 + y) % 8][(column * 2 + x) % 8])
    }

    /// The same for a row of cells, for each column modulo 4.
    #[inline]
    pub(super) fn halftone_masks(&self, density: u8, row: usize) -> [u8; 4] {
        std::array::from_fn(|column| self.halftone_mask(density, column, row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::{Color, Ink};
    use crate::geom::vec2;

    #[test]
    fn each_density_lights_one_dot_more_and_a_dot_agrees_with_a_fill() {
        let dots = || (0..64).map(|dot| (dot % 8, dot / 8));
        let mut before = Vec::new();
        for density in 0..=SOLID {
            let ink = Ink::new(Color::Red).halftone(f32::from(density) / f32::from(SOLID));
            let [mut filled, mut dotted] = [Canvas::new(4, 2), Canvas::new(4, 2)];
            filled.anchored(vec2(-3.0, 1.0), |canvas| canvas.fill(canvas.bounds(), ink));
            dotted
                .anchored(vec2(5.0, 9.0), |canvas| dots().for_each(|(x, y)| canvas.set(x, y, ink)));
            let [lit, same] = [filled, dotted]
                .map(|canvas| Vec::from_iter(dots().filter(|&(x, y)| canvas.get(x, y).is_some())));
            assert_eq!((lit.len(), &lit), (density.into(), &same));
            assert!(before.iter().all(|dot| lit.contains(dot)));
            before = lit;
        }
    }
}

//! Dots as solid colour. A braille dot lights a sixth of its room, so a figure of them is a dim
//! mesh; block elements and backgrounds light all of it.

use std::sync::LazyLock;

use ratatui::buffer::Cell;
use ratatui::symbols::{braille::BRAILLE, pixel::OCTANTS};

/// How an ink's dots show, on a canvas that allows more than dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Dots,
    /// As solid as can be with every dot in its place: for small figures.
    Exact,
    /// As the most similar block element: for large shapes, whose edges would look frayed.
    Blocks,
}

/// Block elements that nearly every font has, with the top row in the lowest two bits.
const BLOCKS: [(char, u8); 17] = [
    (' ', 0x00),
    ('▄', 0xf0),
    ('▀', 0x0f),
    ('▌', 0x55),
    ('▐', 0xaa),
    ('▂', 0xc0),
    ('▆', 0xfc),
    ('▘', 0x05),
    ('▝', 0x0a),
    ('▖', 0x50),
    ('▗', 0xa0),
    ('▛', 0x5f),
    ('▜', 0xaf),
    ('▙', 0xf5),
    ('▟', 0xfa),
    ('▚', 0xa5),
    ('▞', 0x5a),
];

/// A cell's character, and whether ink and background change places.
pub(super) type Face = (Cell, bool);

impl Finish {
    pub(super) fn face(self, dots: u8) -> &'static Face {
        static FACES: LazyLock<[[Face; 256]; 2]> = LazyLock::new(|| {
            [Finish::Exact, Finish::Blocks].map(|finish| {
                std::array::from_fn(|dots| {
                    let (glyph, inverse) = finish.glyph(dots as u8);
                    (glyph.into(), inverse)
                })
            })
        });
        &FACES[usize::from(self == Self::Blocks)][usize::from(dots)]
    }

    fn glyph(self, dots: u8) -> (char, bool) {
        // Swapped if at all possible. Blocks overhang their cells by a hair in some fonts, and xterm
        // leaves that behind as they move; in the background's colour it cannot be seen.
        let both_ways = [true, false].into_iter().flat_map(|inverse| {
            let shown = move |lit: u8| if inverse { !lit } else { lit };
            BLOCKS.map(|(glyph, lit)| ((shown(lit) ^ dots).count_ones(), glyph, inverse))
        });
        match both_ways.min_by_key(|block| block.0) {
            Some((wrong, glyph, inverse)) if wrong == 0 || self == Self::Blocks => (glyph, inverse),
            _ if dots.count_ones() >= 5 => (BRAILLE[usize::from(!dots)], true),
            _ => (BRAILLE[usize::from(dots)], false),
        }
    }
}

/// The dots that a braille pattern or a block element lights, and whether they fill their room.
pub(crate) fn dots_of(glyph: char) -> Option<(u8, bool)> {
    let block = BLOCKS.iter().find(|block| block.0 == glyph).map(|block| (block.1, true));
    let place =
        |table: &[char; 256]| table.iter().position(|&other| other == glyph).map(|dots| dots as u8);
    block.or_else(|| Some((place(&BRAILLE)?, false))).or_else(|| Some((place(&OCTANTS)?, true)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_finish_keeps_every_dot_and_blocks_are_never_braille() {
        for dots in 0..=255 {
            let (glyph, inverse) = Finish::Exact.glyph(dots);
            assert_eq!(dots_of(glyph).unwrap().0, if inverse { !dots } else { dots });
            assert!(dots_of(Finish::Blocks.glyph(dots).0).unwrap().1);
        }
    }
}

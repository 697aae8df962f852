//! A pixel font of 3 x 5 dots.

use super::{Canvas, Ink};
use crate::geom::{Rect, Vec2, vec2};

/// A letter's width and the gap after it.
const ADVANCE: f32 = 4.0;

impl Canvas {
    /// Writes in the pixel font from the top left corner `at`, each pixel `scale` dots wide.
    /// The font has all of printable ASCII, with capitals for small letters. The rest shows as `?`.
    pub fn pixel_text(&mut self, at: Vec2, text: &str, scale: f32, ink: impl Into<Ink>) {
        let ink = ink.into();
        for (place, letter) in text.chars().enumerate() {
            for (index, _) in glyph(letter).iter().enumerate().filter(|(_, pixel)| **pixel == b'#')
            {
                let pixel = vec2(place as f32 * ADVANCE + (index % 4) as f32, (index / 4) as f32);
                let min = at + pixel * scale;
                self.fill(Rect { min, max: min + scale }, ink);
            }
        }
    }

    /// The size in dots of what [`pixel_text`](Self::pixel_text) would write.
    pub fn pixel_text_size(text: &str, scale: f32) -> Vec2 {
        vec2((text.chars().count() as f32 * ADVANCE - 1.0).max(0.0), 5.0) * scale
    }
}

/// A letter's five rows, from the top.
pub(crate) fn glyph(letter: char) -> &'static [u8; 19] {
    match letter.to_ascii_uppercase() {
        'A' => b".#. #.# ### #.# #.#",
        'B' => b"##. #.# ##. #.# ##.",
        'C' => b".## #.. #.. #.. .##",
        'D' => b"##. #.# #.# #.# ##.",
        'E' => b"### #.. ##. #.. ###",
        'F' => b"### #.. ##. #.. #..",
        'G' => b".## #.. #.# #.# .##",
        'H' => b"#.# #.# ### #.# #.#",
        'I' => b"### .#. .#. .#. ###",
        'J' => b"..# ..# ..# #.# .#.",
        'K' => b"#.# #.# ##. #.# #.#",
        'L' => b"#.. #.. #.. #.. ###",
        'M' => b"#.# ### ### #.# #.#",
        'N' => b"##. #.# #.# #.# #.#",
        'O' => b".#. #.# #.# #.# .#.",
        'P' => b"##. #.# ##. #.. #..",
        'Q' => b".#. #.# #.# ##. .##",
        'R' => b"##. #.# ##. #.# #.#",
        'S' => b".## #.. .#. ..# ##.",
        'T' => b"### .#. .#. .#. .#.",
        'U' => b"#.# #.# #.# #.# ###",
        'V' => b"#.# #.# #.# #.# .#.",
        'W' => b"#.# #.# ### ### #.#",
        'X' => b"#.# #.# .#. #.# #.#",
        'Y' => b"#.# #.# .#. .#. .#.",
        'Z' => b"### ..# .#. #.. ###",
        '0' => b"### #.# #.# #.# ###",
        '1' => b".#. ##. .#. .#. ###",
        '2' => b"### ..# ### #.. ###",
        '3' => b"### ..# .## ..# ###",
        '4' => b"#.# #.# ### ..# ..#",
        '5' => b"### #.. ### ..# ###",
        '6' => b"### #.. ### #.# ###",
        '7' => b"### ..# ..# .#. .#.",
        '8' => b"### #.# ### #.# ###",
        '9' => b"### #.# ### ..# ###",
        ' ' => b"... ... ... ... ...",
        '.' => b"... ... ... ... .#.",
        ',' => b"... ... ... .#. #..",
        ':' => b"... .#. ... .#. ...",
        '!' => b".#. .#. .#. ... .#.",
        '+' => b"... .#. ### .#. ...",
        '-' => b"... ... ### ... ...",
        '/' => b"..# ..# .#. #.. #..",
        '%' => b"#.# ..# .#. #.. #.#",
        '"' => b"#.# #.# ... ... ...",
        '#' => b"#.# ### #.# ### #.#",
        '$' => b".## ##. .#. .## ##.",
        '&' => b"##. ##. ### #.# .##",
        '\'' => b".#. .#. ... ... ...",
        '(' => b"..# .#. .#. .#. ..#",
        ')' => b"#.. .#. .#. .#. #..",
        '*' => b"#.# .#. #.# ... ...",
        ';' => b"... .#. ... .#. #..",
        '<' => b"..# .#. #.. .#. ..#",
        '=' => b"... ### ... ### ...",
        '>' => b"#.. .#. ..# .#. #..",
        '@' => b".#. #.# ### #.. .##",
        '[' => b"##. #.. #.. #.. ##.",
        '\\' => b"#.. #.. .#. ..# ..#",
        ']' => b".## ..# ..# ..# .##",
        '^' => b".#. #.# ... ... ...",
        '_' => b"... ... ... ... ###",
        '`' => b"#.. .#. ... ... ...",
        '{' => b".## .#. ##. .#. .##",
        '|' => b".#. .#. .#. .#. .#.",
        '}' => b"##. .#. .## .#. ##.",
        '~' => b"... ..# ### #.. ...",
        _ => b"##. ..# .#. ... .#.",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_printable_character_has_a_glyph_of_its_own() {
        let letters: Vec<_> = (' '..='~').filter(|letter| !letter.is_ascii_lowercase()).collect();
        let glyphs: BTreeSet<_> = letters.iter().map(|&letter| super::glyph(letter)).collect();
        assert_eq!(glyphs.len(), letters.len());
    }
}

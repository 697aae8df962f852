use super::prelude::*;
use crate::object::kinds::crumble::Crumble;

impl Art for Crumble {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let rect = seen.rect;
        let (frames, color) = match seen.now.age() {
            None => (["#### ##.# #.## ####"; 2], GREY),
            Some(age) if age < self.delay / 2 => {
                (["##.# #.## .#.# #...", "#.## ##.# #.#. ..#."], ORANGE)
            }
            Some(age) if age < self.delay => {
                (["#..# .#.. ..#. #...", ".##. #... ...# .#.."], ORANGE)
            }
            Some(_) => ([".#.. .... .... ...."; 2], DIM),
        };
        tiled(
            pen,
            rect,
            frames[seen.now.age().unwrap_or(0) as usize / 4 % 2],
            ink(color, OBJECT).solid(),
        );
    }
}

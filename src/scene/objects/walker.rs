use super::prelude::*;
use crate::object::kinds::walker::Walker;

impl Art for Walker {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let frames = [".#..#. ###### #.#### ###### #.##.#", ".#..#. ###### #.#### ###### .#..#."];
        let leftward = seen.now.rect.min.x < seen.now.earlier(1.0).rect.min.x;
        if !seen.now.is_gone() {
            pen.art(
                frames[seen.now.clock as usize / 10 % 2],
                seen.rect,
                !leftward,
                ink(SALMON, HAZARD).solid(),
            );
        }
    }
}

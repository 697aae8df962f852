use super::prelude::*;
use crate::object::kinds::sign::Sign;

impl Art for Sign {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let art = "######## #.##.#.# ##.#.### ######## ...##... ...##... ...##... ...##...";
        pen.art(art, seen.rect, false, ink(rgb(0xaf8700), FAINT).solid());
    }
}

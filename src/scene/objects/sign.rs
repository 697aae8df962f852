use super::prelude::*;
use crate::object::kinds::sign::Sign;

impl Art for Sign {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let wood = ink(rgb(0xaf8700), PROP).exclusive();
        seen.pose(Figure::Sign).standing(seen.rect).draw(canvas, wood);
    }
}

use super::prelude::*;
use crate::object::kinds::sign::Sign;

impl Art for Sign {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let wood = ink(rgb(0xaf8700), PROP).exclusive();
        frame.pose(SpriteId::Sign).standing(frame.rect).draw(canvas, wood);
    }
}

use super::prelude::*;
use crate::object::kinds::refill::Refill;

impl Art for Refill {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (sprite, ink) = match frame.snapshot.state {
            None => (SpriteId::Refill, strong(CYAN, PICKUP)),
            Some(_) => (SpriteId::RefillSpent, ink(STONE, FAINT)),
        };
        frame.pose(sprite).centered(frame.rect.center() + frame.bob()).draw(canvas, ink);
    }

    fn spark_color(&self) -> Color {
        CYAN
    }
}

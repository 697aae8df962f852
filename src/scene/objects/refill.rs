use super::prelude::*;
use crate::object::kinds::refill::Refill;

impl Art for Refill {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (figure, ink) = match frame.now.state {
            None => (SpriteId::Refill, strong(CYAN, PICKUP)),
            Some(_) => (SpriteId::RefillSpent, ink(STONE, FAINT)),
        };
        frame.pose(figure).centered(frame.rect.center() + frame.bob()).draw(canvas, ink);
    }

    fn sparks(&self) -> Color {
        CYAN
    }
}

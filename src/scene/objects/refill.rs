use super::prelude::*;
use crate::object::kinds::refill::Refill;

impl Art for Refill {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let (figure, ink) = match seen.now.mark {
            None => (Figure::Refill, strong(CYAN, PICKUP)),
            Some(_) => (Figure::RefillSpent, ink(STONE, FAINT)),
        };
        seen.pose(figure).centered(seen.rect.center() + seen.bob()).draw(canvas, ink);
    }

    fn sparks(&self) -> Color {
        CYAN
    }
}

use super::prelude::*;
use crate::object::kinds::refill::Refill;

impl Art for Refill {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (art, color) = match seen.now.mark {
            None => ("...#... ..###.. .#####. ####### .#####. ..###.. ...#...", CYAN),
            Some(_) => ("...#... ....... ....... #.....# ....... ....... ...#...", DIM),
        };
        let rect = Rect::from_center(seen.rect.center() + seen.bob(), Vec2::splat(7.0));
        pen.art(art, rect, false, ink(color, PICKUP).solid());
    }

    fn sparks(&self) -> Color {
        CYAN
    }
}

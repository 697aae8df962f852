use super::prelude::*;
use crate::object::kinds::spring::Spring;

impl Art for Spring {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (art, height) = match seen.now.mark {
            Some(_) => ("###### ..#... ...##. .##... ...##. .##... ...#.. .####.", 8.0),
            None => ("###### ###### ..##.. .####.", 4.0),
        };
        let rect = Rect::new(seen.rect.min.x, seen.rect.max.y - height, 6.0, height);
        pen.art(art, rect, false, ink(CYAN, PICKUP).solid());
    }

    fn sparks(&self) -> Color {
        CYAN
    }
}

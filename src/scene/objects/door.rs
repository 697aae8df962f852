use super::prelude::*;
use crate::object::kinds::door::Door;

impl Art for Door {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        if !seen.now.is_gone() {
            let color = tint(self.color, PINK);
            pen.fill(seen.rect, ink(color, OBJECT).solid());
            let keyhole = Rect::from_center(seen.rect.center(), Vec2::splat(2.0));
            pen.clear(keyhole);
        }
    }
}

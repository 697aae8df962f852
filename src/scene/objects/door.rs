use super::prelude::*;
use crate::object::kinds::door::Door;

impl Art for Door {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        if !seen.now.is_gone() {
            let color = tint(self.color, PINK);
            pen.shade(seen.rect, mix(color, NIGHT, 0.75));
            pen.outline(seen.rect, ink(color, OBJECT));
            let keyhole = Rect::from_center(seen.rect.center(), Vec2::splat(4.0));
            pen.art("#### #### .##. .##.", keyhole, false, ink(tint(self.color, WHITE), PICKUP));
        }
    }
}

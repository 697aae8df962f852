use super::prelude::*;
use crate::object::kinds::door::Door;

impl Art for Door {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        if seen.now.is_gone() {
            return;
        }
        let ink = strong(tint(self.color, PINK), OBJECT);
        seen.pose(Figure::Door).tile(canvas, seen.rect, ink);
        let emblem = seen.cx.emblem(self.color).centered(seen.rect.center());
        if let Some(placed) = emblem.placed(canvas) {
            canvas.fill(placed.bounds().grow(1.0), Ink::ERASER.priority(OBJECT));
        }
        emblem.draw(canvas, ink);
    }
}

use super::prelude::*;
use crate::object::kinds::door::Door;

impl Art for Door {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        if frame.snapshot.is_gone() {
            return;
        }
        let ink = strong(tint(self.color, PINK), OBJECT);
        frame.pose(SpriteId::Door).tile(canvas, frame.rect, ink);
        let emblem = frame.cx.emblem(self.color).centered(frame.rect.center());
        if let Some(placed) = emblem.placed(canvas) {
            canvas.fill(placed.bounds().grow(1.0), Ink::ERASER.priority(OBJECT));
        }
        emblem.draw(canvas, ink);
    }
}

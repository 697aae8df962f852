use super::prelude::*;
use crate::object::kinds::spring::Spring;

impl Art for Spring {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let pose = match seen.now.age() {
            Some(age) => seen.cx.pose(Figure::SpringSprung, age),
            None => seen.pose(Figure::Spring),
        };
        let ink = pose.ink(strong(CYAN, PICKUP));
        pose.standing(seen.rect).draw(canvas, ink);
        // Its base is let into the floor, whose edge would otherwise come and go beneath it.
        canvas.fill(Rect::new(seen.rect.min.x, seen.rect.max.y, seen.rect.size().x, 3.0), ink);
    }

    fn sparks(&self) -> Color {
        CYAN
    }
}

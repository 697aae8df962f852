use super::prelude::*;
use crate::object::kinds::spring::Spring;

impl Art for Spring {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let pose = match frame.snapshot.age() {
            Some(age) => frame.pose_at(SpriteId::SpringSprung, age),
            None => frame.pose(SpriteId::Spring),
        };
        let ink = pose.ink(strong(CYAN, PICKUP));
        pose.standing(frame.rect).draw(canvas, ink);
        // Its base is let into the floor, whose edge would otherwise come and go beneath it.
        canvas.fill(Rect::new(frame.rect.min.x, frame.rect.max.y, frame.rect.size().x, 3.0), ink);
    }

    fn spark_color(&self) -> Color {
        CYAN
    }
}

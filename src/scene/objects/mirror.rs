use super::prelude::*;
use crate::object::kinds::mirror::Mirror;

impl Art for Mirror {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, radius) = (snap(frame.rect.center(), canvas.zoom()), self.radius);
        let (glass, pose) = (strong(rgb(0xafd7ff), OBJECT), frame.pose(SpriteId::Mirror));
        if pose.size().is_some() {
            return pose.fit(2.0 * radius).draw(canvas, glass);
        }
        canvas.fill(Circle::new(center, radius + MARGIN), CUT_OUT);
        canvas.outline(Circle::new(center, radius), glass);
        canvas.line(center + vec2(-0.45, 0.1) * radius, center + vec2(0.1, -0.45) * radius, glass);
    }
}

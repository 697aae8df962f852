use super::prelude::*;
use crate::object::kinds::mirror::Mirror;

impl Art for Mirror {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (center, radius) = (seen.rect.center(), seen.rect.size().x / 2.0);
        pen.outline(Circle::new(center, radius), ink(WHITE, PICKUP));
        pen.line(
            center + vec2(-0.45, 0.1) * radius,
            center + vec2(0.1, -0.45) * radius,
            ink(CYAN, OBJECT),
        );
    }
}

use super::prelude::*;
use crate::object::kinds::blade::Blade;

impl Art for Blade {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        pen.fill(seen.now.shape(), DANGER);
        pen.outline(seen.now.shape(), DANGER);
        pen.fill(Circle::new(seen.rect.center(), 1.2), ink(WHITE, HAZARD));
    }
}

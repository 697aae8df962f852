use super::prelude::*;
use crate::object::Rgb;
use crate::object::kinds::key::Key;

impl Art for Key {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        if !seen.now.is_gone() {
            draw(pen, seen.rect.center() + seen.bob(), self.color);
        }
    }
}

pub(in crate::scene) fn draw(pen: &mut Pen, center: Vec2, color: Option<Rgb>) {
    let rect = Rect::from_center(center, vec2(8.0, 4.0));
    pen.art(
        "######## #.###### #.#..#.# ###..#.#",
        rect,
        false,
        ink(tint(color, PINK), PICKUP).solid(),
    );
}

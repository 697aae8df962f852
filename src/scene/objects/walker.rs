use super::prelude::*;
use crate::object::kinds::walker::Walker;

impl Art for Walker {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        if !seen.now.is_gone() {
            let leftward = seen.now.rect.min.x - seen.now.lift.x < seen.now.earlier(1.0).rect.min.x;
            seen.pose(Figure::Walker).standing(seen.rect).flip(leftward).draw(canvas, DANGER);
        }
    }
}

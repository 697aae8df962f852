use super::prelude::*;
use crate::object::kinds::walker::Walker;

impl Art for Walker {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        if !frame.now.is_gone() {
            let leftward =
                frame.now.rect.min.x - frame.now.carry_step.x < frame.now.earlier(1.0).rect.min.x;
            frame.pose(SpriteId::Walker).standing(frame.rect).flip(leftward).draw(canvas, DANGER);
        }
    }
}

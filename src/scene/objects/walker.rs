use super::prelude::*;
use crate::object::kinds::walker::Walker;

impl Art for Walker {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let snapshot = frame.snapshot;
        if !snapshot.is_gone() {
            let leftward =
                snapshot.rect.min.x - snapshot.carry_step.x < snapshot.earlier(1.0).rect.min.x;
            frame.pose(SpriteId::Walker).standing(frame.rect).flip(leftward).draw(canvas, DANGER);
        }
    }
}

use super::prelude::*;
use crate::object::kinds::figure::Figure;

impl Art for Figure {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let leftward = frame.cx.world.body().center().x < frame.rect.center().x;
        let pose =
            frame.pose_at(SpriteId::Figure, frame.cx.time()).standing(frame.rect).flip(leftward);
        let ink = pose.ink(strong(VIOLET, PROP));
        pose.draw_in(canvas, self.color.map_or(ink, |color| ink.color(tint(Some(color), WHITE))));
    }

    fn draw_off(&self, _canvas: &mut Canvas, _frame: &ObjectFrame) {}
}

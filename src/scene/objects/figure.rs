use super::prelude::*;
use crate::object::kinds::figure::Figure;

impl Art for Figure {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        // It looks where it is going, or else at the player.
        let (step, toward) = (
            frame.snapshot.last_step().x,
            frame.cx.world.body().center().x - frame.rect.center().x,
        );
        let leftward = if step == 0.0 { toward } else { step } < 0.0;
        let pose =
            frame.pose_at(SpriteId::Figure, frame.cx.time()).standing(frame.rect).flip(leftward);
        let ink = pose.ink(strong(VIOLET, PROP));
        pose.draw_in(canvas, self.color.map_or(ink, |color| ink.color(tint(Some(color), WHITE))));
    }

    fn draw_off(&self, _canvas: &mut Canvas, _frame: &ObjectFrame) {}
}

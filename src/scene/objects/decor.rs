use super::prelude::*;
use crate::level::theme::ColorRole;
use crate::object::kinds::decor::Decor;

impl Art for Decor {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let Some(pose) = frame.own_pose(frame.cx.time()) else { return };
        let pose =
            pose.standing(frame.rect).flip(self.flip).scale(if self.large { 2.0 } else { 1.0 });
        let ink = pose.ink(ink(dimmed(frame.cx.color(ColorRole::Top)), FAINT).exclusive());
        pose.draw_snug(canvas, self.color.map_or(ink, |color| ink.color(tint(Some(color), WHITE))));
    }

    fn draw_off(&self, _canvas: &mut Canvas, _frame: &ObjectFrame) {}
}

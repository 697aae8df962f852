use super::prelude::*;
use crate::object::kinds::trigger::Trigger;
use crate::scene::pose::dotted_rect;

impl Art for Trigger {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        match frame.own_pose(frame.cx.time()) {
            Some(pose) => pose.tile(canvas, frame.rect, ink(STONE, PROP)),
            None if frame.cx.options.reveal_secrets => {
                dotted_rect(canvas, frame.rect, ink(self.signal.map_or(GREY, signal_color), PROP))
            }
            None => {}
        }
    }

    fn draw_off(&self, _canvas: &mut Canvas, _frame: &ObjectFrame) {}
}

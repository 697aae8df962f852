use super::prelude::*;
use crate::level::theme::ColorRole;
use crate::object::kinds::lamp::Lamp;
use crate::scene::light::draw_light;

impl Art for Lamp {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (at, color) = (
            snap(frame.rect.center(), canvas.zoom()),
            tint(self.color, frame.cx.color(ColorRole::Light)),
        );
        draw_light(canvas, frame.cx, Circle::new(at, self.radius), color);
        frame
            .pose_at(SpriteId::Lamp, frame.cx.time())
            .draw(canvas, ink(tint(self.color, FLAME), PROP).bold());
    }

    fn draw_off(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        frame.pose_at(SpriteId::Lamp, 0).draw(canvas, ink(DIM, PROP));
    }
}

use super::prelude::*;
use crate::object::kinds::chaser::Chaser;

impl Art for Chaser {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, scale) = (frame.rect.center(), (self.radius / 3.0).round().max(1.0));
        let leftward = frame.cx.world.body().center().x < center.x;
        let (pose, ink) = match frame.now.age() {
            Some(age) => {
                (frame.cx.pose(SpriteId::Chaser, age).centered(center).flip(leftward), DANGER)
            }
            None => (frame.pose(SpriteId::ChaserAsleep).centered(center + frame.bob()), DORMANT),
        };
        pose.scale(scale).draw(canvas, ink);
    }

    fn sparks(&self) -> Color {
        RED
    }

    fn draw_bounds(&self, canvas: &mut Canvas, now: &ObjectSnapshot) {
        canvas.outline(now.shape(), ink(if now.is_off { DIM } else { RED }, OVERLAY));
        if now.state.is_none() {
            canvas.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
        }
    }
}

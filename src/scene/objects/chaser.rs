use super::prelude::*;
use crate::object::kinds::chaser::Chaser;

impl Art for Chaser {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, scale) = (frame.rect.center(), (self.radius / 3.0).round().max(1.0));
        let leftward = frame.cx.world.body().center().x < center.x;
        let (pose, ink) = match frame.snapshot.age() {
            Some(age) => (frame.pose_at(SpriteId::Chaser, age).flip(leftward), DANGER),
            None => (frame.pose(SpriteId::ChaserAsleep), DORMANT),
        };
        let bob = if frame.snapshot.age().is_none() { frame.bob() } else { Vec2::ZERO };
        pose.centered(center + bob).scale(scale).draw(canvas, ink);
    }

    fn spark_color(&self) -> Color {
        RED
    }
}

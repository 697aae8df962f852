use super::prelude::*;
use crate::object::kinds::chaser::Chaser;

impl Art for Chaser {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let (center, scale) = (seen.rect.center(), (self.radius / 3.0).round().max(1.0));
        let leftward = seen.cx.world.body().center().x < center.x;
        let (pose, ink) = match seen.now.age() {
            Some(age) => {
                (seen.cx.pose(Figure::Chaser, age).centered(center).flip(leftward), DANGER)
            }
            None => (seen.pose(Figure::ChaserAsleep).centered(center + seen.bob()), DORMANT),
        };
        pose.scale(scale).draw(canvas, ink);
    }

    fn sparks(&self) -> Color {
        RED
    }

    fn draw_bounds(&self, canvas: &mut Canvas, now: &Moment) {
        canvas.outline(now.shape(), ink(if now.is_off { DIM } else { RED }, OVERLAY));
        if now.mark.is_none() {
            canvas.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
        }
    }
}

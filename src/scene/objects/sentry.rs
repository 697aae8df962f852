use super::prelude::*;
use crate::object::kinds::sentry::Sentry;

impl Art for Sentry {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, prey) = (frame.rect.center(), frame.cx.world.body().center());
        if frame.now.state.is_some() {
            frame.pose(SpriteId::SentryAiming).flip(prey.x < center.x).draw(canvas, DANGER);
            canvas.dotted_line(center, prey, 4.0, ink(RED, PROP).exclusive());
        } else {
            frame.pose(SpriteId::Sentry).draw(canvas, DORMANT);
        }
    }

    fn sparks(&self) -> Color {
        ORANGE
    }

    fn draw_bounds(&self, canvas: &mut Canvas, now: &ObjectSnapshot) {
        canvas.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
    }
}

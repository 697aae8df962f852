use super::prelude::*;
use crate::object::kinds::sentry::Sentry;

impl Art for Sentry {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let (center, prey) = (seen.rect.center(), seen.cx.world.body().center());
        if seen.now.mark.is_some() {
            seen.pose(Figure::SentryAiming).flip(prey.x < center.x).draw(canvas, DANGER);
            canvas.dotted_line(center, prey, 4.0, ink(RED, PROP).exclusive());
        } else {
            seen.pose(Figure::Sentry).draw(canvas, DORMANT);
        }
    }

    fn sparks(&self) -> Color {
        ORANGE
    }

    fn draw_bounds(&self, canvas: &mut Canvas, now: &Moment) {
        canvas.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
    }
}

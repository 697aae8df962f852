use super::prelude::*;
use crate::object::kinds::sentry::Sentry;

impl Art for Sentry {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let center = seen.rect.center();
        let (prey, alert) = (seen.world.body().center(), seen.now.mark.is_some());
        let color = ink(if alert { RED } else { VIOLET }, HAZARD).solid();
        pen.art(
            "..####.. .#....#. #......# #......# .#....#. ..####..",
            Rect::from_center(center, vec2(8.0, 6.0)),
            false,
            color,
        );
        if alert {
            pen.fill(Circle::new(center + (prey - center).normalize_or_zero(), 1.5), color);
            pen.dotted(center, prey, 5.0, ink(RED, FAINT));
        } else {
            pen.line(center - Vec2::X * 2.0, center + Vec2::X * 1.5, color);
        }
    }

    fn sparks(&self) -> Color {
        ORANGE
    }

    fn draw_bounds(&self, pen: &mut Pen, now: &Moment) {
        pen.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
    }
}

use super::prelude::*;
use crate::object::kinds::sentry::Sentry;

impl Art for Sentry {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, player) = (frame.rect.center(), frame.cx.world.body().center());
        if frame.snapshot.state.is_some() {
            frame.pose(SpriteId::SentryAiming).flip(player.x < center.x).draw(canvas, DANGER);
            canvas.dotted_line(center, player, 4.0, ink(RED, PROP).exclusive());
        } else {
            frame.pose(SpriteId::Sentry).draw(canvas, DORMANT);
        }
    }

    fn spark_color(&self) -> Color {
        ORANGE
    }
}

use super::prelude::*;
use crate::object::kinds::switch::Switch;

impl Art for Switch {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let span = self
            .signal
            .map(|signal| frame.cx.world.object_states.signal(signal))
            .unwrap_or_default();
        let (left, ink) =
            (span.until.saturating_sub(frame.now.tick), strong(self.sparks(), PICKUP));
        frame
            .pose(SpriteId::Switch)
            .frame(u32::from(left > 0))
            .standing(frame.rect)
            .draw(canvas, ink);
        // A bar over it runs out with the time.
        if let Some(hold) = self.hold().filter(|_| left > 0) {
            let width = 10.0 * (left as f32 / hold as f32).min(1.0);
            canvas.fill(Rect::new(frame.rect.min.x - 2.0, frame.rect.min.y - 3.0, width, 1.0), ink);
        }
    }

    fn sparks(&self) -> Color {
        self.signal.map_or(GREY, signal_color)
    }
}

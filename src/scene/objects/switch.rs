use super::prelude::*;
use crate::object::kinds::switch::Switch;

impl Art for Switch {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let signal = self.signal.map(|signal| frame.cx.world.object_states.signal(signal));
        let left = signal.unwrap_or_default().until.saturating_sub(frame.snapshot.tick);
        let (pose, ink) = (frame.pose(SpriteId::Switch), strong(self.spark_color(), PICKUP));
        pose.frame(u32::from(left > 0)).standing(frame.rect).draw(canvas, ink);
        // A bar above the switch shows the time left.
        if let Some(hold) = self.hold().filter(|_| left > 0) {
            let width = 10.0 * (left as f32 / hold as f32).min(1.0);
            canvas.fill(Rect::new(frame.rect.min.x - 2.0, frame.rect.min.y - 3.0, width, 1.0), ink);
        }
    }

    fn spark_color(&self) -> Color {
        self.signal.map_or(GREY, signal_color)
    }
}

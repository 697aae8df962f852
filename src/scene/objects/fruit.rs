use super::prelude::*;
use crate::object::kinds::fruit::Fruit;
use crate::sim::DT;

/// For how long the halves are seen after a cut, and how long before it is back its place shows.
const FALL_TICKS: u32 = 36;
const WARNING_TICKS: u32 = 45;

impl Art for Fruit {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let ink = strong(self.spark_color(), PICKUP);
        // A new throw starts at once, with no way back from the end of the last.
        let is_new_throw = frame.snapshot.last_step().length() > frame.rect.size().x;
        let at = if is_new_throw { frame.snapshot.rect } else { frame.rect }.center();
        let whole = frame.pose(SpriteId::Fruit).centered(at + frame.bob());
        match frame.snapshot.age() {
            None => whole.draw(canvas, ink),
            Some(age @ ..FALL_TICKS) => {
                let seconds = age as f32 * DT;
                for (half, velocity) in [(0, vec2(-16.0, -36.0)), (1, vec2(16.0, 4.0))] {
                    let start = at + Vec2::Y * (5.0 * half as f32 - 3.0);
                    let at = start + (velocity + Vec2::Y * 90.0 * seconds) * seconds;
                    frame.pose(SpriteId::FruitCut).frame(half).centered(at).draw(canvas, ink);
                }
            }
            Some(age) if age + WARNING_TICKS > self.respawn => {
                whole.draw(canvas, strong(STONE, FAINT).halftone(0.3))
            }
            Some(_) => {}
        }
    }

    fn spark_color(&self) -> Color {
        rgb(0xafff00)
    }
}

use super::prelude::*;
use crate::object::kinds::wind::Wind;
use crate::scene::noise::unit_noise;
use crate::sim::DT;

const SPACING: f32 = 10.0;

impl Art for Wind {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let Some(visible) = frame.rect.overlap(canvas.view()) else { return };
        let shift = snap(self.velocity() * frame.cx.time() as f32 * DT, canvas.zoom());
        let way = self.velocity().normalize_or(Vec2::X);
        if let Some(pose) = frame.own_pose(frame.cx.time()) {
            pose.tile(canvas, frame.rect, ink(CYAN, FAINT));
        } else if self.conveyor {
            // Chevrons in the floor's edge.
            let belt = Rect::new(visible.min.x, frame.rect.max.y, visible.size().x, 4.0);
            canvas.fill(belt, Ink::ERASER.priority(OBJECT));
            canvas.fill_with(belt, |point| {
                let (along, down) = ((point.x - shift.x) * way.x, point.y - belt.min.y);
                let is_lit = down < 1.0 || (along + (down - 2.5).abs()).rem_euclid(6.0) < 2.0;
                strong(GOLD, OBJECT).halftone(f32::from(is_lit))
            });
        } else {
            // A streak in each cell of a grid that moves with the wind.
            let [first, last] = [visible.min, visible.max]
                .map(|corner| ((corner - shift) / SPACING).floor().to_array().map(|it| it as i32));
            for cell in (first[1]..=last[1])
                .flat_map(|row| (first[0]..=last[0]).map(move |column| [column, row]))
            {
                let scatter = vec2(unit_noise(cell[0], cell[1]), unit_noise(cell[1], !cell[0]));
                let head = shift + (vec2(cell[0] as f32, cell[1] as f32) + scatter) * SPACING;
                let [from, to] =
                    [head - way * 4.0, head].map(|end| frame.rect.grow(-0.5).closest_point(end));
                if frame.rect.contains(head) {
                    canvas.line(from, to, ink(rgb(0x5fafd7), FAINT).exclusive());
                    canvas.dot(to - way + way.perp(), ink(rgb(0x5fafd7), FAINT).exclusive());
                }
            }
        }
    }

    fn draw_off(&self, _canvas: &mut Canvas, _frame: &ObjectFrame) {}
}

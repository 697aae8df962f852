use super::prelude::*;
use crate::object::kinds::laser::Laser;

/// For how many ticks a dotted line warns of the beam.
const WARNING_TICKS: u32 = 45;

impl Art for Laser {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (ray, wait) = (self.ray(frame.snapshot), self.ticks_until_on(frame.snapshot));
        let lamp = frame.pose(SpriteId::Laser).turn(ray.direction.to_angle());
        lamp.draw(canvas, if wait == 0 { DANGER } else { DORMANT });
        if wait > WARNING_TICKS {
            return;
        }
        for segment in frame.cx.world.colliders().beam(ray, self.range, 0.0).segments() {
            if wait > 0 {
                canvas.dotted_line(segment.start, segment.end, 3.0, ink(ORANGE, PROP).exclusive());
                continue;
            }
            canvas.thick_line(segment.start, segment.end, 2.0 * MARGIN, CUT_OUT);
            // One dot either side of the axis, so that the beam is as thick in every direction.
            let is_shallow = segment.delta().x.abs() > segment.delta().y.abs();
            let across = if is_shallow { Vec2::Y } else { Vec2::X };
            for side in [-0.5, 0.5].map(|side| across * side / canvas.zoom()) {
                canvas.line(segment.start + side, segment.end + side, DANGER);
            }
        }
    }

    fn draw_off(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let lamp = frame.pose(SpriteId::Laser).turn(self.ray(frame.snapshot).direction.to_angle());
        lamp.draw(canvas, ink(wired_color(frame.snapshot).unwrap_or(DIM), PROP).halftone(0.5));
    }
}

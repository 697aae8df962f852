use super::prelude::*;
use crate::object::kinds::laser::Laser;

/// For how many ticks it shows where it is about to shine.
const WARNING: u32 = 45;

impl Art for Laser {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (ray, wait) = (self.ray(frame.now), self.ticks_until_on(frame.now));
        let lamp = frame.pose(SpriteId::Laser).turn(ray.direction.to_angle());
        lamp.draw(canvas, if wait == 0 { DANGER } else { DORMANT });
        if wait > WARNING {
            return;
        }
        for piece in frame.cx.world.colliders().beam(ray, self.range, 0.0).segments() {
            if wait > 0 {
                canvas.dotted_line(piece.start, piece.end, 3.0, ink(ORANGE, PROP).exclusive());
                continue;
            }
            canvas.thick_line(piece.start, piece.end, 2.0 * MARGIN, CUT_OUT);
            // A dot either side of its middle, so that it is as thick whichever way it goes.
            let across = match piece.delta().x.abs() > piece.delta().y.abs() {
                true => Vec2::Y,
                false => Vec2::X,
            };
            for side in [-0.5, 0.5].map(|side| across * side / canvas.zoom()) {
                canvas.line(piece.start + side, piece.end + side, DANGER);
            }
        }
    }

    fn draw_off(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let lamp = frame.pose(SpriteId::Laser).turn(self.ray(frame.now).direction.to_angle());
        lamp.draw(canvas, ink(wired_color(frame.now).unwrap_or(DIM), PROP).halftone(0.5));
    }
}

use super::prelude::*;
use crate::object::kinds::laser::Laser;

/// For how many ticks it shows where it is about to shine.
const WARNING: u32 = 45;

impl Art for Laser {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (ray, wait) = (self.ray(seen.now), self.wait(seen.now));
        pen.fill(Circle::new(seen.rect.center(), 2.5), ink(GREY, HAZARD).blocky());
        pen.fill(Circle::new(ray.at(3.0), 1.3), DANGER);
        if wait > WARNING {
            return;
        }
        for piece in seen.world.space().beam(ray, self.range, 0.0).pieces() {
            match wait {
                0 => {
                    // Two dots thick, which is the least that shows solid whichever way it goes.
                    for side in [-0.5, 0.5].map(|side| piece.normal() * side / pen.zoom) {
                        pen.line(piece.start + side, piece.end + side, DANGER.blocky());
                    }
                }
                _ => pen.dotted(piece.start, piece.end, 4.0, ink(ORANGE, FAINT)),
            }
        }
    }

    fn draw_off(&self, pen: &mut Pen, seen: &Seen) {
        let color = wired_color(seen.now).unwrap_or(DIM);
        pen.outline(Circle::new(seen.rect.center(), 2.5), ink(color, OBJECT));
    }
}

use super::prelude::*;
use crate::geom::Triangle;
use crate::object::kinds::saw::Saw;
use std::f32::consts::TAU;

impl Art for Saw {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (center, radius) = (seen.rect.center(), seen.rect.size().x / 2.0);
        pen.fill(Circle::new(center, radius - 1.0), DANGER);
        pen.clear(Rect::from_center(center, Vec2::splat(radius / 2.0)));
        for tooth in 0..8 {
            let way = Vec2::from_angle(tooth as f32 * TAU / 8.0 + seen.now.clock as f32 * 0.12);
            let root = center + way * (radius - 1.5);
            pen.fill(
                Triangle::new(
                    root - way.perp() * radius / 3.0,
                    root + way.perp() * 0.5,
                    center + way * (radius + 1.2),
                ),
                DANGER,
            );
        }
    }
}

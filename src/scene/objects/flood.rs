use super::prelude::*;
use crate::object::kinds::flood::Flood;
use crate::scene::pen::noise;

impl Art for Flood {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let Some(shown) = seen.rect.grow(2.0).overlap(pen.view()) else { return };
        pen.shade(seen.rect, rgb(if pen.look.shaded { 0xaf0000 } else { 0x5f0000 }));
        let (way, time) = (self.way(), if pen.look.calm { 0 } else { seen.now.tick });
        let along = way.perp().abs();
        let front = way * seen.rect.min.dot(way).max(seen.rect.max.dot(way));
        // A row of teeth that roll along its front, and embers behind it.
        let span = shown.min.max(seen.rect.min).dot(along) as i32
            ..shown.max.min(seen.rect.max).dot(along) as i32;
        for place in span {
            let tooth = (place + time as i32 / 6).rem_euclid(6).abs_diff(3) as f32;
            let base = front + along * (place as f32 + 0.5);
            pen.line(base - way * 3.0, base + way * (tooth - 1.5), DANGER);
        }
        let [first, last] =
            [shown.min, shown.max].map(|corner| (corner / 4.0).to_array().map(|n| n as i32));
        for (x, y) in (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| (x, y))) {
            let spot = vec2(x as f32, y as f32) * 4.0 + (noise(x, y) % 4) as f32;
            if seen.rect.contains(spot) && (noise(y, x) + time / 30).is_multiple_of(3) {
                pen.dot(spot, ink(ORANGE, OBJECT));
            }
        }
    }
}

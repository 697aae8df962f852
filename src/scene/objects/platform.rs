use super::prelude::*;
use crate::level::theme::Role;
use crate::object::kinds::platform::Platform;
use crate::scene::terrain::PLANK;

impl Art for Platform {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (object, clock) = (seen.now.object, seen.now.clock);
        let usual = if object.travels() {
            CYAN
        } else {
            pen.look.color(&seen.world.level().theme, Role::Top)
        };
        // One that is about to shoot off trembles first.
        let travel = |ticks| object.rect(clock + ticks).min.distance(seen.now.rect.min);
        let sudden = seen.now.running
            && travel(1.0) == 0.0
            && travel(24.0) > 0.0
            && travel(40.0) > 20.0
            && !pen.look.calm;
        let tremble = if sudden { (seen.now.tick / 3 % 2) as f32 } else { 0.0 };
        let color = tint(self.color, wired_color(seen.now).unwrap_or(usual));
        // On whole dots and never thinner than one, or it would flicker as it moves.
        let min = ((seen.rect.min + Vec2::X * tremble) * pen.zoom + 0.5).floor() / pen.zoom;
        let rect = Rect { min, max: min + seen.rect.size().max(Vec2::ONE) };
        if self.one_way {
            tiled(
                pen,
                Rect::new(min.x, min.y, rect.size().x, 4.0),
                PLANK,
                ink(color, OBJECT).solid(),
            );
        } else if rect.size().min_element() <= 4.0 {
            pen.fill(rect, ink(color, OBJECT).solid());
        } else {
            machine(pen, rect, color, object.travels());
        }
    }
}

/// A framed block. One that can crush has a warning's slanted stripes, which no rock has.
fn machine(pen: &mut Pen, rect: Rect, color: Color, striped: bool) {
    let (frame, inside) = (
        ink(color, OBJECT).solid(),
        Rect { min: rect.min + vec2(1.0, 2.0), max: rect.max - vec2(1.0, 2.0) },
    );
    pen.shade(inside, rgb(0x262626));
    for (min, max) in [
        (rect.min, vec2(rect.max.x, inside.min.y)),
        (rect.min, vec2(inside.min.x, rect.max.y)),
        (vec2(inside.max.x, rect.min.y), rect.max),
        (vec2(rect.min.x, inside.max.y), rect.max),
    ] {
        pen.fill(Rect { min, max }, frame);
    }
    let Some(shown) = inside.overlap(pen.view()).filter(|_| striped) else { return };
    let [first, last] =
        [shown.min, shown.max].map(|corner| (corner - inside.min).to_array().map(|n| n as i32));
    for (x, y) in (first[1]..last[1]).flat_map(|y| (first[0]..last[0]).map(move |x| (x, y))) {
        if (x + y) % 8 < 3 {
            pen.pixel(inside.min + vec2(x as f32, y as f32), ink(color, TEXTURE));
        }
    }
}

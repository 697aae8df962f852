use super::prelude::*;
use crate::level::TILE;
use crate::level::theme::Role;
use crate::object::kinds::platform::Platform;
use crate::scene::figure::make_room;

impl Art for Platform {
    fn draw(&self, canvas: &mut Canvas, seen: &Seen) {
        let (object, clock) = (seen.now.object, seen.now.clock);
        let usual = if object.travels() { rgb(0x00afff) } else { seen.cx.color(Role::Top) };
        // One that is about to shoot off trembles first.
        let travel = |ticks| object.rect(clock + ticks).min.distance(seen.now.rect.min);
        let sudden =
            seen.now.running && travel(1.0) == 0.0 && travel(24.0) > 0.0 && travel(40.0) > 20.0;
        let tremble = if sudden { (seen.cx.time() / 3 % 2) as f32 } else { 0.0 };
        let ink = ink(tint(self.color, wired_color(seen.now).unwrap_or(usual)), FLOOR).bold();
        // On whole dots and never thinner than one, or it would flicker as it moves.
        let min = snap(seen.rect.min + Vec2::X * tremble, canvas.zoom());
        let size = snap(seen.rect.size(), canvas.zoom()).max(Vec2::ONE);
        if self.one_way {
            seen.pose(Figure::Plank).tile(canvas, Rect::new(min.x, min.y, size.x, TILE), ink);
        } else {
            block(canvas, Rect { min, max: min + size }, ink, object.travels());
        }
    }
}

/// A frame with a thick top. One that can crush has a warning's slanted stripes, which no rock has.
fn block(canvas: &mut Canvas, rect: Rect, ink: Ink, striped: bool) {
    let Some(shown) = rect.overlap(canvas.view()) else { return };
    let inside = Rect { min: rect.min + vec2(1.0, 2.0), max: rect.max - 1.0 };
    make_room(canvas, shown);
    canvas.anchored(rect.min, |canvas| {
        canvas.fill_with(shown, |point| {
            let within = (point - inside.min).floor();
            ink.halftone(match inside.contains(point) {
                false => 1.0,
                true if striped => f32::from((within.x + within.y) % 6.0 < 2.0),
                true => 0.5 / (1.0 + (within.y / 2.0).floor()),
            })
        });
    });
}

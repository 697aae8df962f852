use super::prelude::*;
use crate::level::TILE;
use crate::level::theme::ColorRole;
use crate::object::kinds::platform::Platform;
use crate::scene::pose::make_room;

impl Art for Platform {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (object, clock) = (frame.now.object, frame.now.clock);
        let usual = if object.travels() { rgb(0x00afff) } else { frame.cx.color(ColorRole::Top) };
        // One that is about to shoot off trembles first.
        let travel = |ticks| object.rect(clock + ticks).min.distance(frame.now.rect.min);
        let sudden =
            frame.now.is_running && travel(1.0) == 0.0 && travel(24.0) > 0.0 && travel(40.0) > 20.0;
        let tremble = if sudden { (frame.cx.time() / 3 % 2) as f32 } else { 0.0 };
        let ink = ink(tint(self.color, wired_color(frame.now).unwrap_or(usual)), FLOOR).bold();
        // On whole dots and never thinner than one, or it would flicker as it moves.
        let min = snap(frame.rect.min + Vec2::X * tremble, canvas.zoom());
        let size = snap(frame.rect.size(), canvas.zoom()).max(Vec2::ONE);
        if self.one_way {
            frame.pose(SpriteId::Plank).tile(canvas, Rect::new(min.x, min.y, size.x, TILE), ink);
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

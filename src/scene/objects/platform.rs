use super::prelude::*;
use crate::level::TILE;
use crate::level::theme::ColorRole;
use crate::object::kinds::platform::Platform;
use crate::scene::pose::clear_around_solid;

impl Art for Platform {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let &ObjectSnapshot { object, clock, rect, is_running, .. } = frame.snapshot;
        let default = if object.travels() { rgb(0x00afff) } else { frame.cx.color(ColorRole::Top) };
        // A platform trembles just before it shoots off.
        let travel = |ticks| object.rect(clock + ticks).min.distance(rect.min);
        let sudden = is_running && travel(1.0) == 0.0 && travel(24.0) > 0.0 && travel(40.0) > 20.0;
        let tremble = if sudden { (frame.cx.time() / 3 % 2) as f32 } else { 0.0 };
        let color = tint(self.color, wired_color(frame.snapshot).unwrap_or(default));
        let ink = ink(color, FLOOR).bold();
        // On whole dots and never thinner than one, or it would flicker as it moves.
        let min = snap(frame.rect.min + Vec2::X * tremble, canvas.zoom());
        let size = snap(frame.rect.size(), canvas.zoom()).max(Vec2::ONE);
        if let Some(pose) = frame.own_pose(clock as u32) {
            pose.tile(canvas, Rect { min, max: min + size }, ink);
        } else if self.one_way {
            frame.pose(SpriteId::Plank).tile(canvas, Rect::new(min.x, min.y, size.x, TILE), ink);
        } else {
            block(canvas, Rect { min, max: min + size }, ink, object.travels());
        }
    }
}

/// Draws a box with a thick top. A block that can crush has warning stripes, which no rock has.
fn block(canvas: &mut Canvas, rect: Rect, ink: Ink, striped: bool) {
    let Some(visible) = rect.overlap(canvas.view()) else { return };
    let inside = Rect { min: rect.min + vec2(1.0, 2.0), max: rect.max - 1.0 };
    clear_around_solid(canvas, visible);
    canvas.anchored(rect.min, |canvas| {
        canvas.fill_with(visible, |point| {
            let within = (point - inside.min).floor();
            ink.halftone(match inside.contains(point) {
                false => 1.0,
                true if striped => f32::from((within.x + within.y) % 6.0 < 2.0),
                true => 0.5 / (1.0 + (within.y / 2.0).floor()),
            })
        });
    });
}

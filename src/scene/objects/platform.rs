use super::prelude::*;
use crate::object::kinds::platform::Platform;
use crate::scene::pen::noise;

impl Art for Platform {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let (object, clock) = (seen.now.object, seen.now.clock);
        let usual = if object.travels() { CYAN } else { Palette::of(seen.world.level().theme).top };
        // One that is about to shoot off trembles first.
        let travel = |ticks| object.rect(clock + ticks).min.distance(seen.now.rect.min);
        let sudden = seen.now.running
            && travel(1.0) == 0.0
            && travel(24.0) > 0.0
            && travel(40.0) > 20.0
            && !pen.look.calm;
        let tremble = if sudden { (seen.now.tick / 3 % 2) as f32 } else { 0.0 };
        slab(
            pen,
            seen.rect.offset(Vec2::X * tremble),
            tint(self.color, wired_color(seen.now).unwrap_or(usual)),
            self.one_way,
        );
    }
}

fn slab(pen: &mut Pen, rect: Rect, color: Color, one_way: bool) {
    // On whole dots and never thinner than one, or it would flicker as it moves.
    let min = (rect.min * pen.zoom + 0.5).floor() / pen.zoom;
    let rect = Rect { min, max: min + rect.size().max(Vec2::ONE) };
    if one_way {
        return tiled(
            pen,
            Rect::new(min.x, min.y, rect.size().x, 4.0),
            "#### .#.. .... ....",
            color,
        );
    }
    // It need not line up with the cells. Its fill hangs a little low, since the top is what is judged.
    let dimness = if pen.look.shaded && !pen.look.debug { 0.6 } else { 0.8 };
    pen.shade(rect.offset(vec2(0.0, 1.5 / pen.zoom)), mix(color, NIGHT, dimness));
    pen.outline(rect, ink(mix(color, NIGHT, 0.15), TERRAIN));
    pen.fill(Rect { min, max: vec2(rect.max.x, min.y + 1.0) }, ink(color, LIT_EDGE));
    let Some(shown) = rect.grow(-2.0).overlap(pen.view()).filter(|_| rect.size().y > 6.0) else {
        return;
    };
    let [first, last] =
        [shown.min, shown.max].map(|corner| ((corner - min) / 4.0).to_array().map(|n| n as i32));
    for (x, y) in (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| (x, y))) {
        let spot = min + vec2(x as f32, y as f32) * 4.0 + (noise(x, y) % 4) as f32;
        if noise(y, x).is_multiple_of(2) && shown.contains(spot) {
            pen.dot(spot, ink(mix(color, NIGHT, 0.5), TEXTURE));
        }
    }
}

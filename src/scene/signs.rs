//! The text of signs.

use unicode_width::UnicodeWidthStr;

use super::palette::{GOLD, PANEL};
use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::object::Behaviour;
use crate::sim::World;
use crate::util::text::wrap;

/// How near a sign the player has to be to read it.
const READING_DISTANCE: f32 = 20.0;

/// Shows the text of the nearest sign in reach. `plain` picks the wording for a terminal without
/// key releases, and `name_keys` fills in the keys.
pub(crate) fn draw(
    canvas: &mut Canvas,
    camera: Transform,
    world: &World,
    plain: bool,
    name_keys: impl Fn(&str) -> String,
) {
    let mut nearest: Option<(f32, Vec2, String)> = None;
    world.objects_near(world.body().grow(READING_DISTANCE), |snapshot| {
        let distance = snapshot.rect.center().distance(world.body().center());
        if let Behaviour::Sign(sign) = &snapshot.object.behaviour
            && !snapshot.is_gone()
            && distance < nearest.as_ref().map_or(READING_DISTANCE, |best| best.0)
        {
            let text = sign.plain_text.as_ref().filter(|_| plain).or(sign.text.as_ref());
            let text = name_keys(text.map_or("", String::as_str));
            nearest = Some((distance, snapshot.rect.center(), text));
        }
    });
    let Some((_, sign, text)) = nearest else { return };
    let screen = canvas.bounds();
    let lines = wrap(&text, 62.min(canvas.width() as usize / 2).saturating_sub(2).max(1));
    let Some(width) = lines.iter().map(|line| line.width()).max() else { return };
    let size = vec2(width as f32 + 2.0, lines.len() as f32) * CELL;

    // Along the bottom, which is mostly ground, unless the player is down there.
    let (low, feet) = (screen.max.y - size.y, camera.apply(world.body().max).y);
    let top = if feet <= low - CELL.y { low } else { 0.0 };
    let min = vec2(camera.apply(sign).x - size.x / 2.0, top);
    let corner = (Rect { min, max: min + size }.keep_inside(screen).min / CELL).floor() * CELL;
    canvas.shade(Rect { min: corner, max: corner + size }, PANEL);
    for (row, line) in lines.iter().enumerate() {
        let padded = format!(" {line}{} ", " ".repeat(width - line.width()));
        canvas.text(corner + vec2(0.0, row as f32 * CELL.y), &padded, GOLD);
    }
}

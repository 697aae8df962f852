//! What each stroke would cut: a ray to the fruit, and the arrow that cuts it.

use super::label;
use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Circle, Segment, Vec2, vec2};
use crate::scene::options::RenderOptions;
use crate::scene::palette::*;
use crate::scene::pose::snap;
use crate::slicer::{FIELD, Fruit, Preview, Round};

pub(super) fn draw(canvas: &mut Canvas, round: &Round, blade: Color, options: RenderOptions) {
    if round.can_slash() && round.practice.is_none() {
        let line = round.blade.slash_line();
        canvas.dotted_line(line.start, line.end, 6.0, ink(muted(blade), TEXTURE));
    }
    let previews = round.previews();
    for preview in &previews {
        let Some(fruit) = preview.target else { continue };
        // Two neighbouring strokes may go for one fruit. Only the straighter one is shown.
        let alignment = |it: &Preview| it.arrows.normalize().dot(fruit.position - it.path.start);
        let mut rivals = previews.iter().filter(|other| other.target == preview.target);
        if rivals.any(|other| alignment(other) > alignment(preview)) {
            continue;
        }
        draw_preview(canvas, preview, &fruit);
        let is_taught = round.practice.is_some() && keys(preview.arrows).len() == 2;
        if is_taught && canvas.zoom() >= 1.0 && !options.debug {
            let beside = vec2(preview.arrows.x * (11.0 + 6.0 / canvas.zoom()), 0.0);
            label(canvas, fruit.position + beside, &keys(preview.arrows).join(" + "), WHITE);
        }
    }
}

fn draw_preview(canvas: &mut Canvas, preview: &Preview, fruit: &Fruit) {
    let Preview { arrows, path, is_critical, is_near_bomb, .. } = *preview;
    let (color, gap) = match (is_near_bomb, is_critical) {
        (true, _) => (RED, 2.0),
        (false, true) => (GOLD, 1.0),
        (false, false) => (WHITE, 3.0),
    };
    let (center, radius) = (fruit.position, fruit.kind.radius());
    let (direction, distance) = (center - path.start).normalize_and_length();
    let along = |distance: f32| path.start + direction * distance;
    // The arrow goes in front of the fruit, or behind it if the blade is too near.
    let has_room = distance > radius + 15.0;
    let offset = if has_room { -radius - 6.5 } else { radius + 5.0 };
    let at = along(distance + offset).clamp(Vec2::splat(5.0), FIELD - 5.0);
    if distance + offset > 12.0 && has_room {
        let ray = Segment::new(along(6.0), along(distance + offset - 6.0));
        canvas.thick_line(ray.start, ray.end, 5.0, CUT_OUT);
        canvas.dotted_line(
            ray.start,
            ray.end,
            gap / canvas.zoom().min(1.0),
            ink(muted(color), FAINT),
        );
    }
    if canvas.zoom() < 1.0 {
        // Here an arrow of dots would be larger than the fruit.
        let text = if is_near_bomb { "X".into() } else { keys(arrows).concat() };
        return label(canvas, at, &text, color);
    }
    let (at, ink) = (snap(at, canvas.zoom()) + 0.5, strong(color, PLAYER));
    // A warning may lie on the bomb, and must not erase it.
    let eraser = Ink::ERASER.priority(if is_near_bomb { FLOOR } else { PLAYER });
    canvas.fill(Circle::new(at, 5.5), eraser);
    let mut line = |from: Vec2, to: Vec2| canvas.line(at + from, at + to, ink);
    if is_near_bomb {
        [vec2(3.0, 3.0), vec2(3.0, -3.0)].into_iter().for_each(|end| line(-end, end));
    } else {
        // Every line is level, upright or at 45 degrees, so that it is crisp.
        let (half_length, barb) = if keys(arrows).len() == 2 { (3.0, 2.0) } else { (4.0, 3.0) };
        let tip = arrows * half_length;
        line(-tip, tip);
        for side in [arrows.perp(), -arrows.perp()] {
            line(tip, tip + (side - arrows) * barb);
        }
    }
}

/// The keys of a stroke.
fn keys(arrows: Vec2) -> Vec<&'static str> {
    let all = [(-arrows.x, "←"), (-arrows.y, "↑"), (arrows.y, "↓"), (arrows.x, "→")];
    all.into_iter().filter(|key| key.0 > 0.0).map(|key| key.1).collect()
}

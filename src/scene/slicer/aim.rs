//! What each stroke would cut: a ray to the fruit, and the arrow that cuts it.

use super::label;
use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Circle, Segment, Vec2, vec2};
use crate::scene::palette::*;
use crate::scene::pose::{draw_art, snap};
use crate::slicer::{FIELD, Preview, Round};

/// Arrows that point right, and right and down. The other six are mirror images.
const STRAIGHT: [&str; 7] =
    ["...#...", "...##..", "######.", "#######", "######.", "...##..", "...#..."];
const DIAGONAL: [&str; 7] =
    [".#.....", "###...#", ".###.##", "..#####", "...####", "..#####", ".######"];
const WARNING: [&str; 7] =
    ["##...##", "###.###", ".#####.", "..###..", ".#####.", "###.###", "##...##"];

pub(super) fn draw(canvas: &mut Canvas, round: &Round, color: Color) {
    if round.can_slash() && round.practice.is_none() {
        let line = round.blade.slash_line();
        canvas.dotted_line(line.start, line.end, 8.0, ink(dimmed(color), TEXTURE));
    }
    let previews = round.previews();
    for preview in previews.iter().filter(|preview| is_best_for_target(preview, &previews)) {
        draw_preview(canvas, preview, color);
        if let Some(fruit) = preview.target.filter(|_| round.practice.is_some()) {
            let beside =
                vec2(preview.arrows.x * (fruit.kind.radius() + 4.0 + 6.0 / canvas.zoom()), 0.0);
            if preview.arrows.x * preview.arrows.y != 0.0 {
                label(canvas, fruit.position + beside, &keys(preview.arrows).join(" + "), TEXT);
            }
        }
    }
}

/// Two neighbouring strokes may go for one fruit. Only the straighter one is shown.
fn is_best_for_target(preview: &Preview, all: &[Preview]) -> bool {
    let Some(fruit) = preview.target else { return preview.is_near_bomb };
    let alignment = |it: &Preview| it.arrows.normalize().dot(fruit.position - it.path.start);
    all.iter().all(|other| other.target != preview.target || alignment(other) <= alignment(preview))
}

fn draw_preview(canvas: &mut Canvas, preview: &Preview, color: Color) {
    let Preview { arrows, path, target, is_critical, is_near_bomb } = *preview;
    let (color, gap) = match (is_near_bomb, is_critical) {
        (true, _) => (RED, 2.0),
        (false, true) => (GOLD, 1.0),
        (false, false) => (color, 3.0),
    };
    // The arrow goes in front of the fruit, or behind it if the blade is too near.
    let (dot, length) = (1.0 / canvas.zoom().min(1.0), path.delta().length());
    let (distance, radius) = target
        .map_or((length, 0.0), |fruit| (fruit.position.distance(path.start), fruit.kind.radius()));
    let side = if distance > radius + 15.0 || target.is_none() { -1.0 } else { 1.0 };
    let along = |distance: f32| path.start + path.tangent() * distance;
    let at = along(distance + side * (radius + 6.0)).clamp(Vec2::splat(4.0), FIELD - 4.0);
    if distance > radius + 6.0 {
        let ray = Segment::new(along(6.0), along(distance - radius));
        canvas.thick_line(ray.start, ray.end, 5.0, CUT_OUT);
        canvas.dotted_line(ray.start, ray.end, gap * dot, ink(muted(color), FAINT));
    }
    if canvas.zoom() < 0.75 {
        // Here an arrow of dots would be larger than the fruit.
        let text = if is_near_bomb { "x".into() } else { keys(arrows).concat() };
        return label(canvas, at, &text, color);
    }
    let at = snap(at, canvas.zoom()) + 0.5;
    canvas.fill(Circle::new(at, 5.0), Ink::ERASER.priority(PLAYER));
    let art = if is_near_bomb { WARNING.map(String::from) } else { arrow_art(arrows) };
    draw_art(
        canvas,
        &art.each_ref().map(String::as_str),
        at,
        Vec2::splat(dot),
        strong(color, PLAYER),
    );
}

fn arrow_art(arrows: Vec2) -> [String; 7] {
    let mirror = |place: usize, sign: f32| if sign < 0.0 { 6 - place } else { place };
    let pixel = |x, y| {
        let (x, y) = (mirror(x, arrows.x), mirror(y, arrows.y));
        char::from(match arrows.to_array() {
            [_, 0.0] => STRAIGHT[y].as_bytes()[x],
            [0.0, _] => STRAIGHT[x].as_bytes()[y],
            _ => DIAGONAL[y].as_bytes()[x],
        })
    };
    std::array::from_fn(|y| (0..7).map(|x| pixel(x, y)).collect())
}

/// The keys of a stroke.
fn keys(arrows: Vec2) -> Vec<&'static str> {
    let all = [(-arrows.x, "←"), (-arrows.y, "↑"), (arrows.y, "↓"), (arrows.x, "→")];
    all.into_iter().filter(|key| key.0 > 0.0).map(|key| key.1).collect()
}

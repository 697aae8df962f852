//! The two ways out of an overlap, in words and as arrows. The playground shows them too.
//! Each pair is the push that was taken, and then the one that was rejected.

use crate::canvas::{Canvas, Ink};
use crate::geom::Vec2;
use crate::scene::palette::*;

pub const PUSH_INK: Ink = strong(GOLD, OVERLAY + 1);

/// The push and the rejected one, as in `x 0.9`, with enough decimals to tell them apart.
pub fn depths(pushes: [Vec2; 2]) -> [String; 2] {
    let [taken, other] = pushes.map(Vec2::length);
    let least_difference = taken.min(other).min((taken - other).abs());
    let decimals = if least_difference < 0.1 && other != 0.0 && taken != other { 2 } else { 1 };
    pushes.map(|push| format!("{} {:.decimals$}", axis_name(push), push.length()))
}

/// As in `x 0.9 < y 8.0: push left`.
pub fn comparison(pushes: [Vec2; 2]) -> String {
    let ([push, rejected], [taken, other]) = (pushes, depths(pushes));
    let depths = match push.length() - rejected.length() {
        _ if rejected == Vec2::ZERO => taken,
        0.0 => format!("{taken} = {other}"),
        ..0.0 => format!("{taken} < {other}"),
        _ => format!("{other} < {taken}"),
    };
    format!("{depths}: push {}", direction_name(push))
}

pub fn axis_name(push: Vec2) -> &'static str {
    if push.x == 0.0 { "y" } else { "x" }
}

pub fn direction_name(push: Vec2) -> &'static str {
    match (push.x, push.y) {
        (0.0, ..0.0) => "up",
        (0.0, _) => "down",
        (..0.0, _) => "left",
        _ => "right",
    }
}

/// An arrow with a small head: bright for the push that was taken, and dotted for the other.
pub fn draw_push(canvas: &mut Canvas, from: Vec2, to: Vec2, is_taken: bool) {
    let (ink, gap) = if is_taken { (PUSH_INK, 1.0) } else { (ink(GREY, PICKUP), 2.0) };
    let back = (from - to).normalize_or_zero() * 2.0 / canvas.zoom();
    canvas.dotted_line(to, from, gap, ink);
    canvas.polyline(&[to + back + back.perp(), to, to + back - back.perp()], ink);
}

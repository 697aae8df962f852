//! The middle of scene 4: the two ways out of an overlap, as the game's overlay gives them.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::exhibit::*;
use crate::app::overlay::pushes::{axis_name, comparison, depths, direction_name, draw_push};
use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Vec2, minimum_overlap};
use crate::scene::palette::*;

/// The push that takes `a` out of `b`, and the one that lost.
fn pushes(a: Rect, b: Rect) -> Option<[Vec2; 2]> {
    a.intersects(b).then(|| minimum_overlap(a, b, a))
}

pub(super) fn draw(canvas: &mut Canvas, a: Rect, b: Rect) {
    if let Some(pushes) = pushes(a, b) {
        for ((push, depth), is_taken) in pushes.into_iter().zip(depths(pushes)).zip([true, false]) {
            draw_way_out(canvas, a, push, &depth, is_taken);
        }
    }
    tint(canvas, b, PINK);
    if let Some(overlap) = a.overlap(b) {
        canvas.fill(overlap, ink(ORANGE, PICKUP));
    }
    // Each name is on the side that the other box is not.
    let side = (b.center() - a.center()).signum();
    for (rect, away, (name, color)) in [(a, -side, SIDES[0]), (b, side, SIDES[1])] {
        canvas.outline(rect, ink(color, OBJECT));
        write(canvas, rect.center() + away * rect.size() / 4.0, &name.to_string(), color);
    }
}

/// An arrow from the leading side of `a`, across the ground that `push` would take it over.
fn draw_way_out(canvas: &mut Canvas, a: Rect, push: Vec2, depth: &str, is_taken: bool) {
    let (color, gap, outcome) = if is_taken { (GOLD, 2.0, "wins") } else { (GREY, 4.0, "loses") };
    let direction = push.normalize_or_zero();
    // A box's last dots lie inside its edge.
    let half = (a.size() - 1.0 / canvas.zoom()) / 2.0;
    let from = a.min + half + direction * half;
    let [left, right] = [-1.0, 1.0].map(|side| from + direction.perp() * half * side);
    for (start, end) in [(left, left + push), (left + push, right + push), (right, right + push)] {
        canvas.dotted_line(start, end, gap, ink(if is_taken { GOLD } else { DIM }, FAINT));
    }
    draw_push(canvas, from, from + push, is_taken);
    // A row above a level arrow, which it would hide at the edge of the picture.
    let raise = Vec2::NEG_Y * direction.x.abs() * CELL.y / canvas.zoom();
    label(canvas, from + push + raise, direction, &format!("{depth} {outcome}"), color);
}

pub(super) fn lesson(a: Rect, b: Rect) -> Lesson {
    let Some(pushes) = pushes(a, b) else {
        let spans = |(axis, name): (usize, &str)| {
            let [on_a, on_b] = [a, b].map(|rect| span([rect.min[axis], rect.max[axis]]));
            let is_shared = a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis];
            let outcome = if is_shared { "overlap" } else { "do not overlap" };
            working(format!("On {name}, A's {on_a} and B's {on_b} "), outcome)
        };
        let rule = "No push: boxes overlap only if they do on x and on y. Move A into B.";
        return vec![rule.into(), spans((0, "x")), spans((1, "y"))];
    };
    let rule = match pushes[0].length() == pushes[1].length() {
        true => "   The two ways out are equal: a tie goes to y.",
        false => "   Of A's two ways out of B, the shorter wins.",
    };
    let way = |push: Vec2| {
        let direction = direction_name(push);
        let (sides, far, near) = match direction {
            "left" => ("A's right - B's left", a.max.x, b.min.x),
            "right" => ("B's right - A's left", b.max.x, a.min.x),
            "up" => ("A's bottom - B's top", a.max.y, b.min.y),
            _ => ("B's bottom - A's top", b.max.y, a.min.y),
        };
        let (far, near) = (number(far, 1), term(-near, 1));
        let (axis, depth) = (axis_name(push), number(push.length(), 1));
        format!("Way out: {direction:<5}  {axis} = {sides} = {far} {near} = {depth}")
    };
    vec![
        Line::from(vec![comparison(pushes).fg(GOLD).bold(), rule.into()]),
        way(pushes[0]).fg(WHITE).into(),
        way(pushes[1]).fg(GREY).into(),
    ]
}

pub(super) fn readouts(a: Rect, b: Rect) -> Vec<Line<'static>> {
    let mut lines = vec![heading("Minimum overlap", CYAN)];
    let Some(pushes) = pushes(a, b) else {
        return [lines, vec![readout("push A", "none"), Line::default(), Line::default()]].concat();
    };
    for (index, (push, depth)) in pushes.into_iter().zip(depths(pushes)).enumerate() {
        lines.push(choice(&format!("{depth} {}", direction_name(push)), index == 0));
    }
    lines.push(readout("push A", pair(pushes[0], 1)));
    lines
}

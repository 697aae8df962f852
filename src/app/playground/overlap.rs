//! The middle of scene 4: the two ways out of an overlap, as the game's overlay gives them.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::exhibit::*;
use crate::app::overlay::pushes::{comparison, depths, direction_name, draw_push};
use crate::canvas::Canvas;
use crate::geom::{Rect, Vec2, minimum_overlap};
use crate::scene::palette::*;

/// The push that takes `a` out of `b`, and the one that lost.
fn pushes(a: Rect, b: Rect) -> Option<[Vec2; 2]> {
    a.intersects(b).then(|| minimum_overlap(a, b, a))
}

pub(super) fn draw(canvas: &mut Canvas, a: Rect, b: Rect) {
    tint(canvas, b, PINK);
    for (rect, color) in [(a, CYAN), (b, PINK)] {
        canvas.outline(rect, ink(color, OBJECT));
    }
    // Each name is on the side that the other box is not.
    let side = (b.center() - a.center()).signum();
    write(canvas, a.center() - side * a.size() / 4.0, "A", CYAN);
    write(canvas, b.center() + side * b.size() / 4.0, "B", PINK);
    let Some((pushes, overlap)) = pushes(a, b).zip(a.overlap(b)) else { return };
    canvas.fill(overlap, ink(ORANGE, PICKUP));
    for ((push, depth), is_taken) in pushes.into_iter().zip(depths(pushes)).zip([true, false]) {
        let (color, gap, outcome) =
            if is_taken { (GOLD, 2.0, "wins") } else { (DIM, 4.0, "loses") };
        let ended = a.offset(push);
        for side in
            crate::geom::sides(&Rect { max: ended.max - 1.0 / canvas.zoom(), ..ended }.corners())
        {
            canvas.dotted_line(side.start, side.end, gap, ink(color, FAINT));
        }
        // From the leading side of A to where that side ends up.
        let direction = push.normalize_or_zero();
        let from = a.center() + direction * a.size() / 2.0;
        draw_push(canvas, from, from + push, is_taken);
        let text = format!("{depth} {outcome}");
        label(canvas, from + push, direction, &text, if is_taken { GOLD } else { GREY });
    }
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
    let way = |push: Vec2, depth: &str| {
        let direction = direction_name(push);
        let (sides, far, near) = match direction {
            "left" => ("A's right - B's left", a.max.x, b.min.x),
            "right" => ("B's right - A's left", b.max.x, a.min.x),
            "up" => ("A's bottom - B's top", a.max.y, b.min.y),
            _ => ("B's bottom - A's top", b.max.y, a.min.y),
        };
        let (far, near) = (number(far, 1), term(-near, 1));
        format!("{depth} = {sides} = {far} {near}, to get out by going {direction}")
    };
    let [taken, rejected] = depths(pushes);
    vec![
        Line::from(vec![comparison(pushes).fg(GOLD).bold(), rule.into()]),
        way(pushes[0], &taken).fg(WHITE).into(),
        way(pushes[1], &rejected).fg(GREY).into(),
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

//! Scene 1's candidate pairs: each corner of one shape against each side of the other.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::exhibit::*;
use crate::canvas::{CELL, Canvas};
use crate::geom::{Contact, Rect, Shape, contact, vec2};
use crate::scene::palette::*;

/// How many pairs are drawn, with the winner, unless all are asked for.
const PAIRS_DRAWN: usize = 3;

/// For each corner of `shape`, its pair with each side of `other`. A circle or a point is its own
/// only corner and side.
fn pairs(shape: Shape, other: Shape) -> Vec<Vec<Contact>> {
    let parts = |whole: Shape, parts| if whole.hull().count == 1 { vec![whole] } else { parts };
    let corners = parts(shape, shape.hull().vertices().iter().map(|&at| at.into()).collect());
    let sides = parts(other, other.hull().sides().map(Shape::from).collect());
    corners
        .iter()
        .map(|&corner| sides.iter().map(|&side| contact(corner, side)).collect())
        .collect()
}

/// Every pair, the shortest first.
pub(super) fn ranked([a, b]: [Shape; 2]) -> Vec<Contact> {
    let mut all = [pairs(a, b), pairs(b, a)].concat().concat();
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    all
}

/// Draws the pairs that lost. Each has its distance on it, where that is clear of the `taken` boxes.
pub(super) fn draw(canvas: &mut Canvas, shapes: [Shape; 2], all: bool, mut taken: Vec<Rect>) {
    let mut pairs = ranked(shapes);
    // Two corners make the same pair once for each side that ends there.
    pairs.dedup_by(|a, b| {
        a.source.midpoint(a.target).abs_diff_eq(b.source.midpoint(b.target), 0.01)
    });
    for pair in pairs.iter().take(if all { usize::MAX } else { PAIRS_DRAWN }).skip(1) {
        canvas.dotted_line(pair.source, pair.target, 3.0, ink(DIM, TEXTURE));
        let text = number(pair.distance, 1);
        let size = vec2(text.len() as f32 + 1.0, 1.0) * CELL / canvas.zoom();
        let places = [0.5, 0.35, 0.65, 0.2, 0.8].map(|t| pair.source.lerp(pair.target, t));
        let mut places = places.into_iter().map(|at| Rect::from_center(at, size));
        if let Some(place) = places.find(|place| place.first_hit(taken.iter().copied()).is_none()) {
            taken.push(write(canvas, place.center(), &text, GREY));
        }
    }
}

/// Every distance, with a row for each corner and a column for each side. The winner is marked.
pub(super) fn table(shapes: [Shape; 2]) -> Vec<Line<'static>> {
    let gap = contact(shapes[0], shapes[1]).distance;
    let mut lines = Vec::new();
    for (side, (name, color)) in SIDES.into_iter().enumerate() {
        let (other, (other_name, other_color)) = (shapes[1 - side].hull(), SIDES[1 - side]);
        let rows = pairs(shapes[side], shapes[1 - side]);
        let column = |index| match other.count {
            1 => format!("{other_name:>5}"),
            _ => format!("{:>5}", side_name(other_name, index)),
        };
        let columns = String::from_iter((0..other.sides().count()).map(column));
        lines.push(Line::from(vec!["to ".fg(GREY), columns.fg(other_color)]));
        for (index, row) in rows.iter().enumerate() {
            let cell = |pair: &Contact| -> Span {
                let text = number(pair.distance, usize::from(pair.distance < 99.9));
                // Reversed, so that it shows without colour.
                let is_winner = gap > 0.0 && pair.distance < gap + 0.001;
                let text = format!("{text:>5}");
                if is_winner { text.fg(GOLD).bold().reversed() } else { text.fg(GREY) }
            };
            let corner =
                if rows.len() == 1 { format!("{name}  ") } else { format!("{name}{index} ") };
            lines.push([corner.fg(color)].into_iter().chain(row.iter().map(cell)).collect());
        }
    }
    lines
}

/// As in `b2`: a side has a small letter, where a corner has a capital.
pub(super) fn side_name(shape: char, index: usize) -> String {
    format!("{}{index}", shape.to_ascii_lowercase())
}

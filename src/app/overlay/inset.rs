//! The magnified view of the player's box, and of one contact being resolved.

use super::contacts::LoggedContact;
use super::pushes::{depths, draw_push};
use crate::canvas::{CELL, Canvas, Ink};
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::physics::{Contact, Surface};
use crate::scene::debug::{self, BODY_INK, BoundsStyle};
use crate::scene::palette::*;
use crate::scene::{dotted_rect, snap};
use crate::sim::World;

/// How much of the level shows around the box, in all.
const MARGIN: Vec2 = vec2(6.0, 4.5);
pub const OVERLAP_INK: Ink = ink(ORANGE, PLAYER + 1);

/// Most overlaps are too thin to see even magnified, so a small one is drawn larger: in proportion
/// while it fits a tile, and never thinner than most of a dot.
fn exaggerated(pushes: [Vec2; 2]) -> [Vec2; 2] {
    let [a, b] = pushes.map(Vec2::length);
    let factor = (1.2 / a.min(b)).min(3.5 / a.max(b)).max(1.0);
    pushes.map(|push| push.normalize_or_zero() * (push.length() * factor).max(0.7))
}

/// Returns the part of the level that it shows.
pub fn draw(canvas: &mut Canvas, world: &World, logged: Option<&LoggedContact>) -> Rect {
    let body = logged.map_or(world.body(), |it| it.contact.attempted.offset(it.contact.push));
    let room = canvas.bounds().size();
    let zoom = (room / (body.size() + MARGIN)).min_element();
    let zoom = if zoom < 1.0 { zoom.max(0.01) } else { zoom.floor() };
    // Off centre toward the solid, or else toward the feet.
    let bias = logged.map_or(Vec2::Y, |it| -it.contact.push.normalize_or_zero());
    let origin = ((body.center() + bias) * zoom - room / 2.0).round();
    canvas.transformed(Transform::IDENTITY.scale(zoom).offset(-origin), |canvas| {
        debug::draw_level(canvas, world);
        match logged {
            Some(logged) => draw_contact(canvas, logged),
            None => debug::draw_player(canvas, world),
        }
        canvas.view()
    })
}

fn draw_contact(canvas: &mut Canvas, logged: &LoggedContact) {
    let Contact { attempted, solid, push, rejected, .. } = logged.contact;
    let (zoom, dot) = (canvas.zoom(), 1.0 / canvas.zoom());
    let [shown, shown_rejected] = exaggerated([push, rejected]).map(|push| snap(push, zoom));
    let moved = attempted.min + push + rejected - shown - shown_rejected;
    let attempted = attempted.offset(snap(moved, zoom) - attempted.min);
    let ended = attempted.offset(shown);

    // The other solids turn grey, for the one that matters.
    canvas.recolor(|color| ink(if color == BLUE { DIM } else { color }, FAINT));
    let is_plank = solid.surface == Surface::OneWay;
    canvas.fill(solid.shape(), ink(BLUE, PROP).halftone(0.25));
    if is_plank { BoundsStyle::OneWay } else { BoundsStyle::Solid }.draw(canvas, solid.shape());

    if let Some(overlap) = attempted.overlap(solid.collision_box(logged.contact.attempted)) {
        canvas.fill(overlap, OVERLAP_INK);
    }
    draw_attempt(canvas, attempted);
    canvas.outline(ended, BODY_INK.priority(PLAYER));

    // Both ways out, from the middle of the box, each with its length beyond its tip.
    let both = attempted.union(ended);
    let (center, cell) = (attempted.overlap(ended).unwrap_or(ended).center(), CELL * dot);
    let write = |canvas: &mut Canvas, middle: Vec2, text: &str, color| {
        canvas.text(middle - cell * vec2(text.len() as f32 - 1.0, 0.0) / 2.0, text, color);
    };
    let ways = [(shown, true), (shown_rejected, false)];
    for ((way, is_taken), label) in ways.into_iter().zip(depths([push, rejected])) {
        let Some(direction) = way.try_normalize() else { continue };
        let tip = canvas.view().grow(-6.0 * dot).closest_point(center + way + direction * dot);
        draw_push(canvas, center, tip, is_taken);
        let at = match direction.x {
            0.0 => tip + direction * cell.y,
            side => {
                let beside = (both.size().x + cell.x * (label.len() + 2) as f32) / 2.0;
                let is_in_the_way = !both.contains(tip);
                vec2(
                    both.center().x + side * beside,
                    center.y - f32::from(is_in_the_way) * 1.5 * cell.y,
                )
            }
        };
        if zoom >= 3.0 {
            write(canvas, at, &label, if is_taken { GOLD } else { GREY });
        }
    }
    let end = if (shown + shown_rejected).y < 0.0 { 0.75 } else { -0.75 };
    if zoom >= 4.0 {
        write(canvas, center + ended.size() * vec2(0.0, end * 0.4), "ended", GREEN);
    }
}

pub fn draw_attempt(canvas: &mut Canvas, rect: Rect) {
    dotted_rect(canvas, Rect { max: rect.max - 1.0 / canvas.zoom(), ..rect }, ink(WHITE, PLAYER));
}

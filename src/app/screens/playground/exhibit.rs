//! What a scene of the playground has to offer, and the helpers that all of them draw with.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use crate::app::widgets::fact;
use crate::geom::{Circle, Contact, Rect, Shape, Vec2, vec2};
use crate::scene::Pen;
use crate::scene::palette::*;

/// What 80 x 23 leaves beside the panel.
pub(super) const FIELD: Rect = Rect { min: Vec2::ZERO, max: vec2(108.0, 80.0) };

pub(super) trait Exhibit {
    /// One line on what to try.
    fn advice(&self) -> &'static str;
    /// What can be moved, by name and place.
    fn handles(&self) -> Vec<(String, Vec2)>;
    fn drag(&mut self, handle: usize, by: Vec2);
    fn turn(&mut self, handle: usize, radians: f32);
    fn draw(&self, pen: &mut Pen);
    fn readings(&self) -> Vec<Line<'static>>;

    /// The handle that a click at `at` takes, given the one that is near it.
    fn grab(&self, _at: Vec2, near: Option<usize>) -> Option<usize> {
        near
    }
    fn hover(&mut self, _at: Vec2) {}
    /// Its own keys, which are also buttons in the panel.
    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// Does what a key of its own asks, and returns the handle that is chosen afterwards.
    fn act(&mut self, _key: char, chosen: usize) -> usize {
        chosen
    }
    fn is_moving(&self) -> bool {
        false
    }
    fn tick(&mut self) {}
}

pub(super) fn named<const N: usize>(names: [&str; N], places: [Vec2; N]) -> Vec<(String, Vec2)> {
    names.into_iter().map(String::from).zip(places).collect()
}

pub(super) fn heading(text: impl Into<String>, color: Color) -> Line<'static> {
    text.into().fg(color).bold().into()
}

pub(super) fn verdict(found: Contact) -> Line<'static> {
    match (found.distance > 0.0, found.depth > 0.0) {
        (true, _) => heading("Apart", GOLD),
        (_, true) => heading("Overlapping", RED),
        _ => heading("Touching", GREEN),
    }
}

pub(super) fn reading(label: &str, value: impl Into<String>) -> Line<'static> {
    fact(label, 10, value, WHITE)
}

/// With no minus sign on a zero.
pub(super) fn number(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.bytes().all(|byte| b"-0.".contains(&byte)) { text.replace('-', "") } else { text }
}

pub(super) fn pair(point: Vec2, decimals: usize) -> String {
    format!("{}, {}", number(point.x, decimals), number(point.y, decimals))
}

pub(super) fn knob(pen: &mut Pen, at: Vec2, color: Color) {
    pen.fill(Circle::new(at, 1.6 / pen.zoom.sqrt()), ink(color, HAZARD));
}

/// Text a little way from a point, clear of its knob.
pub(super) fn label(pen: &mut Pen, at: Vec2, away: Vec2, text: &str, color: Color) {
    let size = vec2(text.len() as f32 * 2.0, 4.0) / pen.zoom;
    let center = at + away.normalize_or(Vec2::NEG_Y) * (size / 2.0 + 4.0 / pen.zoom.sqrt());
    let room = Rect::from_center(center, size).keep_inside(pen.view());
    pen.text(room.min + vec2(1.0, 2.0) / pen.zoom, text, color);
}

/// A shape's outline, and its bounding box if those are asked for.
pub(super) fn figure(pen: &mut Pen, shape: impl Into<Shape>, color: Color) {
    let shape = shape.into();
    pen.outline(shape, ink(color, OBJECT));
    bounds(pen, shape.bounds());
}

pub(super) fn bounds(pen: &mut Pen, rect: Rect) {
    if pen.look.debug {
        dashed(pen, rect, GREEN);
    }
}

pub(super) fn dashed(pen: &mut Pen, rect: Rect, color: Color) {
    let corners = rect.corners();
    (0..4).for_each(|side| {
        pen.dotted(corners[side], corners[(side + 1) % 4], 2.0, ink(color, FAINT))
    });
}

/// A dark wash over the cells inside a shape.
pub(super) fn wash(pen: &mut Pen, inside: impl Fn(Vec2) -> bool, within: Rect, color: Color) {
    let Some(shown) = within.overlap(pen.view()) else { return };
    let cell = crate::canvas::CELL;
    let (first, last) = ((pen.to_dots(shown.min) / cell).floor(), pen.to_dots(shown.max) / cell);
    for row in first.y as u32..=last.y as u32 {
        for column in first.x as u32..=last.x as u32 {
            let min = vec2(column as f32, row as f32) * cell;
            if inside(pen.origin + (min + cell / 2.0) / pen.zoom) {
                pen.canvas.shade(Rect { min, max: min + cell }, mix(color, NIGHT, 0.84));
            }
        }
    }
}

//! The trait of a playground scene, and the helpers that the scenes share.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use crate::app::widgets::labelled_value;
use crate::canvas::Canvas;
use crate::geom::{AnyShape, Circle, Contact, Rect, Vec2, vec2};
use crate::scene::palette::*;

/// The area in dots that an 80 x 23 screen leaves beside the panel.
pub(super) const FIELD: Rect = Rect { min: Vec2::ZERO, max: vec2(108.0, 80.0) };

pub(super) trait Exhibit {
    /// One line on what to try.
    fn hint(&self) -> &'static str;
    /// The name and position of each point that can be dragged.
    fn handles(&self) -> Vec<(String, Vec2)>;
    fn drag(&mut self, handle: usize, by: Vec2);
    fn turn(&mut self, handle: usize, radians: f32);
    fn draw(&self, canvas: &mut Canvas);
    /// The boxes to show when bounds are asked for.
    fn bounds(&self) -> Vec<Rect>;
    fn readouts(&self) -> Vec<Line<'static>>;

    /// The handle that a click at `at` selects. `near` is the nearest handle in reach.
    fn grab(&self, _at: Vec2, near: Option<usize>) -> Option<usize> {
        near
    }
    fn hover(&mut self, _at: Vec2) {}
    /// The scene's own keys, which are also buttons in the panel.
    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
    /// Handles a key of `actions`, and returns the handle to select.
    fn on_key(&mut self, _key: char, selected: usize) -> usize {
        selected
    }
    fn is_moving(&self) -> bool {
        false
    }
    fn tick(&mut self) {}
}

pub(super) fn named<const N: usize>(names: [&str; N], positions: [Vec2; N]) -> Vec<(String, Vec2)> {
    names.into_iter().map(String::from).zip(positions).collect()
}

pub(super) fn heading(text: impl Into<String>, color: Color) -> Line<'static> {
    text.into().fg(color).bold().into()
}

pub(super) fn verdict(contact: Contact) -> Line<'static> {
    match (contact.distance > 0.0, contact.depth > 0.0) {
        (true, _) => heading("Apart", GOLD),
        (_, true) => heading("Overlapping", RED),
        _ => heading("Touching", GREEN),
    }
}

pub(super) fn readout(label: &str, value: impl Into<String>) -> Line<'static> {
    labelled_value(label, 10, value, WHITE)
}

/// Formats a number, with no minus sign on a zero.
pub(super) fn number(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.bytes().all(|byte| b"-0.".contains(&byte)) { text.replace('-', "") } else { text }
}

pub(super) fn pair(point: Vec2, decimals: usize) -> String {
    format!("{}, {}", number(point.x, decimals), number(point.y, decimals))
}

pub(super) fn knob(canvas: &mut Canvas, at: Vec2, color: Color) {
    canvas.fill(Circle::new(at, 1.6 / canvas.zoom().sqrt()), strong(color, HAZARD));
}

/// Text a little way from a point, clear of its knob.
pub(super) fn label(canvas: &mut Canvas, at: Vec2, away: Vec2, text: &str, color: Color) {
    let size = vec2(text.len() as f32 * 2.0, 4.0) / canvas.zoom();
    let center = at + away.normalize_or(Vec2::NEG_Y) * (size / 2.0 + 4.0 / canvas.zoom().sqrt());
    let room = Rect::from_center(center, size).keep_inside(canvas.view());
    canvas.text(room.min + vec2(1.0, 2.0) / canvas.zoom(), text, color);
}

/// A sparse halftone inside a shape.
pub(super) fn tint<'a>(canvas: &mut Canvas, shape: impl Into<AnyShape<'a>>, color: Color) {
    canvas.fill(shape, ink(dimmed(color), BACKDROP).halftone(0.25));
}

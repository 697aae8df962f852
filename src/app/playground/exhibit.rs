//! The trait of a playground scene, and the helpers that the scenes share.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use crate::app::widgets::labelled_value;
use crate::canvas::{CELL, Canvas};
use crate::geom::{AnyShape, Circle, Contact, Rect, Vec2, vec2};
use crate::scene::palette::*;

/// The area in dots that an 80 x 24 screen leaves for the picture.
pub(super) const FIELD: Rect = Rect { min: Vec2::ZERO, max: vec2(108.0, 72.0) };
/// The name and colour of each of two shapes.
pub(super) const SIDES: [(char, Color); 2] = [('A', CYAN), ('B', PINK)];
pub(super) const LESSON_ROWS: u16 = 3;

/// At most [`LESSON_ROWS`] lines of 78 columns.
pub(super) type Lesson = Vec<Line<'static>>;

pub(super) trait Exhibit {
    /// One line on what to try.
    fn hint(&self) -> &'static str;
    /// What is being worked out, with the live numbers in the formula.
    fn lesson(&self, selected: usize) -> Lesson;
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

/// A line of a lesson: words, and the sum that they lead to.
pub(super) fn working(words: impl Into<String>, sum: impl Into<String>) -> Line<'static> {
    Line::from(vec![words.into().into(), sum.into().fg(WHITE).bold()])
}

/// One of several cases, marked if it is the one that holds.
pub(super) fn choice(text: &str, holds: bool) -> Line<'static> {
    if holds { heading(format!("▸ {text}"), GOLD) } else { format!("  {text}").fg(GREY).into() }
}

/// Formats a number, with no minus sign on a zero.
pub(super) fn number(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.bytes().all(|byte| b"-0.".contains(&byte)) { text.replace('-', "") } else { text }
}

/// A number that is added in a sum, as in `+ 3` or `- 3`.
pub(super) fn term(value: f32, decimals: usize) -> String {
    format!("{} {}", if value < 0.0 { '-' } else { '+' }, number(value.abs(), decimals))
}

/// A number that is multiplied, in brackets if it is negative.
pub(super) fn factor(value: f32, decimals: usize) -> String {
    let text = number(value, decimals);
    if text.starts_with('-') { format!("({text})") } else { text }
}

pub(super) fn span([from, to]: [f32; 2]) -> String {
    format!("{}..{}", number(from, 1), number(to, 1))
}

pub(super) fn pair(point: Vec2, decimals: usize) -> String {
    format!("{}, {}", number(point.x, decimals), number(point.y, decimals))
}

pub(super) fn knob(canvas: &mut Canvas, at: Vec2, color: Color) {
    canvas.fill(Circle::new(at, 1.6 / canvas.zoom().sqrt()), strong(color, HAZARD));
}

fn text_size(canvas: &Canvas, text: &str) -> Vec2 {
    vec2(text.chars().count() as f32, 1.0) * CELL / canvas.zoom()
}

/// Text around a point, moved if need be to stay in view. Returns the box that it takes.
pub(super) fn write(canvas: &mut Canvas, center: Vec2, text: &str, color: Color) -> Rect {
    let room = Rect::from_center(center, text_size(canvas, text)).keep_inside(canvas.view());
    canvas.text(room.min + CELL / 2.0 / canvas.zoom(), text, color);
    room
}

/// Text a little way from a point, clear of its knob.
pub(super) fn label(canvas: &mut Canvas, at: Vec2, away: Vec2, text: &str, color: Color) -> Rect {
    let distance = text_size(canvas, text) / 2.0 + 4.0 / canvas.zoom().sqrt();
    write(canvas, at + away.normalize_or(Vec2::NEG_Y) * distance, text, color)
}

/// A sparse halftone inside a shape.
pub(super) fn tint<'a>(canvas: &mut Canvas, shape: impl Into<AnyShape<'a>>, color: Color) {
    canvas.fill(shape, ink(dimmed(color), BACKDROP).halftone(0.25));
}

//! The debug overlay of a level: a magnified inset, a line for each contact, a readout and a legend.
//! They lie beside the picture and never on it. What they say of a contact is the resolver's own record.

mod contacts;
mod inset;
pub mod pushes;

pub use contacts::ContactLog;
use contacts::LoggedContact;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::context::Context;
use super::widgets::{self, pad};
use crate::canvas::{CELL, Canvas};
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::scene::debug::BoundsStyle;
use crate::scene::palette::*;
use crate::sim::World;
use crate::terminal::Frame;

/// At full speed a new contact stays in view for this many ticks, or nobody could read it.
const HOLD_TICKS: u32 = 45;

/// The overlay of one frame.
pub struct Overlay<'a> {
    world: &'a World,
    contacts: Vec<LoggedContact>,
    /// What is left for the level's picture.
    pub picture: Area,
    inset: Area,
    contact_lines: Area,
    readout: Area,
    legend: Area,
}

impl<'a> Overlay<'a> {
    pub fn new(area: Area, world: &'a World, log: &ContactLog, is_full_speed: bool) -> Self {
        let held = log
            .last_new(world.tick())
            .filter(|tick| is_full_speed && tick + HOLD_TICKS > world.tick());
        let is_tall = area.height >= 16;
        let heights = if is_tall { [3, 1, 1] } else { [2, 1, 0] }.map(Constraint::Length);
        let [top, contact_lines, readout, legend] =
            Layout::vertical([Constraint::Fill(1)].into_iter().chain(heights)).areas(area);
        let width = if area.width < 60 {
            0
        } else {
            (top.height * 2 - top.height / 4).max(18).min(area.width * 2 / 5)
        };
        let picture = Area { width: top.width - width, ..top };
        let inset = Area { x: picture.right(), width, ..top };
        let contacts = log.at(held.unwrap_or(world.tick()));
        Self { world, contacts, picture, inset, contact_lines, readout, legend }
    }

    /// Draws all that lies beside the picture. Returns the part of the level that the inset shows.
    pub fn draw(&self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) -> Option<Rect> {
        self.draw_text(buffer, frame);
        cx.paint(buffer, self.legend, |canvas, _, _| draw_legend(canvas));
        let first = self.contacts.first();
        let (title, color) = match first {
            Some(it) if it.is_new && self.inset.width < 28 => (" NEW ".into(), GOLD),
            Some(it) if it.is_new => (format!(" NEW CONTACT, tick {} ", it.tick), GOLD),
            Some(_) => (" touching ".into(), GREY),
            None => (" no contact ".into(), GREY),
        };
        let border = if color == GOLD { GOLD } else { DIM };
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        let inside = block.inner(self.inset);
        cx.paint(buffer, self.inset, |_, _, _| {});
        block.title(Line::from(title.fg(color)).centered()).render(self.inset, buffer);
        (!inside.is_empty()).then(|| {
            cx.paint(buffer, inside, |canvas, _, _| inset::draw(canvas, self.world, first))
        })
    }

    /// Marks the picture: the part that is `magnified`, and a ring where a contact is new.
    pub fn mark(&self, canvas: &mut Canvas, magnified: Option<Rect>) {
        if let Some(rect) = magnified {
            for corner in rect.grow(1.0).corners() {
                let inward = (rect.center() - corner).signum() * 2.0;
                let bracket = [corner + inward * Vec2::X, corner, corner + inward * Vec2::Y];
                canvas.polyline(&bracket, ink(TEXT, PLAYER));
            }
        }
        for logged in self.contacts.iter().filter(|it| it.is_new && it.tick == self.world.tick()) {
            canvas.outline(Circle::new(logged.contact.attempted.center(), 12.0), pushes::PUSH_INK);
        }
    }

    fn draw_text(&self, buffer: &mut Buffer, frame: &Frame) {
        let cost = format!("{:.0} fps  {} B/frame", frame.rate, frame.bytes);
        widgets::fill(buffer, self.contact_lines);
        if self.contacts.len() < self.contact_lines.height.into() && frame.rate > 0.0 {
            let last_row = widgets::split_bottom(self.contact_lines, 1).1;
            widgets::status_line(buffer, last_row, Line::default(), &[("", &cost)]);
        }
        let line = |logged: &LoggedContact| {
            let (color, second) = if logged.is_new { (GOLD, WHITE) } else { (TEXT, GREY) };
            let comparison = pushes::comparison([logged.contact.push, logged.contact.rejected]);
            let comparison = pad(&format!(" {comparison}"), 30);
            whole_spans(self.contact_lines, [comparison.fg(color), logged.explanation().fg(second)])
        };
        widgets::lines(buffer, self.contact_lines, &Vec::from_iter(self.contacts.iter().map(line)));

        let (world, body) = (self.world, self.world.body());
        let (column, row) = world.feet_tile();
        let line = world
            .level()
            .line_of_row(row)
            .map(|line| format!(", file line {line}"))
            .unwrap_or_default();
        let (Vec2 { x, y }, Vec2 { x: vx, y: vy }) = (body.min, world.velocity() + 0.0);
        let readout = whole_spans(
            self.readout,
            [
                if world.on_ground() { "On Ground".fg(GREEN) } else { "In Air   ".fg(CYAN) },
                format!("  column {column} row {row}{line}").fg(WHITE),
                format!("  x {x:.1} y {y:.1}").fg(GREY),
                format!("  vx {vx:.0} vy {vy:.0}").fg(GREY),
                format!("  tick {}", world.tick()).fg(GREY),
            ],
        );
        widgets::status_line(buffer, self.readout, readout, &[]);
    }
}

/// As many of `spans` as fit whole in a row of `area`.
fn whole_spans<'a>(area: Area, spans: impl IntoIterator<Item = Span<'a>>) -> Line<'a> {
    let mut width = 0;
    spans
        .into_iter()
        .take_while(|span| (width += span.width(), width < area.width.into()).1)
        .collect()
}

/// A sample of each pattern, drawn as in the picture.
fn draw_legend(canvas: &mut Canvas) {
    let mut x = CELL.x;
    let mut entry = |name: &str, draw: &dyn Fn(&mut Canvas, Rect)| {
        draw(canvas, Rect::new(x, 0.0, 3.0 * CELL.x, CELL.y));
        canvas.text(vec2(x + 4.0 * CELL.x, 0.0), name, GREY);
        x += (name.len() + 5) as f32 * CELL.x;
    };
    entry("solid", &|canvas, rect| BoundsStyle::Solid.draw(canvas, rect));
    entry("plank", &|canvas, rect| BoundsStyle::OneWay.draw(canvas, rect));
    entry("hurts", &|canvas, rect| canvas.fill(rect, DANGER.halftone(0.5)));
    entry("pickup", &|canvas, rect| BoundsStyle::Trigger.draw(canvas, rect));
    entry("tried", &inset::draw_attempt);
    entry("overlap", &|canvas, rect| canvas.fill(rect, inset::OVERLAP_INK));
    entry("push", &|canvas, rect| {
        pushes::draw_push(canvas, rect.min + Vec2::Y, rect.max - vec2(1.0, 3.0), true)
    });
}

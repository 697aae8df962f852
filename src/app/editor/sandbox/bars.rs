//! Draws the sandbox: the tabs, the room with the cursor, the tools or the sliders, and the hints.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::feel::SLIDERS;
use super::tools::{TOOLS, Tool};
use super::{Command, KEYS, MODES, Mode, Sandbox};
use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::editor::view::jump_arc;
use crate::app::widgets;
use crate::canvas::Canvas;
use crate::geom::{Rect, Vec2};
use crate::object::{Behaviour, Kind};
use crate::scene::palette::*;
use crate::scene::{self, DrawContext};
use crate::sim::World;
use crate::terminal::Frame;

const SLIDER_WIDTH: u16 = 13;

impl Sandbox {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let [one, rest] = [Constraint::Length(1), Constraint::Fill(1)];
        let [tabs, room, tools, hints, status] =
            Layout::vertical([one, rest, one, one, one]).areas(buffer.area);
        self.draw_room(buffer, room, frame, cx);

        self.buttons.clear();
        let names = self
            .tabs
            .iter()
            .enumerate()
            .map(|(tab, name)| (format!("{tab} {name}"), Command::Scene(tab)));
        self.buttons.tabs(buffer, tabs, 0, names);
        if self.mode == Mode::Sliders {
            self.draw_sliders(buffer, tools, hints);
        } else {
            let names = TOOLS
                .iter()
                .enumerate()
                .map(|(index, tool)| (tool.name().into(), Command::Tool(index)));
            self.buttons.tabs(buffer, tools, self.tool, names);
            self.draw_hints(buffer, hints, cx);
        }
        self.draw_status(buffer, status, cx);
    }

    fn draw_room(&mut self, buffer: &mut Buffer, area: Area, frame: &Frame, cx: &mut Context) {
        let (world, cursor) = (self.session.world(), self.cursor_bounds());
        let is_building = self.mode == Mode::Cursor || !self.drag.is_empty();
        let shows_arc = self.mode == Mode::Sliders || world.tick() < self.arc_until;
        let arc =
            (shows_arc && world.on_ground()).then(|| jump_arc(world, world.player().facing, None));
        let target = self
            .target()
            .filter(|_| is_building)
            .map(|id| world.colliders().snapshot(id as u32).rect);
        // The room must not scroll under the mouse.
        self.session.view.scene.focus = (self.mode == Mode::Cursor && cx.debug).then_some(cursor);
        self.session.prepare_view(cx);
        let extra = |canvas: &mut Canvas, cx: &DrawContext| {
            for &point in arc.iter().flatten() {
                canvas.clear_around(Rect::from_corners(point, point), 2.0, SCENERY);
                canvas.dot(point, strong(GREEN, OBJECT));
            }
            if is_building {
                scene::draw_wires(canvas, cx.world);
                draw_idle_beams(canvas, cx.world);
                draw_corners(canvas, target.unwrap_or(cursor).grow(1.0));
                canvas.shade(cursor, rgb(if target.is_some() { 0x00005f } else { 0x005fd7 }));
            }
        };
        self.viewport = self.session.view.draw_in(buffer, area, frame, cx, extra);
    }

    /// Draws keys and what they do, each as a button if it has a command.
    fn draw_keys(
        &mut self,
        buffer: &mut Buffer,
        area: Area,
        keys: &[(&str, &str, Option<Command>)],
    ) {
        let mut area = area;
        for &(key, what, command) in keys {
            let line = Line::from(vec![format!(" {key} ").fg(WHITE), format!("{what} ").fg(GREY)]);
            let Some(left) = area.width.checked_sub(line.width() as u16) else { continue };
            let own = Area { width: area.width - left, ..area };
            widgets::lines(buffer, own, &[line]);
            command.inspect(|&command| self.buttons.add(own, command));
            (area.x, area.width) = (own.right(), left);
        }
    }

    fn draw_hints(&mut self, buffer: &mut Buffer, area: Area, cx: &Context) {
        let key = |command, what| (KEYS.key_for(command), what, Some(command));
        let target = self.target().filter(|_| self.mode == Mode::Cursor || self.held.is_some());
        let title = match target {
            Some(index) => format!(" {}:", self.describe(index)),
            None if self.session.timeline.frozen => " FROZEN".into(),
            None if !self.session.level.tuning.resolver_guards => " TEXTBOOK".into(),
            None => String::new(),
        };
        let kind = target.map(|index| self.session.level.objects[index].kind);
        let (tool, label) = (TOOLS[self.tool], |action| cx.settings.bindings.label(action));
        let (jump, dash) = (label(Action::Jump), label(Action::Dash));
        let place = match tool {
            Tool::Tile(' ', _) => "erase".into(),
            _ => format!("place {}", tool.name()),
        };
        let (place, choose) = (key(Command::Place, place.as_str()), ("[ ]", "tool", None));
        let keys = match (kind, self.mode) {
            _ if self.held.is_some() => vec![
                ("←↑↓→", "carry", None),
                key(Command::Grab, "throw"),
                key(Command::Place, "put down"),
            ],
            (Some(kind), _) => {
                let wire = key(
                    Command::Wire,
                    if kind == Kind::Switch { "change" } else { "wire to a switch" },
                );
                let turn = (kind == Kind::Laser).then(|| key(Command::Turn(45.0), "turn"));
                turn.into_iter()
                    .chain([wire, key(Command::Grab, "grab"), key(Command::Erase, "erase")])
                    .collect()
            }
            (_, Mode::Cursor) => {
                let paint = tool.paints().then_some(("Shift+←→", "paint", None));
                let more = [
                    key(Command::Erase, "erase"),
                    key(Command::Undo(true), "undo"),
                    ("r", "restart", None),
                ];
                [choose, place].into_iter().chain(paint).chain(more).collect()
            }
            _ => vec![
                choose,
                place,
                key(Command::Grab, "grab"),
                ("←→", "run", None),
                (&jump, "jump", None),
                (&dash, "dash", None),
            ],
        };
        widgets::fill(buffer, area);
        let width = (title.chars().count() as u16).min(area.width);
        widgets::lines(buffer, area, &[title.fg(GOLD).into()]);
        self.draw_keys(
            buffer,
            Area { x: area.x + width, width: area.width - width, ..area },
            &keys,
        );
    }

    fn draw_sliders(&mut self, buffer: &mut Buffer, names: Area, bars: Area) {
        widgets::fill(buffer, names.union(bars));
        for (index, slider) in SLIDERS.iter().enumerate() {
            let (x, value) =
                (index as u16 * SLIDER_WIDTH, slider.value(&self.session.level.tuning));
            let (mark, color) = if index == self.slider { ('▸', GOLD) } else { (' ', GREY) };
            let label = format!("{mark}{} {value}", slider.name).fg(color);
            widgets::lines(
                buffer,
                Area { x, width: SLIDER_WIDTH, ..names }.intersection(names),
                &[label.into()],
            );
            let last = SLIDER_WIDTH - 3;
            let knob = (slider.share(value) * f32::from(last)).round() as u16;
            let cells = (0..=last).map(|cell| {
                let symbol = if cell == knob {
                    "●".fg(color)
                } else {
                    "─".fg(if cell < knob { color } else { DIM })
                };
                (Line::from(symbol), Command::Slider(index, f32::from(cell) / f32::from(last)))
            });
            self.buttons.row(
                buffer,
                Area { x: x + 1, width: last + 1, ..bars }.intersection(bars),
                cells,
            );
        }
    }

    fn draw_status(&mut self, buffer: &mut Buffer, area: Area, cx: &Context) {
        let [tab, modes, rest] = Layout::horizontal([
            Constraint::Length(5),
            Constraint::Length(20),
            Constraint::Fill(1),
        ])
        .areas(area);
        widgets::fill(buffer, area);
        widgets::lines(buffer, tab, &[" Tab:".fg(WHITE).into()]);
        let names = MODES.map(|(mode, name)| (name.into(), Command::Mode(mode)));
        self.buttons.tabs(buffer, modes, self.mode as usize, names);

        let timeline = &self.session.timeline;
        let resolver =
            if self.session.level.tuning.resolver_guards { "our resolver" } else { "textbook" };
        let feel = format!("feel: {}", self.feel_name());
        let [feel, resolver] =
            [("f", &*feel, Some(Command::Feel)), ("v", resolver, Some(Command::Resolver))];
        let [freeze, step, back, next, slow] =
            timeline.hints("next hit").map(|(key, what)| (key, what, None));
        let [help, bounds, rewind] =
            [("?", "help", None), ("b", "bounds", None), ("<", "rewind", None)];
        let keys = match self.mode {
            _ if cx.debug => vec![freeze, step, back, next, bounds, help],
            _ if timeline.frozen || timeline.speed() != 1.0 => {
                vec![freeze, rewind, step, slow, bounds, help]
            }
            Mode::Sliders => vec![("↑↓←→", "set", None), feel, resolver, help],
            _ => vec![freeze, rewind, ("^S", "save", Some(Command::Save)), bounds, help],
        };
        self.draw_keys(buffer, rest, &keys);
    }
}

/// Where each laser that is switched off would shine.
fn draw_idle_beams(canvas: &mut Canvas, world: &World) {
    world.objects_near(canvas.view(), |snapshot| {
        if let (Behaviour::Laser(laser), true) = (&snapshot.object.behaviour, snapshot.is_off) {
            for segment in world.colliders().beam(laser.ray(snapshot), laser.range, 0.0).segments()
            {
                canvas.dotted_line(segment.start, segment.end, 2.0, ink(RED, PROP));
            }
        }
    });
}

/// Brackets at the corners, which leave what is inside them to be seen.
fn draw_corners(canvas: &mut Canvas, rect: Rect) {
    canvas.clear_around(rect, 2.0, SCENERY);
    for corner in (Rect { max: rect.max - 0.5, ..rect }).corners() {
        let inward = (rect.center() - corner).signum();
        canvas.polyline(
            &[corner + inward * Vec2::X, corner, corner + inward * Vec2::Y],
            ink(WHITE, OVERLAY).bold(),
        );
    }
}

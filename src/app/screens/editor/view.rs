//! The editor's picture: the game's own art, with the editor's marks on top.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Editor;
use super::commands::{self, Command, KEYS};
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::widgets::{self, Viewport};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::document::Cell;
use crate::level::{TILE, Tile};
use crate::scene::palette::*;
use crate::scene::{self, Look, Pen};
use crate::sim::{Input, State, World};
use crate::solve::Outcome;
use crate::terminal::Mouse;
use crate::text::fit;

/// The palette, the buttons and the status line.
const BAR_ROWS: u16 = 3;
/// The view scrolls when the cursor comes this near its edge.
const MARGIN: Vec2 = vec2(4.0 * TILE, 2.0 * TILE);

const TOOLBAR: [(Command, &str); 8] = [
    (Command::Playtest, "test"),
    (Command::Solve, "solve"),
    (Command::Save, "save"),
    (Command::Undo, "undo"),
    (Command::Objects, "object"),
    (Command::Select, "select"),
    (Command::Menu, "menu"),
    (Command::Quit, "quit"),
];

/// Where the feet go in a running jump from `start`, with a dash at its top if there is an `aim`.
fn arc(start: &World, side: f32, aim: Option<Input>) -> Vec<Vec2> {
    let (mut world, mut points, mut aim) = (start.clone(), Vec::new(), aim);
    world.player.velocity.x = side * world.level().tuning.run_speed;
    // The cursor may be in mid-air, where a ledge is yet to be.
    world.player.ground_grace = 1;
    while points.len() < 120
        && world.state() == State::Alive
        && (points.is_empty() || !world.on_ground())
    {
        let dash = aim
            .take_if(|_| !points.is_empty() && world.velocity().y >= 0.0)
            .map_or(Input::NONE, |aim| aim | Input::DASH);
        world.step(Input::toward(side) | Input::JUMP | dash);
        points.push(vec2(world.body().center().x, world.body().max.y - 1.0));
    }
    points
}

impl Editor {
    /// The cell under a place on the screen, if that is on the map.
    pub(super) fn cell_at(&self, mouse: Mouse) -> Option<Cell> {
        let point = self.viewport.filter(|viewport| viewport.contains(mouse))?.under(mouse);
        Some((Tile::index(point.x), Tile::index(point.y)))
    }

    pub(super) fn draw_all(&mut self, buffer: &mut Buffer, cx: &mut Context) {
        let (area, bars) = widgets::split_bottom(buffer.area, BAR_ROWS);
        cx.paint(buffer, area, |canvas, look, _| {
            let zoom = look.zoom_for(canvas);
            let origin = self.scroll(canvas.bounds().size() / zoom);
            let pen =
                &mut Pen { canvas, origin, zoom, look: Look { rich: false, reveal: true, ..look } };
            self.viewport = Some(Viewport::of(area, pen));
            self.draw_map(pen);
        });
        self.buttons.clear();
        self.draw_bars(buffer, bars);
        match &self.mode {
            Mode::Choosing(choices) => choices.draw(buffer, &mut self.buttons),
            Mode::Typing(key, prompt) => {
                prompt.draw(buffer, area, key, "Empty brings the default back.")
            }
            Mode::Editing | Mode::Carrying(_) => {}
        }
    }

    /// The top left of a view of `size` that has the cursor in it, on whole tiles.
    fn scroll(&self, size: Vec2) -> Vec2 {
        let floor = vec2(0.0, self.draft.level().size.y + TILE - size.y);
        let origin = self.viewport.map_or(floor, |viewport| viewport.origin);
        // Under the mouse the map has to stay where it is.
        let margin = if self.by_mouse { Vec2::ZERO } else { MARGIN.min(size / 4.0) };
        let cursor = Tile::bounds(self.cursor.0, self.cursor.1);
        let origin = origin
            .max(((cursor.max + margin - size) / TILE).ceil() * TILE)
            .min(cursor.min - margin);
        (origin / TILE).floor() * TILE
    }

    fn draw_map(&self, pen: &mut Pen) {
        let (world, level) = (&self.draft.world, self.draft.level());
        scene::draw_level(pen, world, 1.0);
        let [_, _, bottom_right, bottom_left] = level.bounds().corners();
        pen.dotted(bottom_left, bottom_right, 4.0, ink(DIM, TEXTURE));
        pen.dotted(Vec2::ZERO, vec2(level.size.x, 0.0), 4.0, ink(DIM, TEXTURE));
        scene::draw_wires(pen, world);
        if pen.look.debug {
            scene::draw_bounds(pen, world, &[]);
        }
        scene::draw_player(pen, world, world.body());

        for (index, object) in level.objects.iter().enumerate() {
            for (number, &stop) in object.path().iter().enumerate().skip(1) {
                pen.text(stop, if Some(index) == self.chosen { "+" } else { "·" }, CYAN);
                pen.dotted(
                    object.path()[number - 1],
                    stop,
                    3.0,
                    ink(if Some(index) == self.chosen { CYAN } else { DIM }, TEXTURE),
                );
            }
        }
        let [first, last] = [pen.view().min, pen.view().max]
            .map(|corner| (Tile::index(corner.x), Tile::index(corner.y)));
        for cell in (super::draft::Span { first, last }).cells() {
            if let digit @ '1'..='9' = self.draft.letters.get(cell) {
                pen.text(Tile::bounds(cell.0, cell.1).min, digit.encode_utf8(&mut [0; 4]), CYAN);
            }
        }

        self.trail.borrow().iter().for_each(|&point| pen.dot(point, ink(ORANGE, FAINT)));
        if let Some(search) = &self.search {
            match search.run() {
                Some(run) => (0..run.script().ticks()).for_each(|tick| {
                    pen.dot(run.position(tick) + world.body().size() / 2.0, ink(GOLD, TERRAIN))
                }),
                None => search.reached.iter().for_each(|&(column, row)| {
                    pen.dot(Tile::bounds(column, row).center(), ink(PINK, FAINT))
                }),
            }
        }
        self.draw_cursor(pen);
    }

    fn draw_cursor(&self, pen: &mut Pen) {
        let (tile, level) = (Tile::bounds(self.cursor.0, self.cursor.1), self.draft.level());
        let body = level.standing_in(tile);
        if self.arcs
            && self.anchor.is_none()
            && self.carried().is_none()
            && body.intersects(tile)
            && self.draft.world.space().is_free(body)
        {
            let mut start = self.draft.world.clone();
            start.place_player(body.min);
            let dashes = [(Some(Input::NONE), CYAN), (Some(Input::UP), CYAN)]
                .into_iter()
                .filter(|_| level.tuning.dash);
            for (aim, color) in dashes.chain([(None, GREEN)]) {
                arc(&start, self.facing, aim)
                    .into_iter()
                    .for_each(|point| pen.dot(point, ink(color, FAINT)));
            }
        }
        if self.anchor.is_some() {
            let Rect { min, max } = self.selection().bounds();
            pen.shade(Rect { min, max }, rgb(0x2f4a7a));
            pen.outline(Rect { min, max }, ink(CYAN, OVERLAY));
        }
        // A background leaves the tile under it in view.
        if pen.look.shaded {
            pen.shade(tile, if self.carried().is_some() { rgb(0x5f8700) } else { rgb(0x005fd7) });
        } else {
            pen.outline(tile.grow(1.0), ink(GOLD, OVERLAY + 1));
        }
    }

    fn draw_bars(&mut self, buffer: &mut Buffer, area: Area) {
        widgets::fill(buffer, area);
        let mut rows = area.rows();
        let (Some(palette), Some(toolbar), Some(status)) = (rows.next(), rows.next(), rows.next())
        else {
            return;
        };

        let swatch = |(letter, _): (char, &str)| {
            let shown = if letter == ' ' { '.' } else { letter };
            let text = if letter == self.brush {
                format!("[{shown}]").fg(NIGHT).bg(GOLD)
            } else {
                format!(" {shown} ").fg(TEXT)
            };
            (Line::from(text), Command::Brush(letter))
        };
        let name = commands::letter(self.brush).map_or("", |entry| entry.1);
        widgets::status(buffer, palette, Line::default(), &[("", name), ("?", "help")]);
        self.buttons.row(buffer, palette, commands::palette().map(swatch));
        let button = |(command, name): (Command, &'static str)| {
            (
                Line::from(vec![
                    " ".into(),
                    KEYS.key_for(command).fg(WHITE),
                    " ".into(),
                    name.fg(GREY),
                    " ".into(),
                ]),
                command,
            )
        };
        self.buttons.row(buffer, toolbar, TOOLBAR.map(button));

        let file = fit(&self.disk.path.file_name().unwrap_or_default().to_string_lossy(), 20);
        let mark = if self.is_unsaved() || !self.disk.exists() { "*" } else { "" };
        let mut facts = Line::from(vec![
            format!("{file}{mark}").fg(WHITE),
            format!(" {},{} ", self.cursor.0, self.cursor.1).fg(GREY),
        ]);
        let (news, color) = self.news();
        facts.push_span(
            fit(&news, usize::from(area.width).saturating_sub(facts.width() + 2)).fg(color),
        );
        widgets::status(buffer, status, facts, &[]);
    }

    /// The most pressing thing to say.
    fn news(&self) -> (String, crate::canvas::Color) {
        let part = self
            .draft
            .part_at(self.cursor)
            .and_then(|part| Some((self.draft.object(part.object)?.kind, part.stop)));
        match (self.search.as_ref().map(|search| &search.outcome), part) {
            _ if self.carried().is_some() => ("arrows move it; Tab puts it down".into(), GOLD),
            _ if self.anchor.is_some() => {
                ("a tile fills it; Tab moves; ^D copies; Esc ends".into(), CYAN)
            }
            _ if !self.message.is_empty() => (self.message.clone(), GREEN),
            _ if !self.draft.errors.is_empty() => (self.draft.errors[0].message.clone(), RED),
            (Some(Outcome::Searching), _) => {
                ("searching; the dots show how far it has got".into(), PINK)
            }
            (Some(Outcome::NotFound), _) => {
                ("not found; the dots show what it could reach".into(), PINK)
            }
            (_, Some((kind, Some(_)))) => {
                (format!("a stop of this {}: Tab moves, Del deletes", kind.name), CYAN)
            }
            (_, Some((kind, None))) => (
                format!(
                    "{}: Tab moves, ^E sets{}",
                    kind.name,
                    if kind.travels { ", ^P elsewhere adds a stop" } else { "" }
                ),
                CYAN,
            ),
            _ => self
                .draft
                .warnings
                .first()
                .map_or(("type a tile to place it".into(), DIM), |warning| {
                    (warning.message.clone(), ORANGE)
                }),
        }
    }
}

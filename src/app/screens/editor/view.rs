//! The editor's picture: the game's own art, with the editor's marks on top.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::Editor;
use super::commands::Command;
use super::mode::Mode;
use super::palette;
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

/// The palette, the buttons and the status line.
const BAR_ROWS: u16 = 3;
/// The view scrolls when the cursor comes this near its edge.
const MARGIN: Vec2 = vec2(4.0 * TILE, 2.0 * TILE);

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
        self.draw_bars(buffer, bars, cx);
        match &self.mode {
            Mode::Choosing(choices) => {
                for (row, command) in choices.draw(buffer, &mut self.buttons) {
                    if let Command::Brush(letter) = command {
                        palette::draw_swatch(
                            buffer,
                            Area { x: row.x + 2, width: 4, ..row }.intersection(row),
                            letter,
                            cx,
                        );
                    }
                }
            }
            Mode::Typing(_, key, prompt) => {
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
            for &(column, row) in
                search.missed.iter().filter(|_| matches!(search.outcome, Outcome::NotFound))
            {
                pen.outline(Tile::bounds(column, row).grow(3.0), ink(RED, OVERLAY));
            }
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
}

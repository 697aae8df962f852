//! The editor's picture: the game's own art, with the editor's marks on top.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::Editor;
use super::commands::Command;
use super::mode::Mode;
use super::palette;
use crate::app::context::Context;
use crate::app::widgets::{self, Viewport};
use crate::canvas::Canvas;
use crate::geom::{Rect, Transform, Vec2, vec2};
use crate::level::{TILE, Tile};
use crate::physics::Solids;
use crate::scene::palette::*;
use crate::scene::{self, DrawContext, RenderOptions};
use crate::sim::{Input, State, World};
use crate::solve::Outcome;
use crate::terminal::Mouse;
use crate::util::units::TilePos;

/// The view scrolls when the cursor comes this near its edge.
const MARGIN: Vec2 = vec2(4.0 * TILE, 2.0 * TILE);

/// Where the feet go in a running jump from `start`, with a dash at its top if there is an `aim`.
fn arc(start: &World, side: f32, aim: Option<Input>) -> Vec<Vec2> {
    let (mut world, mut points, mut aim) = (start.clone(), Vec::new(), aim);
    world.start_running(side);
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
    pub(super) fn cell_at(&self, mouse: Mouse) -> Option<TilePos> {
        let point = self.viewport.filter(|viewport| viewport.contains(mouse))?.under(mouse);
        Some((Tile::index(point.x), Tile::index(point.y)))
    }

    pub(super) fn draw_all(&mut self, buffer: &mut Buffer, cx: &mut Context) {
        let (area, bars) = widgets::split_bottom(buffer.area, Self::bar_rows(buffer.area.width));
        cx.paint(buffer, area, |canvas, options, _| {
            let zoom = options.zoom_for(canvas);
            let origin = self.scroll(canvas.bounds().size() / zoom);
            let camera = Transform::IDENTITY.offset(-origin).scale(zoom);
            self.viewport = Some(Viewport::of(area, camera));
            let options = RenderOptions { reveal_secrets: true, reduced_motion: true, ..options };
            canvas.transformed(camera, |canvas| self.draw_map(canvas, options));
        });
        self.buttons.clear();
        self.draw_bars(buffer, bars);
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
        let origin = self
            .viewport
            .map_or(floor, |viewport| viewport.camera.inverse().apply(Vec2::ZERO).round());
        // Under the mouse the map has to stay where it is.
        let margin = if self.by_mouse { Vec2::ZERO } else { MARGIN.min(size / 4.0) };
        let cursor = Tile::bounds(self.cursor.0, self.cursor.1);
        let origin = origin
            .max(((cursor.max + margin - size) / TILE).ceil() * TILE)
            .min(cursor.min - margin);
        (origin / TILE).floor() * TILE
    }

    fn draw_map(&self, canvas: &mut Canvas, options: RenderOptions) {
        let (world, level) = (&self.draft.world, self.draft.level());
        let cx = &DrawContext::new(world, options, 1.0);
        scene::draw_level(canvas, cx);
        scene::draw_player(canvas, cx, world.body());
        let [_, _, bottom_right, bottom_left] = level.bounds().corners();
        canvas.dotted_line(bottom_left, bottom_right, 4.0, ink(DIM, TEXTURE));
        canvas.dotted_line(Vec2::ZERO, vec2(level.size.x, 0.0), 4.0, ink(DIM, TEXTURE));
        scene::draw_wires(canvas, world);
        if options.debug {
            dim_all(canvas);
            scene::draw_bounds(canvas, world, &[]);
        }

        for (index, object) in level.objects.iter().enumerate() {
            for (number, &stop) in object.travel.path.iter().enumerate().skip(1) {
                canvas.text(stop, if Some(index) == self.chosen { "+" } else { "·" }, CYAN);
                canvas.dotted_line(
                    object.travel.path[number - 1],
                    stop,
                    3.0,
                    ink(if Some(index) == self.chosen { CYAN } else { DIM }, TEXTURE),
                );
            }
        }
        let [first, last] = [canvas.view().min, canvas.view().max]
            .map(|corner| (Tile::index(corner.x), Tile::index(corner.y)));
        for cell in (super::draft::TileRect { first, last }).cells() {
            if let digit @ '1'..='9' = self.draft.letters.get(cell) {
                canvas.text(Tile::bounds(cell.0, cell.1).min, digit.encode_utf8(&mut [0; 4]), CYAN);
            }
        }

        self.trail.borrow().iter().for_each(|&point| canvas.dot(point, ink(ORANGE, FAINT)));
        if let Some(search) = &self.search {
            for &(column, row) in
                search.missed.iter().filter(|_| matches!(search.outcome, Outcome::NotFound))
            {
                canvas.outline(Tile::bounds(column, row).grow(3.0), ink(RED, OVERLAY));
            }
            match search.run() {
                Some(run) => (0..run.script().ticks()).for_each(|tick| {
                    canvas.dot(run.position(tick) + world.body().size() / 2.0, ink(GOLD, PROP))
                }),
                None => search.reached.iter().for_each(|&(column, row)| {
                    canvas.dot(Tile::bounds(column, row).center(), ink(PINK, FAINT))
                }),
            }
        }
        self.draw_cursor(canvas, options);
    }

    fn draw_cursor(&self, canvas: &mut Canvas, options: RenderOptions) {
        let (tile, level) = (Tile::bounds(self.cursor.0, self.cursor.1), self.draft.level());
        let body = level.standing_in(tile);
        if self.arcs
            && self.anchor.is_none()
            && self.carried().is_none()
            && body.intersects(tile)
            && self.draft.world.colliders().is_free(body)
        {
            let mut start = self.draft.world.clone();
            start.place_player(body.min);
            let dashes = [(Some(Input::NONE), CYAN), (Some(Input::UP), CYAN)]
                .into_iter()
                .filter(|_| level.tuning.dash);
            for (aim, color) in dashes.chain([(None, GREEN)]) {
                arc(&start, self.facing, aim)
                    .into_iter()
                    .for_each(|point| canvas.dot(point, ink(color, FAINT)));
            }
        }
        if self.anchor.is_some() {
            let Rect { min, max } = self.selection().bounds();
            canvas.shade(Rect { min, max }, rgb(0x2f4a7a));
            canvas.outline(Rect { min, max }, ink(CYAN, OVERLAY));
        }
        // A background leaves the tile under it in view.
        if options.has_shades() {
            canvas
                .shade(tile, if self.carried().is_some() { rgb(0x5f8700) } else { rgb(0x005fd7) });
        } else {
            canvas.outline(tile.grow(1.0), ink(GOLD, OVERLAY + 1));
        }
    }
}

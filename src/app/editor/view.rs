//! Draws the level in the game's own art, with the editor's overlays on top.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::commands::Command;
use super::draft::{TileRect, tile_at};
use super::mode::Mode;
use super::{Editor, palette};
use crate::app::context::Context;
use crate::app::widgets::{self, Viewport};
use crate::canvas::Canvas;
use crate::geom::{Transform, Vec2, vec2};
use crate::level::{TILE, Tile};
use crate::physics::SolidQueries;
use crate::scene::palette::*;
use crate::scene::{self, DrawContext, RenderOptions};
use crate::sim::{Input, State, World};
use crate::terminal::Mouse;
use crate::util::units::TilePos;

/// The view scrolls when the cursor comes this near its edge.
const MARGIN: Vec2 = vec2(4.0 * TILE, 2.0 * TILE);

/// The path of the feet in a running jump from `start`, with a dash at the apex if `aim` is set.
pub(super) fn jump_arc(start: &World, side: f32, mut aim: Option<Input>) -> Vec<Vec2> {
    let (mut world, mut points) = (start.forecast(), Vec::new());
    world.start_running(side);
    while points.len() < 240
        && world.state() == State::Alive
        && (points.is_empty() || !world.on_ground())
    {
        let dash = aim.take_if(|_| !points.is_empty() && world.velocity().y >= 0.0);
        let dash = dash.map_or(Input::NONE, |aim| aim | Input::DASH);
        world.step(Input::toward(side) | Input::JUMP | dash);
        points.push(vec2(world.body().center().x, world.body().max.y - 1.0));
    }
    points
}

impl Editor {
    /// The tile under the mouse, if the mouse is over the map.
    pub(super) fn cell_at(&self, mouse: Mouse) -> Option<TilePos> {
        Some(tile_at(self.viewport.filter(|viewport| viewport.contains(mouse))?.world_point(mouse)))
    }

    pub(super) fn draw_all(&mut self, buffer: &mut Buffer, cx: &mut Context) {
        let (area, bars) = widgets::split_bottom(buffer.area, Self::bar_rows(buffer.area.width));
        cx.paint(buffer, area, |canvas, options, _| {
            let zoom = options.zoom_for(canvas);
            let origin = self.scroll(canvas.bounds().size() / zoom);
            let camera = Transform::IDENTITY.offset(-origin).scale(zoom);
            self.viewport = Some(Viewport::new(area, camera));
            let options = RenderOptions { reveal_secrets: true, reduced_motion: true, ..options };
            canvas.transformed(camera, |canvas| self.draw_map(canvas, options));
        });
        self.buttons.clear();
        self.draw_bars(buffer, bars);
        match &self.mode {
            Mode::Dialog(dialog) => {
                for (row, command) in dialog.draw(buffer, &mut self.buttons) {
                    if let Command::Brush(letter) = command {
                        let swatch = Area { x: row.x + 2, width: 4, ..row }.intersection(row);
                        palette::draw_swatch(buffer, swatch, letter, cx);
                    }
                }
            }
            Mode::Prompt(_, key, prompt) => {
                prompt.draw(buffer, area, key, "Empty brings the default back.")
            }
            Mode::Editing | Mode::Dragging(_) => {}
        }
    }

    /// The top left of a view of `size` that has the cursor in it, on whole tiles.
    fn scroll(&self, size: Vec2) -> Vec2 {
        let floor = vec2(0.0, self.draft.level().size.y + TILE - size.y);
        let top_left = |viewport: Viewport| viewport.camera.inverse().apply(Vec2::ZERO).round();
        let origin = self.viewport.map_or(floor, top_left);
        // The map must not scroll under the mouse.
        let margin = if self.using_mouse { Vec2::ZERO } else { MARGIN.min(size / 4.0) };
        let cursor = Tile::bounds(self.cursor.0, self.cursor.1);
        let min_origin = ((cursor.max + margin - size) / TILE).ceil() * TILE;
        (origin.max(min_origin).min(cursor.min - margin) / TILE).floor() * TILE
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
            scene::debug::draw(canvas, world, options.monochrome);
        }

        for (index, object) in level.objects.iter().enumerate() {
            let (symbol, color) =
                if Some(index) == self.path_object { ("+", CYAN) } else { ("·", DIM) };
            for leg in object.travel.path.windows(2) {
                canvas.text(leg[1], symbol, CYAN);
                canvas.dotted_line(leg[0], leg[1], 3.0, ink(color, TEXTURE));
            }
        }
        let [first, last] = [canvas.view().min, canvas.view().max].map(tile_at);
        for cell in (TileRect { first, last }).cells() {
            if let digit @ '1'..='9' = self.draft.letters.get(cell) {
                canvas.text(Tile::bounds(cell.0, cell.1).min, digit.encode_utf8(&mut [0; 4]), CYAN);
            }
        }

        self.trail.borrow().iter().for_each(|&point| canvas.dot(point, ink(ORANGE, FAINT)));
        if let Some(search) = &self.search {
            for &(column, row) in &search.missed {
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
        if self.show_arcs
            && self.anchor.is_none()
            && self.drag().is_none()
            && body.intersects(tile)
            && self.draft.world.colliders().is_free(body)
        {
            let mut start = self.draft.world.clone();
            start.place_player(body.min);
            let dashes = [(Some(Input::NONE), CYAN), (Some(Input::UP), CYAN)];
            for (aim, color) in
                dashes.into_iter().filter(|_| level.tuning.dash).chain([(None, GREEN)])
            {
                let points = jump_arc(&start, self.facing, aim);
                points.into_iter().for_each(|point| canvas.dot(point, ink(color, FAINT)));
            }
        }
        if self.anchor.is_some() {
            canvas.shade(self.selection().bounds(), rgb(0x2f4a7a));
            canvas.outline(self.selection().bounds(), ink(CYAN, OVERLAY));
        }
        // Shading only the background keeps the tile visible.
        if options.has_backgrounds() {
            canvas.shade(tile, rgb(if self.drag().is_some() { 0x5f8700 } else { 0x005fd7 }));
        } else {
            canvas.outline(tile.grow(1.0), ink(GOLD, OVERLAY + 1));
        }
    }
}

//! Water: level dashes, with ripples on top and bubbles inside.

use super::grid::TileGrid;
use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::ColorRole;
use crate::level::{Medium, TILE, Tile};
use crate::scene::context::DrawContext;
use crate::scene::noise::{noise, unit_noise};
use crate::scene::palette::*;

const FOAM: Color = rgb(0x5fafff);
const RIPPLE_TICKS: u32 = 48;

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext, grid: &TileGrid) {
    let (map, options) = (&cx.world.level().map, cx.options);
    if map.count(Tile::Water) == 0 {
        return;
    }
    let is_water = |column, row| map.medium(column, row) == Medium::Water;
    let is_wet = |column, row| match grid.get(column, row) {
        Tile::SlopeUp => is_water(column - 1, row) || is_water(column, row - 1),
        Tile::SlopeDown => is_water(column + 1, row) || is_water(column, row - 1),
        _ => is_water(column, row),
    };
    // How many tiles it is under the open surface, up to 3.
    let depth = |column, row| {
        let top = (0..3).find(|&up| !is_wet(column, row - up - 1));
        top.filter(|&up| grid.get(column, row - up - 1) != Tile::Solid).unwrap_or(3)
    };

    let water = ink(cx.color(ColorRole::Water), BACKDROP);
    let class = |column, row| is_wet(column, row).then(|| depth(column, row));
    grid.visit_runs(class, |rect, depth| {
        canvas.fill(rect, CUT_OUT);
        if options.has_shades() && !options.has_halftone() {
            canvas.shade(rect, rgb(0x00005f));
        } else {
            dashes(canvas, rect, depth, if options.has_tones() { 2 } else { 1 }, water);
        }
        if depth == 0 {
            surface(canvas, cx, rect);
        }
    });
    if !options.reduced_motion && options.has_halftone() {
        grid.visit(|column, row, _| {
            if is_water(column, row) {
                bubble(canvas, cx, column, row, || is_water(column, row - 2));
            }
        });
    }
}

/// Level dashes, which no rock has, and which get shorter with depth. They keep their columns on
/// the screen, and so cost nothing as it scrolls.
fn dashes(canvas: &mut Canvas, rect: Rect, depth: i32, lines: i32, ink: Ink) {
    const APART: f32 = 12.0;
    let (left, dot) = (canvas.view().min.x, canvas.zoom().recip());
    let length = if lines == 1 { 2.0 } else { [9.0, 7.0, 5.0, 3.0][depth as usize] };
    for line in 0..if depth < 3 { lines } else { 1 } {
        let y = rect.min.y + 1.0 + 2.0 * line as f32;
        let start = left + (y * 3.5).rem_euclid(APART).floor();
        for step in
            ((rect.min.x - start) / APART) as i32 - 1..=((rect.max.x - start) / APART) as i32
        {
            if let Some(dash) = Rect::new(start + step as f32 * APART, y, length, dot).overlap(rect)
            {
                canvas.fill(dash, ink);
            }
        }
    }
}

/// A wave, so that it is never taken for a floor, and rings where drops fall.
fn surface(canvas: &mut Canvas, cx: &DrawContext, Rect { min, max }: Rect) {
    canvas.fill(Rect { min: min - vec2(0.0, 2.0), max: vec2(max.x, min.y) }, CUT_OUT);
    // Like the dashes, it keeps its place on the screen.
    let (left, dot) = (canvas.view().min.x, canvas.zoom().recip());
    for step in 0..((max.x - min.x) / dot).round() as i32 {
        let x = min.x + (step as f32 + 0.5) * dot;
        let wave = ((x - left - (cx.time() / 8) as f32) * 0.45).sin();
        canvas.dot(vec2(x, min.y + 2.0 * dot + wave * 1.2 * dot), ink(FOAM, FAINT).exclusive());
    }
    for column in
        (Tile::index(min.x) + 2..Tile::index(max.x) - 2).filter(|_| !cx.options.reduced_motion)
    {
        let time = cx.time().wrapping_add(noise(column, 0));
        if unit_noise(column, (time / RIPPLE_TICKS) as i32) < 0.22 {
            let age = (time % RIPPLE_TICKS / 4 * 4) as f32 / RIPPLE_TICKS as f32;
            ripple(canvas, vec2((column as f32 + 0.5) * TILE, min.y + 2.0 * dot), 9.0, age);
        }
    }
}

/// A ring on the water, `age` of the way to its `reach`.
pub(in crate::scene) fn ripple(canvas: &mut Canvas, at: Vec2, reach: f32, age: f32) {
    let radii = vec2(1.0, 0.2) * (1.0 + reach * age.sqrt());
    let color = if age < 0.6 { rgb(0x5f87d7) } else { muted(FOAM) };
    canvas.outline_ellipse(at, radii, ink(color, TEXTURE));
}

fn bubble(
    canvas: &mut Canvas,
    cx: &DrawContext,
    column: i32,
    row: i32,
    has_room: impl Fn() -> bool,
) {
    const TICKS: u32 = 64;
    let time = cx.time().wrapping_add(noise(column, row));
    if unit_noise(column + (time / TICKS) as i32 * 31, row) < 0.02 && has_room() {
        let rise = (time % TICKS) as f32 / TICKS as f32 * 2.0 * TILE;
        let at = Tile::bounds(column, row).center() + vec2((rise * 1.2).sin(), -rise);
        canvas.dot(at, ink(muted(FOAM), TEXTURE));
    }
}

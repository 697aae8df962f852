//! Water: level dashes, with ripples on top and bubbles inside.

use super::grid::VisibleTiles;
use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::ColorRole;
use crate::level::{Medium, TILE, Tile};
use crate::scene::context::DrawContext;
use crate::scene::noise::{noise, unit_noise};
use crate::scene::palette::*;

const FOAM: Color = rgb(0x5fafff);
const RIPPLE_TICKS: u32 = 48;

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext, grid: &VisibleTiles) {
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
    // A tile's depth under the open surface, up to 3.
    let depth = |column, row| {
        let top = (0..3).find(|&up| !is_wet(column, row - up - 1));
        top.filter(|&up| grid.get(column, row - up - 1) != Tile::Solid).unwrap_or(3)
    };

    let water = ink(cx.color(ColorRole::Water), BACKDROP);
    let class = |column, row| is_wet(column, row).then(|| depth(column, row));
    grid.visit_runs(class, |rect, depth| {
        canvas.fill(rect, CUT_OUT);
        if options.has_backgrounds() && !options.has_halftone() {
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
                bubble(canvas, cx, column, row);
            }
        });
    }
}

/// Draws horizontal dashes, which no rock has, shorter with depth. They are fixed to the screen's
/// columns, so scrolling costs no bytes.
fn dashes(canvas: &mut Canvas, rect: Rect, depth: i32, lines: i32, ink: Ink) {
    const SPACING: f32 = 12.0;
    let (left, dot) = (canvas.view().min.x, canvas.zoom().recip());
    let length = if lines == 1 { 2.0 } else { [9.0, 7.0, 5.0, 3.0][depth as usize] };
    for line in 0..if depth < 3 { lines } else { 1 } {
        let y = rect.min.y + 1.0 + 2.0 * line as f32;
        let start = left + (y * 3.5).rem_euclid(SPACING).floor();
        let [first, last] = [rect.min.x, rect.max.x].map(|x| ((x - start) / SPACING) as i32);
        for x in (first - 1..=last).map(|step| start + step as f32 * SPACING) {
            if let Some(dash) = Rect::new(x, y, length, dot).overlap(rect) {
                canvas.fill(dash, ink);
            }
        }
    }
}

/// Draws the surface as a wave, never to be taken for a floor, with ripples where drops fall.
fn surface(canvas: &mut Canvas, cx: &DrawContext, Rect { min, max }: Rect) {
    canvas.fill(Rect { min: min - vec2(0.0, 2.0), max: vec2(max.x, min.y) }, CUT_OUT);
    // Like the dashes, the wave is fixed to the screen.
    let (left, dot) = (canvas.view().min.x, canvas.zoom().recip());
    for step in 0..((max.x - min.x) / dot).round() as i32 {
        let x = min.x + (step as f32 + 0.5) * dot;
        let wave = ((x - left - (cx.time() / 8) as f32) * 0.45).sin();
        canvas.dot(vec2(x, min.y + 2.0 * dot + wave * 1.2 * dot), ink(FOAM, FAINT).exclusive());
    }
    let columns = Tile::index(min.x) + 2..Tile::index(max.x) - 2;
    for column in columns.filter(|_| !cx.options.reduced_motion) {
        let time = cx.time().wrapping_add(noise(column, 0));
        if unit_noise(column, (time / RIPPLE_TICKS) as i32) < 0.22 {
            let age = (time % RIPPLE_TICKS / 4 * 4) as f32 / RIPPLE_TICKS as f32;
            ripple(canvas, vec2((column as f32 + 0.5) * TILE, min.y + 2.0 * dot), 9.0, age);
        }
    }
}

/// Draws a ring that grows to a radius of `reach` as `age` goes from 0 to 1.
pub(in crate::scene) fn ripple(canvas: &mut Canvas, at: Vec2, reach: f32, age: f32) {
    let radii = vec2(1.0, 0.2) * (1.0 + reach * age.sqrt());
    let color = if age < 0.6 { rgb(0x5f87d7) } else { muted(FOAM) };
    canvas.outline_ellipse(at, radii, ink(color, TEXTURE));
}

fn bubble(canvas: &mut Canvas, cx: &DrawContext, column: i32, row: i32) {
    const TICKS: u32 = 64;
    let time = cx.time().wrapping_add(noise(column, row));
    let is_due = unit_noise(column + (time / TICKS) as i32 * 31, row) < 0.02;
    if is_due && cx.world.level().map.medium(column, row - 2) == Medium::Water {
        let rise = (time % TICKS) as f32 / TICKS as f32 * 2.0 * TILE;
        let at = Tile::bounds(column, row).center() + vec2((rise * 1.2).sin(), -rise);
        canvas.dot(at, ink(muted(FOAM), TEXTURE));
    }
}

//! The tiles of the map.

mod grid;
mod rock;
mod water;

use std::f32::consts::{FRAC_PI_2, PI};

use grid::VisibleTiles;
pub(super) use water::ripple;

use super::context::DrawContext;
use super::palette::*;
use crate::canvas::{Canvas, Ink};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::{ColorRole, SpriteId};
use crate::level::{Medium, Tile};

const COIN: Ink = strong(rgb(0xffd700), PICKUP);
const FLAG: Ink = strong(rgb(0x5fff87), PROP);
const LADDER: Ink = ink(WOOD, OBJECT).exclusive();

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext) {
    let (view, level) = (canvas.view(), cx.world.level());
    let grid = &VisibleTiles::new(cx, view);
    water::draw(canvas, cx, grid);
    rock::draw(canvas, cx, grid);
    grid.visit(|column, row, tile| {
        if tile != Tile::Solid && matches!(level.map.medium(column, row), Medium::Secret(_)) {
            canvas.dot(Tile::bounds(column, row).center(), ink(dimmed(VIOLET), TEXTURE));
        }
        if !matches!(tile, Tile::Empty | Tile::Solid | Tile::Water) {
            draw_sprite_tile(canvas, cx, (column, row), tile);
        }
    });
    for x in [-1.0, level.size.x].into_iter().filter(|&x| view.min.x < x && x < view.max.x) {
        let border = ink(cx.color(ColorRole::Grain), TEXTURE);
        canvas.dotted_line(vec2(x, view.min.y), vec2(x, view.max.y), 4.0, border);
    }
}

fn draw_sprite_tile(canvas: &mut Canvas, cx: &DrawContext, (column, row): (i32, i32), tile: Tile) {
    let (rect, tick) = (Tile::bounds(column, row), cx.tick);
    let centered = |sprite, tick| cx.pose(sprite, tick).centered(rect.center());
    let spikes = |radians| centered(SpriteId::Spikes, tick).turn(radians);
    match tile {
        Tile::Ladder => centered(SpriteId::Ladder, tick).draw(canvas, LADDER),
        Tile::OneWay => cx.pose(SpriteId::Plank, tick).tile(canvas, rect, ink(WOOD, FLOOR).bold()),
        Tile::Coin if !cx.world.has_taken(column, row) => {
            let tick = cx.time().wrapping_add((column as u32).wrapping_mul(5));
            centered(SpriteId::Coin, tick).draw(canvas, COIN);
        }
        Tile::Goal => cx.pose(SpriteId::Flag, tick).standing(rect).draw(canvas, FLAG),
        Tile::Checkpoint => {
            draw_checkpoint(canvas, cx, rect, cx.world.checkpoint == Some((column, row)))
        }
        Tile::SpikesUp => spikes(0.0).draw(canvas, DANGER),
        Tile::SpikesRight => spikes(FRAC_PI_2).draw(canvas, DANGER),
        Tile::SpikesDown => spikes(PI).draw(canvas, DANGER),
        Tile::SpikesLeft => spikes(-FRAC_PI_2).draw(canvas, DANGER),
        _ => {}
    }
}

pub(crate) fn draw_checkpoint(canvas: &mut Canvas, cx: &DrawContext, tile: Rect, is_lit: bool) {
    let torch = cx.pose(SpriteId::Checkpoint, cx.time()).standing(tile);
    torch.draw(canvas, ink(if is_lit { rgb(0xaf8700) } else { STONE }, FAINT).exclusive());
    if let Some(size) = torch.size().filter(|_| is_lit) {
        let (bowl, fire) = (tile.offset(Vec2::NEG_Y * size.y), strong(FLAME, PICKUP));
        let flame = cx.pose(SpriteId::Flame, cx.time()).standing(bowl);
        flame.draw(canvas, fire);
        let middle = vec2(bowl.center().x, bowl.max.y - 3.0);
        for ray in (0..5).filter(|_| cx.options.has_halftone()) {
            let direction = Vec2::from_angle(ray as f32 * -PI / 4.0);
            canvas.line(middle + direction * 7.0, middle + direction * 9.0, flame.ink(fire));
        }
    }
}

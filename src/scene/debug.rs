//! Debug bounds: what the rules really test.

use super::palette::*;
use crate::canvas::Canvas;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::Tile;
use crate::physics::{Contact, Solids, Surface};
use crate::sim::{World, flag_bounds, spike_bounds};

pub(crate) fn draw(canvas: &mut Canvas, world: &World, pushes: &[Contact]) {
    let (view, body) = (canvas.view(), world.body());

    // Tiles are a grid of their own; solid objects are in the broad phase's larger cells.
    let asked = body.grow(1.0);
    if !world.statics.solids.is_empty() {
        world
            .statics
            .solids
            .grid
            .for_each_cell(asked, |cell, _| canvas.outline(cell, ink(DIM, FAINT)));
    }
    let [first, last] = [asked.min, asked.max - 0.01]
        .map(|corner| Tile::bounds(Tile::index(corner.x), Tile::index(corner.y)));
    canvas.shade(first.union(last), rgb(0x303030));

    world.colliders().for_each_in(view, |solid| {
        let buried = |(x, y)| {
            world.level().tile(Tile::index(solid.rect.min.x) + x, Tile::index(solid.rect.min.y) + y)
                == Tile::Solid
        };
        let color = match solid.surface {
            Surface::Block if solid.object.is_some() => CYAN,
            Surface::Block if [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().all(buried) => return,
            Surface::Block | Surface::Edge => BLUE,
            Surface::OneWay => WOOD,
            Surface::SlopeUp | Surface::SlopeDown => PINK,
        };
        canvas.outline(solid.shape(), ink(color, HAZARD));
    });
    for (column, row, tile) in world.level().tiles_in(view) {
        let rect = Tile::bounds(column, row);
        match (tile, spike_bounds(column, row, tile)) {
            (_, Some(spikes)) => canvas.outline(spikes, ink(RED, OVERLAY)),
            (Tile::Coin, _) if !world.has_taken(column, row) => {
                canvas.outline(rect, ink(GOLD, OVERLAY))
            }
            (Tile::Ladder, _) => canvas.outline(rect, ink(GREEN, FLOOR)),
            (Tile::Goal | Tile::Checkpoint, _) => {
                canvas.outline(flag_bounds(rect), ink(GOLD, OVERLAY))
            }
            _ => {}
        }
    }
    super::objects::draw_bounds(canvas, world);

    canvas.outline(body, ink(GREEN, OVERLAY));
    canvas.fill(body.grow(-world.level().tuning.hurt_inset - 0.01), ink(RED, PLAYER));
    if world.velocity() != Vec2::ZERO {
        canvas.arrow(body.center(), body.center() + world.velocity() / 4.0, ink(WHITE, PLAYER));
    }
    for push in pushes {
        // Most overlaps are a fraction of a dot thick, and would not show.
        let Rect { min, max } = push.overlap;
        canvas.fill(Rect { min, max: max.max(min + vec2(1.0, 1.0)) }, ink(ORANGE, OVERLAY + 1));
        let way = push.push.normalize_or_zero();
        canvas.arrow(
            push.overlap.center() - way * 9.0,
            push.overlap.center() - way,
            ink(ORANGE, OVERLAY + 1),
        );
    }
}

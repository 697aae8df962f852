//! Debug bounds: the shapes that the rules really test. Each class has a pattern of its own, so that
//! they differ with no colour too.

use super::palette::*;
use super::pose::dotted_rect;
use crate::canvas::{Canvas, Ink};
use crate::geom::{Rect, Shape, Vec2, vec2};
use crate::level::{TILE, Tile};
use crate::object::kinds::boss::{Attack, BEAM_RANGE, Boss, Stance};
use crate::object::{Behaviour, ObjectSnapshot, PathRole};
use crate::physics::{Solid, Solids, Surface};
use crate::sim::{World, flag_bounds, spike_bounds};

#[derive(Clone, Copy)]
pub(crate) enum BoundsStyle {
    /// An outline.
    Solid,
    /// Only its top edge.
    OneWay,
    /// Filled with a chequer.
    Hurts,
    /// A sparse outline, for whatever acts on a touch.
    Trigger,
}

impl BoundsStyle {
    pub fn draw(self, canvas: &mut Canvas, shape: impl Into<Shape>) {
        let (shape, dot) = (shape.into(), 1.0 / canvas.zoom());
        let Rect { min, max } = shape.bounds();
        match (self, shape) {
            (Self::Solid, _) => canvas.outline(shape, ink(BLUE, FLOOR)),
            (Self::OneWay, _) => canvas.line(min, vec2(max.x - dot, min.y), ink(WOOD, FLOOR)),
            (Self::Hurts, Shape::Segment(beam)) => {
                canvas.thick_line(beam.start, beam.end, 2.0 * dot, DANGER)
            }
            (Self::Hurts, _) => {
                canvas.fill(shape, DANGER.halftone(0.5));
                canvas.outline(shape, DANGER);
            }
            (Self::Trigger, Shape::Rect(_)) => {
                let corners = Rect { min, max: max - dot }.corners();
                (0..4).for_each(|n| {
                    canvas.dotted_line(corners[n], corners[(n + 1) % 4], 3.0, ink(GOLD, OBJECT))
                });
            }
            (Self::Trigger, _) => canvas.outline(shape, ink(GOLD, OBJECT).halftone(0.5)),
        }
    }
}

pub(crate) const BODY_INK: Ink = strong(GREEN, OVERLAY);

/// Draws the bounds of everything in view but the player.
pub(crate) fn draw_level(canvas: &mut Canvas, world: &World) {
    let (view, level) = (canvas.view(), world.level());
    world.colliders().for_each_in(view, |solid| match solid.surface {
        Surface::OneWay => BoundsStyle::OneWay.draw(canvas, solid.rect),
        _ if is_buried(world, &solid) => {}
        _ => BoundsStyle::Solid.draw(canvas, solid.shape()),
    });
    for (column, row, tile) in level.tiles_in(view.grow(2.0 * TILE)) {
        let rect = Tile::bounds(column, row);
        match (tile, spike_bounds(column, row, tile)) {
            (_, Some(spikes)) => BoundsStyle::Hurts.draw(canvas, spikes),
            (Tile::Coin, _) if world.has_taken(column, row) => {}
            (Tile::Coin | Tile::Ladder, _) => BoundsStyle::Trigger.draw(canvas, rect),
            (Tile::Goal | Tile::Checkpoint, _) => {
                BoundsStyle::Trigger.draw(canvas, flag_bounds(rect))
            }
            _ => {}
        }
    }
    world.objects_near(view, |snapshot| draw_object(canvas, world, snapshot));
    for body in world.bodies().iter().filter(|body| body.is_present() && body.rect.intersects(view))
    {
        let (center, zoom) = (body.rect.center(), canvas.zoom());
        if !body.is_awake {
            canvas.text(center, "z", GREY);
        } else if body.velocity.length() > 12.0 {
            canvas.arrow(
                center,
                center + body.velocity.clamp_length(50.0, 200.0) / 8.0 / zoom,
                ink(WHITE, OBJECT),
            );
        }
    }
    for shot in &world.projectiles {
        BoundsStyle::Hurts
            .draw(canvas, Rect::from_center(shot.at, Vec2::splat(3.0 / canvas.zoom())));
    }
}

/// Whether it is a tile with rock on every side, which nothing can touch.
fn is_buried(world: &World, solid: &Solid) -> bool {
    let [column, row] = solid.rect.min.to_array().map(Tile::index);
    let is_rock = |(x, y)| world.level().tile(column + x, row + y) == Tile::Solid;
    solid.object.is_none() && [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().all(is_rock)
}

fn draw_object(canvas: &mut Canvas, world: &World, snapshot: &ObjectSnapshot) {
    let object = snapshot.object;
    let range = |canvas: &mut Canvas, radius| {
        canvas.outline(
            crate::geom::Circle::new(snapshot.rect.center(), radius),
            ink(ORANGE, FAINT).halftone(0.5),
        );
    };
    match &object.behaviour {
        _ if snapshot.is_gone() || object.solidity.is_some() || object.kind.is_decoration => {}
        Behaviour::Ball(_) => BoundsStyle::Solid.draw(canvas, snapshot.shape()),
        Behaviour::Boss(boss) => match boss.stance(snapshot) {
            Stance::Asleep => range(canvas, boss.range),
            Stance::Recovering => BoundsStyle::Trigger.draw(canvas, snapshot.shape()),
            stance => {
                BoundsStyle::Hurts.draw(canvas, snapshot.shape());
                if let Stance::Attacking(Attack::Beam, _) = stance {
                    let beam = world.colliders().beam(Boss::aim(snapshot), BEAM_RANGE, 0.0);
                    beam.segments()
                        .iter()
                        .for_each(|&segment| BoundsStyle::Hurts.draw(canvas, segment));
                }
            }
        },
        // These two hurt only with what they send out.
        Behaviour::Sentry(sentry) => range(canvas, sentry.range),
        Behaviour::Laser(laser) if laser.ticks_until_on(snapshot) > 0 => {}
        Behaviour::Laser(laser) => {
            for &segment in world.colliders().beam(laser.ray(snapshot), laser.range, 0.0).segments()
            {
                BoundsStyle::Hurts.draw(canvas, segment);
            }
        }
        _ if object.rules().path_role() != PathRole::Hazard => {
            BoundsStyle::Trigger.draw(canvas, snapshot.shape())
        }
        Behaviour::Chaser(chaser) if snapshot.state.is_none() => {
            range(canvas, chaser.range);
            BoundsStyle::Hurts.draw(canvas, snapshot.shape());
        }
        _ => BoundsStyle::Hurts.draw(canvas, snapshot.shape()),
    }
}

/// Draws the player's box and its velocity, and where there is room the hurt box inside it.
pub(crate) fn draw_player(canvas: &mut Canvas, world: &World) {
    let body = world.body();
    canvas.clear_around(body, 6.0, FAINT);
    canvas.outline(body, BODY_INK);
    if canvas.zoom() >= 2.0 {
        canvas.fill(body.grow(-world.level().tuning.hurt_inset), ink(GREEN, PLAYER).halftone(0.12));
    }
    if let Some(direction) = world.velocity().try_normalize() {
        // From the edge of the box, which it would otherwise fill.
        let from =
            body.grow(1.0 / canvas.zoom()).closest_point(body.center() + direction * body.size());
        let length = (4.0 + world.velocity().length() / 10.0) / canvas.zoom();
        canvas.arrow(from, from + direction * length, ink(WHITE, PLAYER));
    }
}

/// Draws the broad phase's cells around the player, the signals' wires and all bounds.
pub(crate) fn draw(canvas: &mut Canvas, world: &World, monochrome: bool) {
    let solids = &world.statics.solids;
    if !solids.is_empty() {
        solids.grid.for_each_cell(world.body().grow(1.0), |cell, _| {
            dotted_rect(canvas, cell, ink(DIM, TEXTURE))
        });
    }
    super::objects::draw_wires(canvas, world);
    draw_level(canvas, world);
    draw_player(canvas, world);
    if monochrome {
        // Its outline alone would pass for two tiles.
        canvas.fill(world.body(), BODY_INK);
    }
}

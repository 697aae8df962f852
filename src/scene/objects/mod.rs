//! The art of every kind of object, a file for each. Hazards differ by shape, never by colour alone.

mod blade;
mod chaser;
mod crumble;
mod door;
mod flood;
pub(super) mod key;
mod laser;
mod mirror;
mod platform;
mod prelude;
mod refill;
mod saw;
mod sentry;
mod sign;
mod spring;
mod switch;
mod walker;

use prelude::*;

use crate::level::Tile;
use crate::object::{Behaviour, Object, PathRole};
use crate::sim::World;

const MOST_WIRES: usize = 200;

fn art(object: &Object) -> &dyn Art {
    match &object.behaviour {
        Behaviour::Blade(art) => art,
        Behaviour::Chaser(art) => art,
        Behaviour::Crumble(art) => art,
        Behaviour::Door(art) => art,
        Behaviour::Flood(art) => art,
        Behaviour::Key(art) => art,
        Behaviour::Laser(art) => art,
        Behaviour::Mirror(art) => art,
        Behaviour::Platform(art) => art,
        Behaviour::Refill(art) => art,
        Behaviour::Saw(art) => art,
        Behaviour::Sentry(art) => art,
        Behaviour::Sign(art) => art,
        Behaviour::Spring(art) => art,
        Behaviour::Switch(art) => art,
        Behaviour::Walker(art) => art,
    }
}

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext) {
    let (world, options) = (cx.world, cx.options);
    world.objects_near(canvas.view().grow(16.0), |now| {
        let [column, row] = now.rect.center().to_array().map(Tile::index);
        if !options.reveal_secrets && world.is_hidden(column, row) {
            return;
        }
        if options.has_halftone() && !options.low_bandwidth && !now.object.rules().patrols() {
            draw_track(canvas, now.object);
        }
        let rect = now.rect.offset((now.earlier(1.0).rect.min - now.rect.min) * (1.0 - cx.blend));
        match now.is_off {
            true => art(now.object).draw_off(canvas, &ObjectFrame { now, cx, rect }),
            false => art(now.object).draw(canvas, &ObjectFrame { now, cx, rect }),
        }
    });
    for shot in &world.projectiles {
        cx.pose(SpriteId::Shot, world.tick()).centered(shot.at).draw(canvas, DANGER);
        canvas.line(shot.at, shot.at - shot.velocity / 10.0, DANGER);
    }
}

fn draw_track(canvas: &mut Canvas, object: &Object) {
    for (from, to) in object.path_centers().zip(object.path_centers().skip(1)) {
        // Always from the same end, so that there and back give the same dots.
        let (from, to) = if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
        canvas.dotted_line(from, to, 4.0, ink(STONE, TEXTURE).exclusive());
    }
}

pub(super) fn draw_bounds(canvas: &mut Canvas, world: &World) {
    world.objects_near(canvas.view(), |now| art(now.object).draw_bounds(canvas, now));
    draw_wires(canvas, world);
}

/// Dotted lines from each sender to the objects that hear it, lit while its signal is on.
pub(crate) fn draw_wires(canvas: &mut Canvas, world: &World) {
    let all = || (0..world.statics.objects.len() as u32).map(|id| world.colliders().snapshot(id));
    let wires = all().flat_map(|from| {
        let signal = if let PathRole::Switch(signal) = from.object.rules().path_role() {
            Some(signal)
        } else {
            None
        };
        let hears = move |to: &ObjectSnapshot| {
            to.object.wiring.signals().any(|heard| Some(heard) == signal)
        };
        signal.into_iter().flat_map(move |signal| {
            all().filter(hears).map(move |to| (signal, from.rect.center(), to.rect.center()))
        })
    });
    for (signal, from, to) in wires.take(MOST_WIRES) {
        let gap = if world.object_states.signal(signal).is_on(world.tick()) { 1.0 } else { 3.0 };
        canvas.dotted_line(from, to, gap, ink(signal_color(signal), FAINT));
    }
}

/// The colour of the sparks that the object of this kind at this place gives off.
pub(super) fn spark_color(world: &World, kind: &str, at: Vec2) -> Color {
    let mut color = PINK;
    world.objects_near(Rect::from_corners(at, at), |now| {
        if now.object.kind.name == kind && now.rect.contains(at) {
            color = art(now.object).sparks();
        }
    });
    color
}

//! The art of every kind of object, a file for each. Hazards differ by shape, never by colour alone.

mod ball;
mod blade;
mod boss;
mod chaser;
mod crates;
mod crumble;
mod decor;
mod door;
mod figure;
mod flood;
mod fruit;
pub(super) mod key;
mod lamp;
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
mod trigger;
mod walker;
mod wind;

use prelude::*;

use crate::level::Tile;
use crate::object::{Behaviour, Object, PathRole};
use crate::sim::World;

const MAX_WIRES: usize = 200;

fn art(object: &Object) -> &dyn Art {
    match &object.behaviour {
        Behaviour::Ball(art) => art,
        Behaviour::Blade(art) => art,
        Behaviour::Boss(art) => art,
        Behaviour::Chaser(art) => art,
        Behaviour::Crate(art) => art,
        Behaviour::Crumble(art) => art,
        Behaviour::Decor(art) => art,
        Behaviour::Door(art) => art,
        Behaviour::Figure(art) => art,
        Behaviour::Flood(art) => art,
        Behaviour::Fruit(art) => art,
        Behaviour::Key(art) => art,
        Behaviour::Lamp(art) => art,
        Behaviour::Laser(art) => art,
        Behaviour::Mirror(art) => art,
        Behaviour::Platform(art) => art,
        Behaviour::Refill(art) => art,
        Behaviour::Saw(art) => art,
        Behaviour::Sentry(art) => art,
        Behaviour::Sign(art) => art,
        Behaviour::Spring(art) => art,
        Behaviour::Switch(art) => art,
        Behaviour::Trigger(art) => art,
        Behaviour::Walker(art) => art,
        Behaviour::Wind(art) => art,
    }
}

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext) {
    let (world, options) = (cx.world, cx.options);
    world.objects_near(canvas.view().grow(16.0), |snapshot| {
        let [column, row] = snapshot.rect.center().to_array().map(Tile::index);
        let is_hidden = snapshot.object.look.hidden && !options.reveal_secrets;
        if (is_hidden && snapshot.is_gone())
            || (!options.reveal_secrets && world.is_hidden(column, row))
        {
            return;
        }
        let has_track =
            !(is_hidden || snapshot.object.rules().patrols() || snapshot.object.kind.is_decoration);
        if has_track && options.has_halftone() && !options.low_bandwidth {
            draw_track(canvas, snapshot.object);
        }
        let rect = snapshot
            .rect
            .offset((snapshot.earlier(1.0).rect.min - snapshot.rect.min) * (1.0 - cx.blend));
        let (art, frame) = (art(snapshot.object), &ObjectFrame { snapshot, cx, rect });
        if snapshot.is_off { art.draw_off(canvas, frame) } else { art.draw(canvas, frame) }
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

/// Draws a dotted line from each switch to its receivers, solid while the signal is on.
pub(crate) fn draw_wires(canvas: &mut Canvas, world: &World) {
    let all = || (0..world.statics.objects.len() as u32).map(|id| world.colliders().snapshot(id));
    let switches = all().filter_map(|from| match from.object.rules().path_role() {
        PathRole::Switch(signal) => Some((signal, from.rect.center())),
        _ => None,
    });
    let wires = switches.flat_map(|(signal, from)| {
        let receivers = all().filter(move |to| to.object.wiring.signals().any(|it| it == signal));
        receivers.map(move |to| (signal, from, to.rect.center()))
    });
    for (signal, from, to) in wires.take(MAX_WIRES) {
        let gap = if world.object_states.signal(signal).is_on(world.tick()) { 1.0 } else { 3.0 };
        canvas.dotted_line(from, to, gap, ink(signal_color(signal), FAINT));
    }
}

/// The spark colour of the object of this `kind` at `at`.
pub(super) fn spark_color(world: &World, kind: &str, at: Vec2) -> Color {
    let mut color = PINK;
    world.objects_near(Rect::from_corners(at, at), |snapshot| {
        if snapshot.object.kind.name == kind && snapshot.rect.contains(at) {
            color = art(snapshot.object).spark_color();
        }
    });
    color
}

//! The art of every kind of object, a file for each. Hazards differ by shape, never by colour alone.

mod blade;
mod crumble;
mod door;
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
mod walker;

use prelude::*;

use crate::object::{Behaviour, Object};
use crate::sim::World;

fn art(object: &Object) -> &dyn Art {
    match &object.behaviour {
        Behaviour::Blade(art) => art,
        Behaviour::Crumble(art) => art,
        Behaviour::Door(art) => art,
        Behaviour::Key(art) => art,
        Behaviour::Laser(art) => art,
        Behaviour::Mirror(art) => art,
        Behaviour::Platform(art) => art,
        Behaviour::Refill(art) => art,
        Behaviour::Saw(art) => art,
        Behaviour::Sentry(art) => art,
        Behaviour::Sign(art) => art,
        Behaviour::Spring(art) => art,
        Behaviour::Walker(art) => art,
    }
}

pub(super) fn draw(pen: &mut Pen, world: &World, blend: f32) {
    world.objects_near(pen.view().grow(8.0), |now| {
        if pen.look.rich && !now.object.rules().patrols() {
            draw_track(pen, now.object);
        }
        let rect = now.rect.offset((now.last_rect().min - now.rect.min) * (1.0 - blend));
        art(now.object).draw(pen, &Seen { now, world, rect });
    });
    for shot in &world.shots {
        pen.fill(Circle::new(shot.at, 1.5), ink(ORANGE, HAZARD));
        pen.line(shot.at, shot.at - shot.velocity / 12.0, DANGER);
    }
}

fn draw_track(pen: &mut Pen, object: &Object) {
    for (from, to) in object.track().zip(object.track().skip(1)) {
        // Always from the same end, so that there and back give the same dots.
        let (from, to) = if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
        pen.dotted(from, to, 4.0, ink(DIM, BACKDROP));
    }
}

pub(super) fn draw_bounds(pen: &mut Pen, world: &World) {
    world.objects_near(pen.view(), |now| art(now.object).draw_bounds(pen, now));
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

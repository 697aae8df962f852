//! The art of every kind of object. Hazards differ by shape, never by colour alone.

use std::f32::consts::TAU;

use super::palette::*;
use super::pen::{Pen, noise};
use crate::canvas::Color;
use crate::geom::{Circle, Rect, Triangle, Vec2, vec2};
use crate::sim::objects::{Rule, Thing};
use crate::sim::{Mark, World};

/// For how many ticks a laser shows where it is about to shine.
const LASER_WARNING: u32 = 45;

pub(super) fn draw(pen: &mut Pen, world: &World, blend: f32) {
    let tick = world.tick();
    world.things_near(pen.view().grow(8.0), |thing, mark| {
        let (before, now) = (thing.rect(tick.saturating_sub(1)), thing.rect(tick));
        let rect = now.offset((before.min - now.min) * (1.0 - blend));
        if pen.look.rich && !matches!(thing.rule, Rule::Walker) {
            for (from, to) in thing.track().zip(thing.track().skip(1)) {
                // Always from the same end, so that there and back give the same dots.
                let (from, to) =
                    if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
                pen.dotted(from, to, 4.0, ink(DIM, BACKDROP));
            }
        }
        thing_art(pen, world, thing, mark, rect, now.min.x < before.min.x);
    });
    for shot in &world.shots {
        pen.fill(Circle::new(shot.at, 1.5), ink(ORANGE, HAZARD));
        pen.line(shot.at, shot.at - shot.velocity / 12.0, ink(RED, HAZARD));
    }
}

fn thing_art(
    pen: &mut Pen,
    world: &World,
    thing: &Thing,
    mark: Option<Mark>,
    rect: Rect,
    leftward: bool,
) {
    let (tick, center, radius) = (world.tick(), rect.center(), rect.size().x / 2.0);
    let age = mark.map(|mark| tick - mark.since);
    let bob = vec2(0.0, (tick / 24 % 2) as f32);
    let danger = ink(RED, HAZARD);
    match thing.rule {
        Rule::Platform { one_way } => {
            let palette = Palette::of(world.level().theme);
            let usual = if thing.route.is_some() { CYAN } else { palette.top };
            // One that is about to shoot off trembles first.
            let travel =
                |ticks| thing.rect(tick.saturating_add(ticks)).min.distance(thing.rect(tick).min);
            let sudden =
                travel(1) == 0.0 && travel(24) > 0.0 && travel(40) > 20.0 && !pen.look.calm;
            let tremble = if sudden { (tick / 3 % 2) as f32 } else { 0.0 };
            platform(
                pen,
                rect.offset(Vec2::X * tremble),
                thing.color.map_or(usual, |[r, g, b]| Color::Rgb(r, g, b)),
                one_way,
            );
        }
        Rule::Crumble { delay, .. } => match age {
            None => {
                pen.shade(rect, mix(TEXT, NIGHT, 0.85));
                tiled(pen, rect, "###. ##.# #.## .###", TEXT);
            }
            Some(age) if age < delay / 2 => tiled(
                pen,
                rect,
                ["##.# #.## .#.# #...", "#.## ##.# #.#. ..#."][age as usize / 4 % 2],
                ORANGE,
            ),
            Some(age) if age < delay => tiled(
                pen,
                rect,
                ["#..# .#.. ..#. #...", ".##. #... ...# .#.."][age as usize / 4 % 2],
                ORANGE,
            ),
            Some(_) => tiled(pen, rect, ".#.. .... .... ....", DIM),
        },
        Rule::Door if mark.is_none() => {
            pen.shade(rect, mix(PINK, NIGHT, 0.75));
            pen.outline(rect, ink(PINK, OBJECT));
            pen.art(
                "#### #### .##. .##.",
                Rect::from_center(center, Vec2::splat(4.0)),
                false,
                ink(WHITE, PICKUP),
            );
        }
        Rule::Key if mark.is_none() => key(pen, center + bob),
        Rule::Spring { .. } if mark.is_some() => {
            let stretched = Rect::new(rect.min.x, rect.max.y - 8.0, 6.0, 8.0);
            pen.art(
                "###### ..#... ...##. .##... ...##. .##... ...#.. .####.",
                stretched,
                false,
                ink(CYAN, PICKUP),
            );
        }
        Rule::Spring { .. } => {
            pen.art(
                "###### .##... ...##. .####.",
                Rect::new(rect.min.x, rect.max.y - 4.0, 6.0, 4.0),
                false,
                ink(CYAN, PICKUP),
            );
        }
        Rule::Refill { .. } => {
            let (art, color) = match mark {
                None => ("...#... ..###.. .##.##. ##...## .##.##. ..###.. ...#...", CYAN),
                Some(_) => ("...#... ....... ....... #.....# ....... ....... ...#...", DIM),
            };
            pen.art(
                art,
                Rect::from_center(center + bob, Vec2::splat(7.0)),
                false,
                ink(color, PICKUP),
            );
        }
        Rule::Sign { .. } => pen.art(
            "........ ######## #......# #.####.# #......# ######## ...##... ...##...",
            rect,
            false,
            ink(WOOD, FAINT),
        ),
        Rule::Walker if mark.is_none() => {
            let art = [".####. #.#.## ###### .#..#. #....#", ".####. #.#.## ###### .#..#. .#..#."]
                [tick as usize / 10 % 2];
            pen.art(art, rect, !leftward, ink(VIOLET, HAZARD));
        }
        Rule::Saw => {
            pen.outline(Circle::new(center, radius - 1.0), danger);
            pen.fill(Circle::new(center, radius / 4.0), danger);
            for tooth in 0..8 {
                let way = Vec2::from_angle(tooth as f32 * TAU / 8.0 + tick as f32 * 0.12);
                let root = center + way * (radius - 1.5);
                pen.fill(
                    Triangle::new(
                        root - way.perp() * radius / 3.0,
                        root + way.perp() * 0.5,
                        center + way * (radius + 1.2),
                    ),
                    danger,
                );
            }
        }
        Rule::Blade { .. } => {
            pen.fill(thing.shape(tick), danger);
            pen.outline(thing.shape(tick), danger);
            pen.fill(Circle::new(center, 1.2), ink(WHITE, HAZARD));
        }
        Rule::Mirror => {
            pen.outline(Circle::new(center, radius), ink(WHITE, PICKUP));
            pen.line(
                center + vec2(-0.45, 0.1) * radius,
                center + vec2(0.1, -0.45) * radius,
                ink(CYAN, OBJECT),
            );
        }
        Rule::Laser { .. } => {
            pen.fill(Circle::new(center, 2.5), ink(TEXT, HAZARD));
            thing
                .light(tick)
                .into_iter()
                .for_each(|(ray, ..)| pen.fill(Circle::new(ray.at(3.0), 1.3), danger));
            match thing.light(tick) {
                Some((ray, range, 0)) => {
                    world.space().beam(ray, range, |piece| pen.line(piece.start, piece.end, danger))
                }
                Some((ray, range, ..=LASER_WARNING)) => {
                    world.space().beam(ray, range, |piece| {
                        pen.dotted(piece.start, piece.end, 4.0, ink(ORANGE, FAINT))
                    });
                }
                _ => {}
            }
        }
        Rule::Sentry { .. } => {
            let (prey, alert) = (world.body().center(), mark.is_some());
            let color = ink(if alert { RED } else { VIOLET }, HAZARD);
            pen.art(
                "..####.. .#....#. #......# #......# .#....#. ..####..",
                Rect::from_center(center, vec2(8.0, 6.0)),
                false,
                color,
            );
            if alert {
                pen.fill(Circle::new(center + (prey - center).normalize_or_zero(), 1.5), color);
                pen.dotted(center, prey, 5.0, ink(RED, FAINT));
            } else {
                pen.line(center - Vec2::X * 2.0, center + Vec2::X * 1.5, color);
            }
        }
        Rule::Door | Rule::Key | Rule::Walker => {}
    }
}

pub(super) fn key(pen: &mut Pen, center: Vec2) {
    pen.art(
        "###..... #.###### ###..#.# .....#.#",
        Rect::from_center(center, vec2(8.0, 4.0)),
        false,
        ink(PINK, PICKUP),
    );
}

/// The colour of the sparks that an object gives off.
pub(super) fn spark_color(kind: &str) -> Color {
    match kind {
        "spring" | "refill" => CYAN,
        "sentry" => ORANGE,
        _ => PINK,
    }
}

fn platform(pen: &mut Pen, rect: Rect, color: Color, one_way: bool) {
    // On whole dots and never thinner than one, or it would flicker as it moves.
    let min = (rect.min * pen.zoom + 0.5).floor() / pen.zoom;
    let rect = Rect { min, max: min + rect.size().max(Vec2::ONE) };
    if one_way {
        return tiled(
            pen,
            Rect::new(min.x, min.y, rect.size().x, 4.0),
            "#### .#.. .... ....",
            color,
        );
    }
    // Only cells that lie wholly inside, since a platform need not line up with them.
    let inset = vec2(0.0, 1.5 / pen.zoom);
    pen.shade(Rect { min: rect.min + inset, max: rect.max - inset }, mix(color, NIGHT, 0.8));
    pen.outline(rect, ink(mix(color, NIGHT, 0.25), TERRAIN));
    pen.fill(Rect { min, max: vec2(rect.max.x, min.y + 1.0) }, ink(color, LIT_EDGE));
    let Some(shown) = rect.grow(-2.0).overlap(pen.view()).filter(|_| rect.size().y > 6.0) else {
        return;
    };
    let [first, last] =
        [shown.min, shown.max].map(|corner| ((corner - min) / 4.0).to_array().map(|n| n as i32));
    for (x, y) in (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| (x, y))) {
        let spot = min + vec2(x as f32, y as f32) * 4.0 + (noise(x, y) % 4) as f32;
        if noise(y, x).is_multiple_of(2) && shown.contains(spot) {
            pen.dot(spot, ink(mix(color, NIGHT, 0.5), TEXTURE));
        }
    }
}

/// Repeats a picture of 4 x 4 dots over the visible part of `rect`.
fn tiled(pen: &mut Pen, rect: Rect, art: &str, color: Color) {
    let Some(shown) = rect.overlap(pen.view()) else { return };
    let (first, end) =
        (((shown.min - rect.min) / 4.0).floor(), ((shown.max - rect.min) / 4.0).ceil());
    for y in first.y as i32..end.y as i32 {
        for x in first.x as i32..end.x as i32 {
            let min = rect.min + vec2(x as f32, y as f32) * 4.0;
            pen.art(art, Rect { min, max: (min + 4.0).min(rect.max) }, false, ink(color, OBJECT));
        }
    }
}

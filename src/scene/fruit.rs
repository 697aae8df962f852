//! The shapes of the fruit, whole and cut.

use std::f32::consts::{PI, TAU};

use super::palette::*;
use super::pen::{Pen, noise};
use crate::canvas::Color;
use crate::geom::{Circle, Line, Rect, Vec2, vec2};
use crate::sim::slicer::{Fruit, Kind, Power};

/// Skin and flesh.
pub(super) fn colors(kind: Kind) -> (Color, Color) {
    match kind {
        Kind::Melon => (rgb(0x3fc85a), rgb(0xff5f78)),
        Kind::Apple => (rgb(0xff4848), rgb(0xfff0c0)),
        Kind::Orange => (rgb(0xff9820), rgb(0xffc850)),
        Kind::Banana => (rgb(0xffe840), rgb(0xfff8d0)),
        Kind::Pear => (rgb(0xb8e848), rgb(0xf0f8c8)),
        Kind::Grapes => (rgb(0xb868ff), rgb(0xd8f0a8)),
        Kind::Bomb => (WHITE, ORANGE),
        Kind::Pickup(Power::Freeze) => (CYAN, WHITE),
        Kind::Pickup(Power::Frenzy) => (PINK, WHITE),
        Kind::Pickup(Power::Double) => (GOLD, WHITE),
    }
}

const OUTLINE_POINTS: usize = 36;

/// The fruit's outline as it is turned now, around its middle.
pub(super) fn outline(fruit: &Fruit) -> [Vec2; OUTLINE_POINTS] {
    let turn = Vec2::from_angle(fruit.angle) * fruit.kind.radius();
    std::array::from_fn(|index| {
        let angle = index as f32 / OUTLINE_POINTS as f32 * TAU;
        let round = Vec2::from_angle(angle);
        let point = match fruit.kind {
            Kind::Melon => round * vec2(1.12, 0.88),
            Kind::Apple => {
                round
                    * (1.03 - 0.3 * (-round.y).max(0.0).powi(16) - 0.1 * round.y.max(0.0).powi(16))
            }
            Kind::Banana => vec2(1.2 * round.x, 0.36 * round.y + 0.3 - 0.85 * round.x * round.x),
            Kind::Pear => vec2(round.x * (0.68 + 0.36 * round.y), 1.15 * round.y),
            Kind::Grapes => {
                vec2(round.x * (0.8 - 0.3 * round.y), round.y) * (1.0 + 0.12 * (angle * 9.0).cos())
            }
            _ => round,
        };
        turn.rotate(point)
    })
}

/// The part of a polygon on the side of `line` that its normal points to.
pub(super) fn clip(polygon: &[Vec2], line: Line) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (a, b) = (line.signed_distance(from), line.signed_distance(to));
        kept.extend((a >= 0.0).then_some(from));
        kept.extend(((a >= 0.0) != (b >= 0.0)).then(|| from.lerp(to, a / (a - b))));
    }
    kept
}

pub(super) fn draw(pen: &mut Pen, fruit: &Fruit, at: Vec2, tick: u32) {
    let (radius, (skin, flesh)) = (fruit.kind.radius(), colors(fruit.kind));
    let place = |point: Vec2| at + Vec2::from_angle(fruit.angle).rotate(point * radius);
    match fruit.kind {
        Kind::Bomb => return bomb(pen, at, radius, tick),
        Kind::Pickup(power) => {
            pen.outline(Circle::new(at, radius + (tick / 8 % 2) as f32), ink(skin, PICKUP));
            let art = match power {
                Power::Freeze => "...#... .#.#.#. ..###.. ####### ..###.. .#.#.#. ...#...",
                Power::Frenzy => "....##. ...##.. ..##... .#####. ...##.. ..##... .##....",
                Power::Double => "....... ....### #.#...# .#..### #.#.#.. ....### .......",
            };
            return pen.art(
                art,
                Rect::from_center(at, Vec2::splat(7.0)),
                false,
                ink(flesh, HAZARD),
            );
        }
        _ => {}
    }

    let points = outline(fruit).map(|point| pen.to_dots(at + point));
    pen.canvas.fill_polygon(&points, ink(skin, OBJECT));
    // Markings are gaps in the skin, so they show without colour too.
    let mut carve = |point: Vec2| {
        let dot = pen.to_dots(place(point));
        pen.canvas.clear(dot.x.floor() as i32, dot.y.floor() as i32);
    };
    let arc = |from: f32, to: f32| {
        (0..32).map(move |step| Vec2::from_angle(from + (to - from) * step as f32 / 31.0))
    };
    match fruit.kind {
        Kind::Melon => [-0.55, 0.0, 0.55]
            .into_iter()
            .for_each(|bow| arc(0.3, PI - 0.3).for_each(|round| carve(round * vec2(1.0, bow)))),
        Kind::Orange => (0..9).for_each(|pore| {
            carve(Vec2::from_angle(pore as f32 * 2.4) * (0.2 + pore as f32 * 0.07))
        }),
        Kind::Grapes => {
            for grape in [vec2(-0.45, -0.5), vec2(0.45, -0.5), vec2(0.0, 0.05)] {
                arc(0.0, PI).for_each(|round| carve(grape + round * 0.42));
            }
        }
        Kind::Apple => arc(3.0, 3.9).for_each(|round| carve(round * 0.62)),
        _ => {}
    }
    if matches!(fruit.kind, Kind::Apple | Kind::Pear | Kind::Grapes) {
        pen.line(place(vec2(0.0, -0.8)), place(vec2(0.2, -1.5)), ink(WOOD, LIT_EDGE));
        pen.line(place(vec2(0.2, -1.25)), place(vec2(0.7, -1.35)), ink(GREEN, LIT_EDGE));
    }
}

/// A splash along `way`, which thins out as `freshness` goes from 1 to 0.
pub(super) fn stain(pen: &mut Pen, fruit: &Fruit, way: Vec2, freshness: f32) {
    let color = ink(mix(colors(fruit.kind).0, NIGHT, 0.62), BACKDROP);
    for drop in 0..(70.0 * freshness * pen.zoom) as i32 {
        let roll =
            |axis| (noise(drop * 4 + axis, fruit.spin.to_bits() as i32) % 256) as f32 / 255.0 - 0.5;
        pen.dot(
            fruit.at + way * (roll(0) + roll(1)) * 18.0 + way.perp() * (roll(2) + roll(3)) * 7.0,
            color,
        );
    }
}

/// The only hollow, spiked thing on the field, with a cross in it and a burning fuse.
fn bomb(pen: &mut Pen, at: Vec2, radius: f32, tick: u32) {
    let shell = ink(WHITE, HAZARD);
    pen.outline(Circle::new(at, radius + 1.0), shell);
    for spike in 0..8 {
        let way = Vec2::from_angle(spike as f32 * TAU / 8.0);
        pen.line(at + way * (radius + 1.0), at + way * (radius + 3.0), shell);
    }
    pen.art(
        "##..## .####. ..##.. ..##.. .####. ##..##",
        Rect::from_center(at, Vec2::splat(6.0)),
        false,
        ink(RED, SCARF),
    );
    let spark = at + vec2(3.0, -radius - 6.0);
    pen.line(at - vec2(0.0, radius + 2.0), spark, shell);
    let art = ["#.# .#. #.#", ".#. ### .#."][tick as usize / 5 % 2];
    pen.art(art, Rect::from_center(spark, Vec2::splat(3.0)), false, ink(ORANGE, SCARF));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::cross;

    #[test]
    fn the_two_pieces_add_up_to_the_whole() {
        let area = |points: &[Vec2]| {
            points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .map(|(&a, &b)| cross(a, b))
                .sum::<f32>()
        };
        let (a, b) = (vec2(-9.0, -2.0), vec2(9.0, 4.0));
        for kind in Kind::FRUITS {
            let whole = outline(&Fruit {
                kind,
                at: Vec2::ZERO,
                was_at: Vec2::ZERO,
                velocity: Vec2::ZERO,
                angle: 0.7,
                spin: 0.0,
            });
            let [one, other] = [(a, b), (b, a)]
                .map(|(from, to)| area(&clip(&whole, Line::join(from, to).unwrap())));
            assert!(
                one > 1.0 && other > 1.0 && (one + other - area(&whole)).abs() < 0.01,
                "{kind:?}"
            );
        }
    }
}

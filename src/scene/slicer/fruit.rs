//! The shapes of the fruit, whole and cut.

use std::f32::consts::{PI, TAU};

use super::board::BEAM;
use crate::canvas::Color;
use crate::geom::{Circle, Line, Rect, Triangle, Vec2, vec2};
use crate::scene::palette::*;
use crate::scene::pen::{Pen, noise};
use crate::sim::slicer::{FIELD, Fruit, Kind, Power};

/// Skin and flesh.
pub(super) fn colors(kind: Kind) -> (Color, Color) {
    match kind {
        Kind::Melon => (rgb(0x00d75f), rgb(0xff5f87)),
        Kind::Apple => (rgb(0xff0000), rgb(0xffffd7)),
        Kind::Orange => (rgb(0xff8700), rgb(0xffd75f)),
        Kind::Banana => (rgb(0xffd700), rgb(0xffffd7)),
        Kind::Pear => (rgb(0xafd700), rgb(0xffffaf)),
        Kind::Grapes => (rgb(0xaf5fff), rgb(0xd7ffaf)),
        Kind::Pomegranate => (rgb(0xd7005f), rgb(0xff87af)),
        Kind::Bomb => (WHITE, ORANGE),
        Kind::Pickup(Power::Freeze) => (CYAN, WHITE),
        Kind::Pickup(Power::Frenzy) => (PINK, WHITE),
        Kind::Pickup(Power::Double) => (GOLD, WHITE),
    }
}

/// Its markings, and its juice once that has dried on the wall.
fn shades(kind: Kind) -> (Color, Color) {
    let (marks, dried) = match kind {
        Kind::Melon => (0x005f00, 0x5f005f),
        Kind::Apple => (0xffafaf, 0x5f005f),
        Kind::Orange => (0xd75f00, 0x5f5f87),
        Kind::Pear | Kind::Banana => (0x878700, 0x005f5f),
        Kind::Grapes => (0x5f00af, 0x5f0087),
        _ => (0xffafd7, 0x87005f),
    };
    (rgb(marks), rgb(dried))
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
            Kind::Pomegranate => round * (0.95 + 0.3 * (-round.y).max(0.0).powi(24)),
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
            if pen.look.solid {
                let gem = Rect::from_center(at, Vec2::splat(radius * 1.9)).turn(PI / 4.0);
                pen.fill(gem, ink(skin, PICKUP).blocky());
                let label = [" ice", "wild", " x2 "][power as usize];
                let corner = at - vec2(3.0, 0.0) / pen.zoom;
                // Text keeps the background of its cells, which for a full block is the ink.
                return pen.text(corner, label, NIGHT);
            }
            pen.outline(Circle::new(at, radius), ink(skin, PICKUP));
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
    pen.canvas.fill_polygon(&points, ink(skin, OBJECT).blocky());
    // Where the skin is only dots, markings are gaps in it.
    let mut carve = |point: Vec2| {
        let dot = pen.to_dots(place(point));
        let [x, y] = dot.floor().to_array().map(|n| n as i32);
        if !pen.look.solid {
            pen.canvas.clear(x, y);
        } else if point.length() < 0.72 {
            pen.canvas.set(x, y, ink(shades(fruit.kind).0, PICKUP));
        }
    };
    let arc = |from: f32, to: f32| {
        (0..32).map(move |step| Vec2::from_angle(from + (to - from) * step as f32 / 31.0))
    };
    match fruit.kind {
        Kind::Melon => [-0.55, 0.0, 0.55]
            .into_iter()
            .for_each(|bow| arc(0.3, PI - 0.3).for_each(|round| carve(round * vec2(1.0, bow)))),
        Kind::Orange | Kind::Pear | Kind::Pomegranate => (0..9).for_each(|pore| {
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
        pen.line(place(vec2(0.0, -0.8)), place(vec2(0.2, -1.5)), ink(WOOD, LIT_EDGE).solid());
        pen.fill(Circle::new(place(vec2(0.5, -1.3)), 1.7), ink(GREEN, LIT_EDGE).blocky());
    }
}

/// A splash along `way`, which thins out as `freshness` goes from 1 to 0.
pub(super) fn stain(pen: &mut Pen, fruit: &Fruit, way: Vec2, freshness: f32) {
    let color = ink(shades(fruit.kind).1, BACKDROP).blocky();
    let wall = Rect { min: vec2(0.0, BEAM + 4.0), max: FIELD };
    for drop in 0..9 {
        let roll =
            |axis| (noise(drop * 4 + axis, fruit.spin.to_bits() as i32) % 256) as f32 / 255.0 - 0.5;
        let far = drop as f32 / 8.0;
        let at = fruit.at + (way * (roll(0) + 0.2) * 40.0 + way.perp() * roll(1) * 20.0) * far;
        // It dries in a few steps, so that it seldom costs bytes.
        let radius = (3.8 - 2.5 * far.sqrt()) * (freshness * 6.0).ceil().min(4.0) / 4.0;
        if wall.grow(-radius).contains(at) {
            pen.fill(Circle::new(at, radius), color);
        }
    }
}

/// The only dark, spiked thing on the field, with a cross on it and a burning fuse.
fn bomb(pen: &mut Pen, at: Vec2, radius: f32, tick: u32) {
    let shell = ink(WHITE, PICKUP).solid();
    for spike in 0..8 {
        let way = Vec2::from_angle(spike as f32 * TAU / 8.0);
        let root = at + way * radius;
        pen.fill(
            Triangle::new(root - way.perp() * 1.8, root + way.perp() * 1.8, root + way * 4.5),
            shell,
        );
    }
    if pen.look.solid {
        pen.fill(Circle::new(at, radius + 1.5), shell.blocky());
        pen.fill(Circle::new(at, radius + 0.3), ink(rgb(0x080808), HAZARD).blocky());
    } else {
        pen.outline(Circle::new(at, radius + 1.0), shell);
    }
    let cross = Rect::from_center((at / 2.0).round() * 2.0 + Vec2::Y, Vec2::splat(6.0));
    pen.art("#.# .#. #.#", cross, false, ink(RED, SCARF).solid());
    let spark = at + vec2(3.0, -radius - 6.0);
    pen.line(at - vec2(0.0, radius + 2.0), spark, shell);
    let art = ["#.# .#. #.#", ".#. ### .#."][tick as usize / 12 % 2];
    pen.art(art, Rect::from_center(spark, Vec2::splat(3.0)), false, ink(ORANGE, SCARF).solid());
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

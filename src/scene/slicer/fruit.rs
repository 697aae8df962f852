//! The shapes of the fruit, whole and cut.

use std::f32::consts::TAU;

use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Circle, Line, Polygon, Transform, Triangle, Vec2, vec2};
use crate::scene::noise::unit_noise;
use crate::scene::palette::*;
use crate::scene::pose::{MARGIN, draw_art, snap};
use crate::slicer::{Fruit, FruitKind, Power};

/// Skin and flesh.
pub(super) fn colors(kind: FruitKind) -> (Color, Color) {
    match kind {
        FruitKind::Melon => (rgb(0x00d700), rgb(0xff5f87)),
        FruitKind::Apple => (rgb(0xff005f), rgb(0xffffaf)),
        FruitKind::Orange => (rgb(0xff8700), rgb(0xffd75f)),
        FruitKind::Banana => (rgb(0xffd700), rgb(0xffffd7)),
        FruitKind::Pear => (rgb(0xafd700), rgb(0xffffaf)),
        FruitKind::Grapes => (rgb(0xaf5fff), rgb(0xd7ffaf)),
        FruitKind::Pomegranate => (rgb(0xff00af), rgb(0xff87af)),
        FruitKind::Bomb => (RED, ORANGE),
        FruitKind::Pickup(Power::Freeze) => (CYAN, WHITE),
        FruitKind::Pickup(Power::Frenzy) => (PINK, WHITE),
        FruitKind::Pickup(Power::Double) => (GOLD, WHITE),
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
            FruitKind::Melon => round * vec2(1.1, 0.96),
            FruitKind::Apple => {
                round
                    * (1.03 - 0.3 * (-round.y).max(0.0).powi(16) - 0.1 * round.y.max(0.0).powi(16))
            }
            FruitKind::Banana => {
                vec2(1.2 * round.x, 0.36 * round.y + 0.3 - 0.85 * round.x * round.x)
            }
            FruitKind::Pear => vec2(round.x * (0.68 + 0.36 * round.y), 1.15 * round.y),
            FruitKind::Grapes => {
                vec2(round.x * (0.8 - 0.3 * round.y), round.y) * (1.0 + 0.12 * (angle * 9.0).cos())
            }
            FruitKind::Pomegranate => round * (0.95 + 0.3 * (-round.y).max(0.0).powi(24)),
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

/// It is drawn around a corner of a dot, with its halftone fixed there, so that it keeps its
/// shape and its shading as it flies.
pub(super) fn draw(canvas: &mut Canvas, fruit: &Fruit, at: Vec2, tick: u32) {
    let (at, radius) = (snap(at, canvas.zoom()), fruit.kind.radius());
    canvas.fill(Circle::new(at, radius * 1.15 + MARGIN), Ink::ERASER.priority(TEXTURE));
    canvas.transformed(Transform::IDENTITY.offset(at), |canvas| {
        canvas.anchored(Vec2::ZERO, |canvas| match fruit.kind {
            FruitKind::Bomb => bomb(canvas, radius, tick),
            FruitKind::Pickup(power) => pickup(canvas, power, radius),
            _ => whole(canvas, fruit),
        });
    });
}

/// Where the light, from the upper left, strikes a ball of radius 1.
const HIGHLIGHT: Vec2 = vec2(-0.38, -0.42);

/// How brightly a ball of radius 1 is lit at a point, from 0 to 1.
fn lighting(point: Vec2) -> f32 {
    (1.75 - 1.15 * point.distance(HIGHLIGHT)).clamp(0.3, 1.0)
}

fn whole(canvas: &mut Canvas, fruit: &Fruit) {
    let (radius, skin) = (fruit.kind.radius(), strong(colors(fruit.kind).0, OBJECT));
    let (rim, turn) = (outline(fruit), Vec2::from_angle(fruit.angle));
    let unturn = vec2(turn.x, -turn.y) / radius;
    let Ok(inside) = Polygon::new(rim.map(|point| point - point.normalize_or_zero())) else {
        return;
    };
    canvas.fill_polygon(&rim, skin);
    canvas.fill(&inside, Ink::ERASER.priority(OBJECT));
    canvas.fill_with(&inside, |point| match is_marked(fruit.kind, unturn.rotate(point)) {
        true => skin.halftone(0.0),
        false => skin.halftone(lighting(point / radius)),
    });
    let highlight = ink(paled(colors(fruit.kind).0), PICKUP).bold();
    if inside.contains(HIGHLIGHT * radius) {
        canvas.fill(Circle::new(HIGHLIGHT * radius, radius * 0.16), highlight);
    }
    if matches!(
        fruit.kind,
        FruitKind::Apple | FruitKind::Orange | FruitKind::Pear | FruitKind::Grapes
    ) {
        let place = |x, y| turn.rotate(vec2(x, y) * radius);
        let leaf = ink(rgb(0x5fd700), FLOOR).bold();
        canvas.line(place(0.0, -0.9), place(0.1, -1.45), leaf);
        canvas.thick_line(place(0.3, -1.4), place(0.65, -1.5), 2.0, leaf);
    }
}

/// Whether a point of an upright fruit of radius 1 is in one of its dark markings.
fn is_marked(kind: FruitKind, point: Vec2) -> bool {
    match kind {
        FruitKind::Melon => {
            let across = point.y / (1.0 - (point.x / 1.2).powi(2)).max(0.01).sqrt();
            (across.abs() - 0.3).abs() < 0.08
        }
        FruitKind::Grapes => [vec2(-0.45, -0.5), vec2(0.45, -0.5), vec2(0.0, 0.05)]
            .into_iter()
            .any(|grape| point.y > grape.y && (point.distance(grape) - 0.44).abs() < 0.07),
        _ => false,
    }
}

/// A ring with the power's sign in it.
fn pickup(canvas: &mut Canvas, power: Power, radius: f32) {
    let sign = match power {
        Power::Freeze => {
            ["...#...", ".#.#.#.", "..###..", "#######", "..###..", ".#.#.#.", "...#..."]
        }
        Power::Frenzy => {
            ["....##.", "...##..", "..##...", ".#####.", "...##..", "..##...", ".##...."]
        }
        Power::Double => {
            [".......", "....###", "#.#...#", ".#..###", "#.#.#..", "....###", "......."]
        }
    };
    let ink = strong(colors(FruitKind::Pickup(power)).0, PICKUP);
    canvas.outline(Circle::new(Vec2::splat(0.5), radius + 0.5), ink);
    draw_art(canvas, &sign, Vec2::splat(0.5), Vec2::ONE, ink);
}

/// The only grey, spiked thing on the field, with a cross on it and a burning fuse.
fn bomb(canvas: &mut Canvas, radius: f32, tick: u32) {
    for spike in (0..8).filter(|&spike| spike != 6) {
        let way = Vec2::from_angle(spike as f32 * TAU / 8.0);
        let (root, half) = (way * (radius + 1.0), way.perp() * 1.9);
        let spike = Triangle::new(root - half, root + half, root + way * 5.5);
        canvas.fill(spike, ink(rgb(0xff0000), OBJECT).bold());
    }
    let shell = ink(rgb(0xbcbcbc), HAZARD).bold();
    canvas.fill(Circle::new(Vec2::ZERO, radius + 1.2), shell);
    let cross = ["#....#", ".#..#.", "..##..", "..##..", ".#..#.", "#....#"];
    draw_art(canvas, &cross, Vec2::ZERO, Vec2::ONE, Ink::ERASER.priority(HAZARD));
    let spark = vec2(6.5, -radius - 6.5);
    canvas.bezier(&[vec2(0.0, -radius), vec2(0.0, spark.y), spark], shell);
    let rays = [
        ["#...#", ".#.#.", "..#..", ".#.#.", "#...#"],
        ["..#..", "..#..", "#####", "..#..", "..#.."],
    ];
    draw_art(canvas, &rays[tick as usize / 10 % 2], spark, Vec2::ONE, strong(FLAME, SCARF));
}

/// A splash of juice along `way`, which thins out as `freshness` goes from 1 to 0.
pub(super) fn stain(canvas: &mut Canvas, fruit: &Fruit, way: Vec2, freshness: f32) {
    // It dries in a few steps, so that it seldom costs bytes.
    let density = (freshness * 6.0).ceil().min(4.0) / 14.0;
    let juice = ink(muted(colors(fruit.kind).0), BACKDROP).halftone(density);
    for drop in 0..9 {
        let roll = |axis| unit_noise(drop * 4 + axis, fruit.spin.to_bits() as i32) - 0.5;
        let far = drop as f32 / 8.0;
        let at =
            fruit.position + (way * (roll(0) + 0.2) * 44.0 + way.perp() * roll(1) * 18.0) * far;
        canvas.fill(Circle::new(at, 4.2 - 2.8 * far.sqrt()), juice);
    }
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
        for kind in FruitKind::FRUITS {
            let whole = outline(&Fruit { angle: 0.7, ..Fruit::at_rest(kind, Vec2::ZERO) });
            let [one, other] = [(a, b), (b, a)]
                .map(|(from, to)| area(&clip(&whole, Line::join(from, to).unwrap())));
            assert!(
                one > 1.0 && other > 1.0 && (one + other - area(&whole)).abs() < 0.01,
                "{kind:?}"
            );
        }
    }
}

//! One side of a cut fruit.

use super::fruit::{clip, colors, outline};
use crate::canvas::Canvas;
use crate::geom::{Line, Rect, Segment, Transform, Vec2};
use crate::scene::palette::*;
use crate::scene::pose::snap;
use crate::sim::{DT, Random};
use crate::slicer::{FIELD, Fruit};

/// The share of a fruit's radius that is not skin.
const FLESH: f32 = 0.55;
/// After this it is dim, so that it is not taken for a fruit to aim at.
const BRIGHT_TICKS: u32 = 26;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Outlines around the point that it spins about.
    skin: Vec<Vec2>,
    flesh: Vec<Vec2>,
    body: Fruit,
    age: u32,
}

impl Piece {
    pub fn pair(fruit: Fruit, along: Segment, random: &mut Random) -> impl Iterator<Item = Self> {
        let (whole, way) = (outline(&fruit), along.delta().normalize_or(Vec2::X));
        // A graze of the circle may miss the outline, so the cut is moved toward the middle.
        let depths = whole.map(|point| point.dot(way.perp()));
        let (min, max) = depths
            .iter()
            .fold((0.0_f32, 0.0_f32), |(min, max), &depth| (min.min(depth), max.max(depth)));
        let through = way.perp() * along.start.dot(way.perp()).clamp(min * 0.35, max * 0.35);
        let lines =
            [way, -way].into_iter().filter_map(move |way| Line::join(through, through + way));
        lines.map(move |line| {
            let (mut skin, mut flesh) =
                (clip(&whole, line), clip(&whole.map(|it| it * FLESH), line));
            let middle = skin.iter().sum::<Vec2>() / skin.len().max(1) as f32;
            skin.iter_mut().chain(&mut flesh).for_each(|point| *point -= middle);
            let body = Fruit {
                position: fruit.position + middle + line.normal() * 3.0,
                velocity: fruit.velocity * 0.5 + line.normal() * 28.0 + way * 10.0 - Vec2::Y * 14.0,
                angle: 0.0,
                spin: line.tangent().dot(way) * random.between(1.5, 3.5),
                ..fruit
            };
            Self { skin, flesh, body, age: 0 }
        })
    }

    /// Falls for a tick, and says whether it is still in sight.
    pub fn fall(&mut self) -> bool {
        let body = &mut self.body;
        body.velocity.y += 130.0 * DT;
        body.position += body.velocity * DT;
        // It spins up slowly, so that the line of the cut is seen first.
        self.age += 1;
        body.angle += body.spin * DT * (self.age as f32 / 40.0).min(1.0);
        body.position.y < FIELD.y + 16.0
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let ((skin, flesh), at) = (colors(self.body.kind), snap(self.body.position, canvas.zoom()));
        let (skin, flesh) = match self.age < BRIGHT_TICKS {
            true => (strong(skin, WALL), ink(flesh, FLOOR).bold()),
            false => (ink(muted(skin), WALL).halftone(0.5), ink(muted(flesh), FLOOR).halftone(0.5)),
        };
        canvas.clear_around(Rect::from_corners(at, at), self.body.kind.radius(), SCENERY);
        let place = Transform::IDENTITY.turn(self.body.angle).offset(at);
        canvas.transformed(place, |canvas| {
            canvas.fill_polygon(&self.skin, skin);
            canvas.fill_polygon(&self.flesh, flesh);
        });
    }
}

//! The mover beside a slide that is built on parry2d's shape casts, and the cost of loose bodies.

use std::hint::black_box;

use dotdash::geom::{Rect, Vec2, vec2};
use dotdash::level::Level;
use dotdash::physics::{Response, Solids, Surface, Tiles, move_box};
use dotdash::sim::{Input, World};
use parry2d::math::{Pose, Vector};
use parry2d::query::{ShapeCastOptions, cast_shapes};
use parry2d::shape::Cuboid;

use crate::common::report;
use crate::{race, random};

/// The gap that parry2d's slide keeps to a solid, as character controllers do, so as not to snag.
const SKIN: f32 = 0.01;

pub fn run() {
    mover();
    bodies();
}

/// Casts to the first hit, drops the motion along its normal, and casts again. It gets the tiles from
/// the same grid as ours.
fn parry_slide(tiles: &impl Solids, mut body: Rect, mut motion: Vec2) -> Rect {
    let vector = |point: Vec2| Vector::new(point.x, point.y);
    let place = |rect: Rect| {
        (Pose::from_translation(vector(rect.center())), Cuboid::new(vector(rect.size() / 2.0)))
    };
    let options = ShapeCastOptions {
        max_time_of_impact: 1.0,
        target_distance: SKIN,
        stop_at_penetration: false,
        ..Default::default()
    };
    for _ in 0..4 {
        let ((pose, shape), mut first) = (place(body), None::<(f32, Vec2)>);
        tiles.for_each_in(body.union(body.offset(motion)).grow(SKIN), |solid| {
            let (other_pose, other) = place(solid.rect());
            let cast = cast_shapes(
                &pose,
                vector(motion),
                &shape,
                &other_pose,
                Vector::ZERO,
                &other,
                options,
            );
            if let Ok(Some(hit)) = cast
                && first.is_none_or(|first| hit.time_of_impact < first.0)
            {
                first = Some((hit.time_of_impact, vec2(hit.normal2.x, hit.normal2.y)));
            }
        });
        let Some((time, normal)) = first else { return body.offset(motion) };
        body = body.offset(motion * time);
        motion = (motion - normal * motion.dot(normal)) * (1.0 - time);
    }
    body
}

fn mover() {
    // A floor with pillars, on which a player runs and jumps.
    let is_solid = |column: i32, row: i32| row >= 10 || (row >= 7 && column.rem_euclid(16) == 0);
    let tiles = Tiles::new(4.0, |column, row| is_solid(column, row).then_some(Surface::Block));
    let (mut random, mut body, mut velocity) = (random(), Rect::new(8.0, 0.0, 4.0, 8.0), Vec2::X);
    let moves = [(); 4096].map(|()| {
        let start = (body, velocity + Vec2::Y * 0.13);
        let moved = move_box(&tiles, start.0, start.1, |_| Response::Slide);
        (body, velocity.y) = (moved.body, moved.velocity.y);
        velocity.x = if random() < 0.02 { -velocity.x } else { velocity.x };
        velocity.y = if moved.on_ground && random() < 0.03 { -2.2 } else { velocity.y };
        start
    });
    let ours =
        |&(body, motion): &(Rect, Vec2)| move_box(&tiles, body, motion, |_| Response::Slide).body;
    // Theirs starts where its own last slide would have left it: a skin away from what it touches.
    let theirs = |&(body, motion): &(Rect, Vec2)| parry_slide(&tiles, body.grow(-SKIN), motion);
    let differing =
        moves.iter().filter(|it| ours(it).center().distance(theirs(it).center()) > 0.05).count();
    let rounds = || (0..20).flat_map(|_| &moves).map(black_box);
    let (us, them) = race(
        || rounds().for_each(|it| _ = black_box(ours(it))),
        || rounds().for_each(|it| _ = black_box(theirs(it))),
    );
    let [us, them] = [us, them].map(|seconds| seconds * 1e9 / 20.0 / moves.len() as f64);
    let figure = format!(
        "{us:.0} ns against {them:.0}, {:.1}x; {differing} of {} ends differ",
        them / us,
        moves.len()
    );
    report("moving a box among tiles", figure, "5x", them / us >= 5.0);
}

/// Crates and balls, half of each, that never rest: the floor is all springs.
fn bodies() {
    let [few, many] = [200, 2000].map(|count| {
        let (mut random, columns) = (random(), count * 3 / 4);
        let body = |index| {
            let (x, y, angle) = (6 + index / 4 * 12, 10 + index % 4 * 20, random() * 360.0);
            format!(
                "[[{}]]\nat = [{x}, {y}]\nspeed = 60\nangle = {angle}\n",
                ["crate", "ball"][index % 2]
            )
        };
        let bodies = String::from_iter((0..count).map(body));
        let map = format!(
            "{}{}\n{}\n\n\n@\n#",
            "\n".repeat(40),
            "S ".repeat(columns / 2),
            "#".repeat(columns)
        );
        let mut world =
            World::new(Level::parse(format!("map = '''\n{map}\n'''\n{bodies}"), "").unwrap());
        (0..60).for_each(|_| drop(world.step(Input::NONE)));
        world
    });
    let play = |start: &World| {
        let mut world = start.clone();
        (0..120).for_each(|_| drop(black_box(world.step(Input::NONE))));
        world
    };
    let (end, mut next) = (play(&few), play(&few));
    next.step(Input::NONE);
    let moving = end.objects().zip(next.objects()).filter(|(a, b)| a.bounds != b.bounds).count();
    let (few, many) = race(|| drop(play(&few)), || drop(play(&many)));
    let figure = format!("{:.0} µs, with {moving} moving at the end", few / 120.0 * 1e6);
    report("200 loose bodies, a tick", figure, "under 1 ms", few / 120.0 < 1e-3);
    report("2,000 loose bodies", format!("{:.1}x", many / few), "at most 13x", many / few <= 13.0);
}

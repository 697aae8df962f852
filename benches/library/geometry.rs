//! Contacts beside parry2d, on the same 1,024 random pairs.

use std::hint::black_box;

use dotdash::geom::{Circle, Quadratic, Rect, Segment, Triangle, Vec2, contact, vec2};
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, RayCast};
use parry2d::shape;

use crate::common::report;
use crate::{race, random};

const PAIRS: usize = 1024;
const ROUNDS: usize = 100;

fn compare<A, B, X, Y>(
    what: &str,
    wanted: f64,
    (ours, our_job): (&[A], impl Fn(&A) -> X),
    (theirs, their_job): (&[B], impl Fn(&B) -> Y),
) {
    let (us, them) = race(
        || {
            (0..ROUNDS)
                .for_each(|_| ours.iter().for_each(|pair| _ = black_box(our_job(black_box(pair)))))
        },
        || {
            (0..ROUNDS).for_each(|_| {
                theirs.iter().for_each(|pair| _ = black_box(their_job(black_box(pair))))
            })
        },
    );
    let [us, them] = [us, them].map(|seconds| seconds * 1e9 / (PAIRS * ROUNDS) as f64);
    report(
        what,
        format!("{us:.1} ns, parry2d {them:.1} ns, {:.2}x", them / us),
        &format!("at least {wanted}x"),
        them / us >= wanted,
    );
}

pub fn run() {
    let mut random = random();
    let mut point = |spread: f32| vec2(random(), random()) * spread;
    let vector = |point: Vec2| Vector::new(point.x, point.y);
    let at = |point: Vec2| Pose::translation(point.x, point.y);

    let mut triangle = || Triangle::new(point(40.0), point(40.0), point(40.0)).offset(point(60.0));
    let ours: Vec<_> = (0..PAIRS).map(|_| [triangle(), triangle()]).collect();
    let peer =
        |Triangle { vertices: [a, b, c] }| shape::Triangle::new(vector(a), vector(b), vector(c));
    let theirs: Vec<_> = ours.iter().map(|pair| pair.map(peer)).collect();
    let their_job = |[a, b]: &[shape::Triangle; 2]| {
        query::closest_points(&Pose::IDENTITY, a, &Pose::IDENTITY, b, f32::MAX)
    };
    compare(
        "closest points of two triangles",
        1.5,
        (&ours, |&[a, b]| contact(a, b)),
        (&theirs, their_job),
    );

    // parry2d gets its ray in the ball's own frame, which spares it the transform.
    let ours: Vec<_> = (0..PAIRS)
        .map(|_| (Segment::new(point(60.0), point(60.0)), Circle::new(point(60.0), point(20.0).x)))
        .collect();
    let peer = |&(segment, circle): &(Segment, Circle)| {
        (
            query::Ray::new(vector(segment.start - circle.center), vector(segment.delta())),
            shape::Ball::new(circle.radius),
        )
    };
    let theirs: Vec<_> = ours.iter().map(peer).collect();
    compare(
        "segment against circle",
        1.0,
        (&ours, |&(segment, circle)| Quadratic::segment(segment, circle).entry()),
        (&theirs, |(ray, ball)| ball.cast_local_ray(ray, 1.0, true)),
    );

    let mut rect = || Rect::from_center(point(40.0), point(30.0) + 1.0);
    let ours: Vec<_> = (0..PAIRS).map(|_| [rect(), rect()]).collect();
    let theirs: Vec<_> = ours
        .iter()
        .map(|pair| {
            pair.map(|rect| (at(rect.center()), shape::Cuboid::new(vector(rect.size() / 2.0))))
        })
        .collect();
    let their_job =
        |[a, b]: &[(Pose, shape::Cuboid); 2]| query::contact(&a.0, &a.1, &b.0, &b.1, f32::MAX);
    compare("contact of two boxes", 1.0, (&ours, |&[a, b]| contact(a, b)), (&theirs, their_job));
}

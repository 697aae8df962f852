//! Geometry beside parry2d, on the same 1,024 random pairs. Each of its routines for a pair is
//! called directly, with the pose that it wants worked out beforehand. The fastest of those that give
//! our answers counts.

use std::f32::consts::TAU;
use std::hint::black_box;

use dotdash::geom::{
    Circle, Contact, Polygon, Quadratic, Rect, Segment, Triangle, Vec2, contact, sweep, vec2,
};
use parry2d::math::{Pose, Vector};
use parry2d::query::{ClosestPoints, Ray, RayCast, ShapeCastOptions, details};
use parry2d::shape::{self, Ball, ConvexPolygon, Cuboid, SupportMap};

use crate::common::report;
use crate::{race, random};

const PAIRS: usize = 1024;
const ROUNDS: usize = 100;
/// parry2d iterates until it is this close, or closer.
const TOLERANCE: f32 = 0.01;

/// A gap, a depth as a negative gap, or a time of impact.
type Answer = Option<f32>;

/// Our pairs and theirs, with a way to ask each.
struct Match<'a, A, B, F> {
    what: &'a str,
    wanted: f64,
    pairs: &'a [(A, B)],
    ours: F,
    /// Our time and theirs in nanoseconds, for the routine that has done best.
    closest: Option<(f64, f64, &'a str)>,
}

fn start<'a, A, B, F>(
    what: &'a str,
    wanted: f64,
    pairs: &'a [(A, B)],
    ours: F,
) -> Match<'a, A, B, F>
where
    F: Fn(&A) -> Answer,
{
    Match { what, wanted, pairs, ours, closest: None }
}

impl<'a, A, B, F: Fn(&A) -> Answer> Match<'a, A, B, F> {
    fn against(mut self, routine: &'a str, theirs: impl Fn(&B) -> Answer) -> Self {
        let differs = |(a, b): &&(A, B)| match ((self.ours)(a), theirs(b)) {
            (Some(us), Some(them)) => (us - them).abs() > TOLERANCE,
            (us, them) => us != them,
        };
        let differing = self.pairs.iter().filter(differs).count();
        if differing > 0 {
            println!("  (`{routine}` does not count: {differing} of its answers differ)");
            return self;
        }
        let rounds = || (0..ROUNDS).flat_map(|_| self.pairs).map(black_box);
        let (us, them) = race(
            || rounds().for_each(|pair| _ = black_box((self.ours)(&pair.0))),
            || rounds().for_each(|pair| _ = black_box(theirs(&pair.1))),
        );
        let [us, them] =
            [us, them].map(|seconds| seconds * 1e9 / (self.pairs.len() * ROUNDS) as f64);
        if self.closest.is_none_or(|old| them / us < old.1 / old.0) {
            self.closest = Some((us, them, routine));
        }
        self
    }

    fn report(self) {
        let (us, them, routine) = self.closest.expect("parry2d has to agree with us");
        let figure = format!("{us:.1} ns, `{routine}` {them:.1} ns, {:.2}x", them / us);
        report(self.what, figure, &format!("at least {}x", self.wanted), them / us >= self.wanted);
    }
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

/// Two of parry2d's shapes, and the second one's place as the first sees it.
fn posed<S>(a: S, b: S, apart: Vec2) -> (S, S, Pose) {
    (a, b, Pose::translation(apart.x, apart.y))
}

fn signed_gap(contact: Contact) -> Answer {
    Some(black_box(contact).distance - contact.depth)
}

fn their_gap(pose: &Pose, points: ClosestPoints) -> Answer {
    match points {
        ClosestPoints::WithinMargin(a, b) => Some(a.distance(*pose * b)),
        ClosestPoints::Intersecting => Some(0.0),
        ClosestPoints::Disjoint => None,
    }
}

fn by_gjk<S: SupportMap>((a, b, pose): &(S, S, Pose)) -> Answer {
    their_gap(pose, details::closest_points_support_map_support_map(pose, a, b, f32::MAX))
}

fn by_epa<S: SupportMap>((a, b, pose): &(S, S, Pose)) -> Answer {
    details::contact_support_map_support_map(pose, a, b, f32::MAX).map(|contact| contact.dist)
}

fn by_cast<S: SupportMap>(((a, b, pose), motion): &((S, S, Pose), Vector)) -> Answer {
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    details::cast_shapes_support_map_support_map(pose, *motion, a, b, options)
        .map(|hit| hit.time_of_impact)
}

pub fn run() {
    let mut random = random();
    let mut point = |spread: f32| vec2(random(), random()) * spread;
    triangles(&mut point);
    boxes(&mut point);
    polygons(&mut point);

    // parry2d gets its ray in the ball's own frame, which spares it the transform.
    let pairs = [(); PAIRS].map(|()| {
        let segment = Segment::new(point(60.0), point(60.0));
        let circle = Circle::new(point(60.0), point(20.0).x);
        let ray = Ray::new(vector(segment.start - circle.center), vector(segment.delta()));
        ((segment, circle), (ray, Ball::new(circle.radius)))
    });
    start("segment against circle", 1.0, &pairs, |&(a, b)| Quadratic::segment(a, b).entry())
        .against("cast_local_ray", |(ray, ball)| ball.cast_local_ray(ray, 1.0, true))
        .report();
}

fn triangles(point: &mut impl FnMut(f32) -> Vec2) {
    let mut triangle = || Triangle::new(point(40.0), point(40.0), point(40.0)).offset(point(60.0));
    let peer =
        |Triangle { vertices: [a, b, c] }| shape::Triangle::new(vector(a), vector(b), vector(c));
    let pairs = [(); PAIRS].map(|()| [triangle(), triangle()]);
    let pairs = pairs.map(|[a, b]| ([a, b], posed(peer(a), peer(b), Vec2::ZERO)));
    let apart = Vec::from_iter(pairs.into_iter().filter(|&([a, b], _)| contact(a, b).depth == 0.0));
    for (what, pairs) in [("two triangles", &pairs[..]), ("those that are apart", &apart)] {
        let what = format!("closest points of {what}");
        start(&what, 2.0, pairs, |&[a, b]| Some(black_box(contact(a, b)).distance))
            .against("closest_points_support_map_support_map", by_gjk)
            .report();
    }
    // There parry2d says only that two overlap. Here it finds how deeply, as we always do.
    start("contact of two triangles", 2.0, &pairs, |&[a, b]| signed_gap(contact(a, b)))
        .against("contact_support_map_support_map", by_epa)
        .report();
}

fn boxes(point: &mut impl FnMut(f32) -> Vec2) {
    let mut rect = || Rect::from_center(point(40.0), point(30.0) + 1.0);
    let peer = |rect: Rect| Cuboid::new(vector(rect.size() / 2.0));
    let pairs = [(); PAIRS].map(|()| [rect(), rect()]);
    let pairs = pairs.map(|[a, b]| ([a, b], posed(peer(a), peer(b), b.center() - a.center())));
    start("contact of two boxes", 10.0, &pairs, |&[a, b]| signed_gap(contact(a, b)))
        .against("contact_support_map_support_map", by_epa)
        .against("contact_cuboid_cuboid", |(a, b, pose)| {
            details::contact_cuboid_cuboid(pose, a, b, f32::MAX).map(|contact| contact.dist)
        })
        .report();

    let pairs = pairs.map(|(ours, theirs)| {
        let motion = point(80.0) - 40.0;
        ((ours, motion), (theirs, vector(motion)))
    });
    start("sweep of two boxes", 2.0, &pairs, |&([a, b], motion)| {
        black_box(b.sweep(motion, a)).map(|hit| hit.t)
    })
    .against("cast_shapes_support_map_support_map", by_cast)
    .report();
}

/// Convex ones of 5 to 8 sides.
fn polygons(point: &mut impl FnMut(f32) -> Vec2) {
    let mut polygon = |sides: usize| {
        let (center, radii) = (point(60.0), point(15.0) + 5.0);
        let corner = |index| {
            let turn = (index as f32 + point(0.7).x) / sides as f32;
            center + Vec2::from_angle(turn * TAU) * radii
        };
        Polygon::new((0..sides).map(corner)).unwrap()
    };
    let peer = |polygon: &Polygon| {
        ConvexPolygon::from_convex_hull(&Vec::from_iter(
            polygon.vertices().iter().map(|&at| vector(at)),
        ))
        .unwrap()
    };
    let pair = |index| {
        let [a, b] = [polygon(5 + index % 4), polygon(5 + index / 4 % 4)];
        let theirs = posed(peer(&a), peer(&b), Vec2::ZERO);
        ([a, b], theirs)
    };
    let pairs: Vec<_> = (0..PAIRS).map(pair).collect();
    start("contact of two polygons", 2.0, &pairs, |[a, b]| signed_gap(contact(a, b)))
        .against("contact_support_map_support_map", by_epa)
        .report();

    let moving = |(ours, theirs)| {
        let motion = point(80.0) - 40.0;
        ((ours, motion), (theirs, vector(motion)))
    };
    let pairs: Vec<_> = pairs.into_iter().map(moving).collect();
    start("sweep of two polygons", 2.0, &pairs, |([a, b], motion)| {
        black_box(sweep(b, *motion, a)).map(|hit| hit.t)
    })
    .against("cast_shapes_support_map_support_map", by_cast)
    .report();
}

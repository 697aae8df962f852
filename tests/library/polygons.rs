//! Polygons, turned boxes and sweeps, against brute force.

use std::f32::consts::TAU;

use crate::support::seeded;
use dotdash::geom::*;
use proptest::prelude::*;

const TOLERANCE: f32 = 2e-3;

fn point() -> impl Strategy<Value = Vec2> {
    (0.0..40.0_f32, 0.0..40.0_f32).prop_map(Vec2::from)
}

/// A star, or with equal radii a convex shape, wound either way.
fn polygon() -> impl Strategy<Value = Polygon> {
    let radii = prop::collection::vec(3.0..15.0_f32, 3..9);
    (point(), radii, 0.0..TAU, any::<[bool; 2]>()).prop_map(
        |(at, radii, turn, [round, reversed])| {
            let step = TAU / radii.len() as f32 * if reversed { -1.0 } else { 1.0 };
            let corner = |index: usize| {
                at + Vec2::from_angle(turn + step * index as f32)
                    * radii[if round { 0 } else { index }]
            };
            Polygon::new((0..radii.len()).map(corner)).unwrap()
        },
    )
}

#[derive(Clone, Debug)]
enum Figure {
    Small(Shape),
    Polygon(Polygon),
}

impl Figure {
    fn shape(&self) -> AnyShape<'_> {
        match self {
            Self::Small(shape) => (*shape).into(),
            Self::Polygon(polygon) => polygon.into(),
        }
    }

    fn offset(&self, by: Vec2) -> Self {
        match self {
            Self::Small(shape) => Self::Small(shape.offset(by)),
            Self::Polygon(polygon) => Self::Polygon(polygon.offset(by)),
        }
    }
}

fn figure() -> impl Strategy<Value = Figure> {
    (0..8, point(), point(), polygon()).prop_map(|(kind, a, b, polygon)| match kind {
        0 => Figure::Small(Circle::new(a, 1.0 + b.x / 4.0).into()),
        1 => Figure::Small(Segment::new(a, b).into()),
        2 => Figure::Small(Rect::from_center(a, b / 2.0 + 1.0).turn(b.x).into()),
        3 => Figure::Small(a.into()),
        _ => Figure::Polygon(polygon),
    })
}

fn between(a: &Figure, b: &Figure) -> Contact {
    contact(a.shape(), b.shape())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_depth_separates_and_the_witnesses_lie_on_their_shapes(a in figure(), b in figure()) {
        let found = between(&a, &b);
        let after = between(&a, &b.offset(found.direction * found.depth));
        prop_assert!(after.depth < TOLERANCE && after.distance < found.distance + TOLERANCE, "{after:?}");
        prop_assert!(contact(a.shape(), found.source).distance < TOLERANCE);
        prop_assert!(contact(b.shape(), found.target).distance < TOLERANCE);
        let across = found.direction * (found.distance - found.depth);
        prop_assert!((found.target - found.source).abs_diff_eq(across, 2.0 * TOLERANCE), "{found:?}");
    }

    #[test]
    fn a_sweep_ends_in_touch_and_nothing_is_met_before(a in figure(), b in figure(), aim in point()) {
        let (a, motion) = (a.offset(vec2(-45.0, 0.0)), aim + vec2(30.0, -20.0));
        prop_assume!(between(&a, &b).distance > 0.01);
        let hit = sweep(a.shape(), motion, b.shape());
        // Stepping by the gap can never pass through anything.
        let (mut t, at) = (0.0, |t: f32| between(&a.offset(motion * t), &b));
        while t < hit.map_or(1.0, |hit| hit.t) {
            prop_assert!(at(t).depth < TOLERANCE, "{hit:?}, but in overlap at {t}");
            t += at(t).distance.max(0.01) / motion.length();
        }
        if let Some(hit) = hit {
            prop_assert!(at(hit.t).distance.max(at(hit.t).depth) < TOLERANCE, "{hit:?}");
            prop_assert!(contact(b.shape(), hit.point).distance < TOLERANCE && hit.normal.dot(motion) <= 0.0);
            prop_assert!(contact(a.offset(motion * hit.t).shape(), hit.point).distance < TOLERANCE);
        }
    }

    #[test]
    fn a_ray_hits_a_polygon_where_it_first_is_inside(polygon in polygon(), aim in point()) {
        let ray = Ray::new(vec2(-20.0, 20.0), aim - vec2(-20.0, 20.0));
        let hit = ray.cast(&polygon);
        let inside = (0..500).map(|step| step as f32 / 100.0).find(|&t| contact(&polygon, ray.at(t)).depth > 0.0);
        prop_assert!(inside.is_none_or(|t| hit.is_some_and(|hit| hit.t <= t + TOLERANCE)));
        prop_assert!(hit.is_none_or(|hit| polygon.contains(hit.point)));
    }
}

fn cup() -> Polygon {
    Polygon::new([(0., 0.), (2., 0.), (2., 6.), (8., 6.), (8., 0.), (10., 0.), (10., 8.), (0., 8.)])
        .unwrap()
}

#[test]
fn in_a_dent_a_snug_fit_only_touches_and_the_way_out_is_short() {
    let snug = contact(&cup(), Rect::new(2.0, 1.0, 6.0, 5.0));
    assert_eq!((snug.distance, snug.depth), (0.0, 0.0));
    let cornered = contact(&cup(), Rect::new(1.7, 4.4, 2.0, 2.0));
    assert!(
        (cornered.direction * cornered.depth).abs_diff_eq(vec2(0.3, -0.4), 1e-4),
        "{cornered:?}"
    );
    assert!(contact(&cup(), &cup()).depth > 2.0);
}

#[test]
fn a_sweep_slides_along_what_it_touches_and_stops_at_what_is_next() {
    let crate_ = Rect::new(3.0, 4.0, 2.0, 2.0);
    assert_eq!(sweep(crate_, vec2(6.0, 0.0), &cup()).map(|hit| hit.t), Some(0.5));
    assert_eq!(sweep(crate_, vec2(0.0, 1.0), &cup()).map(|hit| hit.t), Some(0.0));
    assert_eq!(sweep(crate_, vec2(0.0, -9.0), &cup()), None);
    let ball = Circle::new(vec2(4.0, 5.0), 1.0);
    assert_eq!(sweep(ball, vec2(6.0, 0.0), &cup()).map(|hit| hit.t), Some(0.5));
    assert_eq!(sweep(crate_, vec2(20.0, 0.0), Rect::new(9.0, 6.0, 4.0, 4.0)), None);
}

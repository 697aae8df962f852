//! Properties of the geometry, and comparisons with parry2d.

use dotdash::geom::*;
use parry2d::math::{Pose, Vector};
use parry2d::query::{ShapeCastOptions, cast_shapes};
use parry2d::shape::SharedShape;
use proptest::prelude::*;

const TOLERANCE: f32 = 2e-3;

/// Half of them on a coarse lattice, where shapes touch, coincide and collapse.
fn point(lattice: bool) -> impl Strategy<Value = Vec2> {
    (0.0..40.0_f32, 0.0..40.0_f32).prop_map(move |(x, y)| {
        if lattice { (vec2(x, y) / 10.0).floor() * 10.0 } else { vec2(x, y) }
    })
}

fn shape(lattice: bool) -> impl Strategy<Value = Shape> {
    (0..5, [point(lattice), point(lattice), point(lattice)]).prop_map(
        |(kind, [a, b, c])| match kind {
            0 => a.into(),
            1 => Segment::new(a, b).into(),
            2 => Circle::new(a, b.x / 2.0).into(),
            3 => Rect::from_corners(a, b).into(),
            _ => Triangle::new(a, b, c).into(),
        },
    )
}

fn pair() -> impl Strategy<Value = (Shape, Shape)> {
    any::<bool>().prop_flat_map(|lattice| (shape(lattice), shape(lattice)))
}

fn turned(shape: Shape, pivot: Vec2, radians: f32) -> Option<Shape> {
    let turn = |point| Segment::new(point, point).rotate_about(pivot, radians).start;
    Some(match shape {
        Shape::Point(point) => turn(point).into(),
        Shape::Segment(segment) => segment.rotate_about(pivot, radians).into(),
        Shape::Circle(circle) => Circle::new(turn(circle.center), circle.radius).into(),
        Shape::Triangle(triangle) => triangle.rotate_about(pivot, radians).into(),
        _ => return None,
    })
}

fn peer(shape: Shape) -> (Pose, SharedShape) {
    let vector = |point: Vec2| Vector::new(point.x, point.y);
    let at = |point: Vec2| Pose::translation(point.x, point.y);
    match shape {
        Shape::Point(point) => (at(point), SharedShape::ball(0.0)),
        Shape::Segment(Segment { start, end }) => {
            (Pose::IDENTITY, SharedShape::segment(vector(start), vector(end)))
        }
        Shape::Circle(circle) => (at(circle.center), SharedShape::ball(circle.radius)),
        Shape::Triangle(Triangle { vertices: [a, b, c] }) => {
            (Pose::IDENTITY, SharedShape::triangle(vector(a), vector(b), vector(c)))
        }
        other => (
            at(other.bounds().center()),
            SharedShape::cuboid(other.bounds().size().x / 2.0, other.bounds().size().y / 2.0),
        ),
    }
}

fn peer_sweep(moving: Shape, motion: Vec2, still: Shape) -> Option<f32> {
    let ((pose, moving), (other_pose, still)) = (peer(moving), peer(still));
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = cast_shapes(
        &pose,
        Vector::new(motion.x, motion.y),
        &*moving,
        &other_pose,
        Vector::ZERO,
        &*still,
        options,
    );
    hit.unwrap().map(|hit| hit.time_of_impact)
}

/// Whether two times of impact agree to a twentieth of a dot along a motion. parry2d's sweeps are
/// iterative, and stop about that far short.
fn agree(ours: Option<Hit>, theirs: Option<f32>, motion: Vec2) -> bool {
    match (ours, theirs) {
        (Some(hit), Some(t)) => (hit.t - t).abs() * motion.dot(hit.normal).abs() < 0.05,
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(4000))]

    #[test]
    fn a_contact_is_finite_symmetric_and_has_its_witnesses_on_the_shapes((a, b) in pair()) {
        let (found, back) = (contact(a, b), contact(b, a).flip());
        prop_assert!(
            found.direction.is_normalized() && (found.distance == 0.0 || found.depth == 0.0)
        );
        prop_assert!(
            (found.distance - back.distance).abs() < TOLERANCE
                && (found.depth - back.depth).abs() < TOLERANCE
        );
        prop_assert!(
            contact(a, found.source).distance < TOLERANCE
                && contact(b, found.target).distance < TOLERANCE
        );
        prop_assert!(
            (found.target - found.source)
                .abs_diff_eq(found.direction * (found.distance - found.depth), TOLERANCE)
        );
    }

    #[test]
    fn moving_by_the_depth_separates_and_no_further((a, b) in pair()) {
        let found = contact(a, b);
        let after = contact(a, b.offset(found.direction * (found.depth - found.distance)));
        prop_assert!(after.depth < TOLERANCE && after.distance < TOLERANCE, "{after:?}");
    }

    #[test]
    fn moving_and_turning_both_shapes_changes_nothing(
        (a, b) in pair(),
        by in point(false),
        radians in -4.0..4.0_f32,
    ) {
        let found = contact(a, b);
        let turned = turned(a, by, radians).zip(turned(b, by, radians)).map(|(a, b)| contact(a, b));
        for other in turned.into_iter().chain([contact(a.offset(by), b.offset(by))]) {
            prop_assert!(
                (found.distance - other.distance).abs() < TOLERANCE
                    && (found.depth - other.depth).abs() < TOLERANCE
            );
        }
    }

    #[test]
    fn the_quick_tests_agree_with_the_general_one((a, b) in pair()) {
        let found = contact(a, b);
        match (a, b) {
            (Shape::Rect(a), Shape::Rect(b)) => prop_assert!(
                (a.separation(b).map_or(0.0, Vec2::length) - found.depth).abs() < TOLERANCE
            ),
            (Shape::Circle(a), Shape::Rect(b)) => {
                prop_assert_eq!(a.intersects_rect(b), found.depth > 0.0)
            }
            (Shape::Circle(a), Shape::Circle(b)) => {
                prop_assert_eq!(a.intersects(b), found.depth > 0.0)
            }
            (Shape::Segment(a), Shape::Circle(b))
                if found.distance == 0.0 || found.distance > TOLERANCE =>
            {
                prop_assert_eq!(Quadratic::segment(a, b).touches(), found.distance == 0.0);
            }
            (a, Shape::Point(b)) => prop_assert_eq!(a.contains(b), found.distance <= SLOP),
            _ => {}
        }
    }

    #[test]
    fn two_lines_meet_on_both(
        [a, b, c, d] in [point(true), point(true), point(true), point(true)],
    ) {
        if let Some((first, second)) = Line::join(a, b).zip(Line::join(c, d)) {
            prop_assert!(
                first.contains(a) && first.contains(b) && first.contains(first.project(c))
            );
            match first.meet(second) {
                Meet::Point(point) => prop_assert!(first.contains(point) && second.contains(point)),
                other => prop_assert_eq!(
                    (cross(b - a, d - c), other == Meet::Same),
                    (0.0, first.contains(c))
                ),
            }
        }
    }

    #[test]
    fn a_ray_cast_agrees_with_parry(
        target in shape(false),
        from in point(false),
        toward in point(false),
    ) {
        prop_assume!(!matches!(target, Shape::Point(_)));
        let (ray, (pose, shape)) = (Ray::new(from, toward - from), peer(target));
        let theirs = parry2d::query::Ray::new(
            Vector::new(from.x, from.y),
            Vector::new(ray.direction.x, ray.direction.y),
        );
        let (ours, theirs) = (ray.cast(target), shape.cast_ray(&pose, &theirs, f32::MAX, true));
        prop_assert!(agree(ours, theirs, ray.direction), "{ours:?} {theirs:?}");
    }

    #[test]
    fn sweeps_agree_with_parry(
        target in shape(false),
        at in point(false),
        toward in point(false),
        size in 0.5..9.0_f32,
    ) {
        let (motion, ball, block) =
            (toward - at, Circle::new(at, size), Rect::from_center(at, vec2(size, 10.0 - size)));
        let (ours, theirs) = (ball.sweep(motion, target), peer_sweep(ball.into(), motion, target));
        prop_assert!(agree(ours, theirs, motion), "ball: {ours:?} {theirs:?}");
        let (ours, theirs) = (
            block.sweep(motion, target.bounds()),
            peer_sweep(block.into(), motion, target.bounds().into()),
        );
        prop_assert!(agree(ours, theirs, motion), "box: {ours:?} {theirs:?}");
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(300))]

    #[test]
    fn the_grid_equals_brute_force(
        shapes in prop::collection::vec(any::<bool>().prop_flat_map(shape), 1..60),
        cell in 0.01..30.0_f32,
        far in 0.0..1e6_f32,
    ) {
        let boxes: Vec<_> = shapes
            .iter()
            .map(|shape| shape.bounds())
            .chain([Rect::new(far, -far, 1.0, 1.0)])
            .collect();
        let boxes = &boxes[..boxes.len() - usize::from(far < 5e5)];
        let (mut grid, mut pairs, mut near) = (Grid::new(cell), Vec::new(), Vec::new());
        grid.rebuild(boxes.iter().copied());
        grid.for_each_pair(|a, b| pairs.push((a, b)));
        grid.query(boxes[0].grow(3.0), |index| near.push(index));
        pairs.sort();
        near.sort();
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
        prop_assert_eq!(
            pairs,
            all.filter(|&(a, b)| boxes[a].touches(boxes[b])).collect::<Vec<_>>()
        );
        prop_assert_eq!(
            near,
            (0..boxes.len())
                .filter(|&index| boxes[index].touches(boxes[0].grow(3.0)))
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn the_direction_across_a_hairs_breadth_is_a_unit_vector() {
    let sail = Triangle::new(
        vec2(9.010437, 21.048086),
        vec2(5.174321, 32.632103),
        vec2(35.020035, 32.934326),
    );
    let found = contact(sail, Segment::new(vec2(5.0183997, 38.23033), vec2(30.787004, 32.897186)));
    assert!(found.distance > 0.0 && found.direction.is_normalized(), "{found:?}");
}

//! The public mover, over sources of its own.

use dotdash::geom::{Rect, Vec2, contact, vec2};
use dotdash::physics::{Response, Solid, Solids, Surface, Tiles, move_box};
use proptest::prelude::*;

use crate::support::seeded;

const BOX: Rect = Rect { min: Vec2::ZERO, max: vec2(4.0, 8.0) };

fn block(x: f32, y: f32, width: f32, height: f32) -> Solid {
    Solid::new(Rect::new(x, y, width, height), Surface::Block)
}

fn slides(_: &Solid) -> Response {
    Response::Slide
}

/// How deep `body` is in the solids' true shapes, by the geometry and not by the mover.
fn depth_in(solids: &impl Solids, body: Rect) -> f32 {
    let mut depth = 0.0_f32;
    solids.for_each_in(body, |solid| {
        if solid.surface() != Surface::OneWay {
            depth = depth.max(contact(solid.shape(), body).depth);
        }
    });
    depth
}

#[test]
fn each_response_does_what_it_says() {
    let wall = [block(14.0, -100.0, 1.0, 200.0).with_id(3)];
    let go = |response| move_box(&wall[..], BOX, vec2(20.0, 10.0), |_| response);
    let ends = [Response::Slide, Response::Bounce(0.5), Response::Touch, Response::Cross].map(go);
    let expected = [
        (vec2(10.0, 10.0), vec2(0.0, 10.0)),
        (vec2(5.0, 10.0), vec2(-10.0, 10.0)),
        (vec2(10.0, 5.0), Vec2::ZERO),
        (vec2(20.0, 10.0), vec2(20.0, 10.0)),
    ];
    for (moved, (at, velocity)) in ends.iter().zip(expected) {
        assert!(moved.body.min.distance(at) < 0.5 && moved.velocity == velocity, "{moved:?}");
        assert_eq!(Vec::from_iter(moved.collisions.iter().map(|it| it.solid.id())), [Some(3)]);
    }
    assert_eq!(
        [ends[0].collisions[0].normal, ends[3].collisions[0].normal],
        [Vec2::NEG_X, Vec2::ZERO]
    );
}

#[test]
fn only_what_lies_on_the_path_is_crossed() {
    let things = [block(20.0, 20.0, 2.0, 2.0).with_id(0), block(36.0, 0.0, 2.0, 2.0).with_id(1)];
    let moved = move_box(&things[..], BOX, vec2(40.0, 40.0), |_| Response::Cross);
    assert_eq!(Vec::from_iter(moved.collisions.iter().map(|it| it.solid.id())), [Some(0)]);
}

#[test]
fn a_plank_bears_only_from_above_and_a_slope_turns_a_bounce() {
    let plank = [Solid::new(Rect::new(-9.0, -20.0, 20.0, 2.0), Surface::OneWay)];
    let up = move_box(&plank[..], BOX, vec2(0.0, -50.0), slides);
    let down = move_box(&plank[..], up.body, vec2(0.0, 50.0), slides);
    assert_eq!((up.body.max.y, down.body.max.y, down.on_ground), (-42.0, -20.0, true));

    let slope = [Solid::new(Rect::new(-20.0, 10.0, 40.0, 40.0), Surface::SlopeDown)];
    let moved = move_box(&slope[..], BOX, vec2(0.0, 30.0), |_| Response::Bounce(1.0));
    assert!(moved.velocity.distance(vec2(30.0, 0.0)) < 0.01, "{moved:?}");
}

#[test]
fn a_box_that_starts_inside_takes_the_shortest_free_way_out() {
    let (platform, wall) = (block(3.0, 6.0, 20.0, 4.0), block(-4.0, -20.0, 4.0, 40.0));
    let out = |solids: &[Solid]| move_box(solids, BOX, Vec2::ZERO, slides).body.min;
    assert_eq!([out(&[platform]), out(&[platform, wall])], [vec2(-1.0, 0.0), vec2(0.0, -2.0)]);
}

#[test]
fn no_number_makes_it_panic_or_return_one_that_is_not_finite() {
    let odd = [f32::NAN, f32::INFINITY, -1e30, 0.0];
    let solids = [block(10.0, 0.0, 4.0, 8.0), block(f32::NAN, 0.0, f32::INFINITY, -1.0)];
    for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
        let moved =
            move_box(&solids[..1], Rect::new(a, 0.0, b, 8.0), vec2(b, a), |_| Response::Bounce(a));
        let other = move_box(&solids[..], BOX, vec2(9.0, 1.0), slides);
        assert!(
            moved.body.min.is_finite() && moved.velocity.is_finite() && other.body.min.is_finite()
        );
    }
}

fn point(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(|(x, y)| vec2(x, y))
}

fn response() -> impl Strategy<Value = Response> {
    prop_oneof![
        Just(Response::Slide),
        Just(Response::Touch),
        (0.0..1.0_f32).prop_map(Response::Bounce)
    ]
}

fn clutter() -> impl Strategy<Value = Vec<Solid>> {
    use Surface::*;
    let surface = prop::sample::select(vec![Block, Block, OneWay, SlopeUp, SlopeDown]);
    let solid = (point(40.0), 0.1..20.0_f32, 0.1..20.0_f32, surface);
    let solid = solid.prop_map(|(at, width, height, surface)| {
        Solid::new(Rect::new(at.x, at.y, width, height), surface)
    });
    prop::collection::vec(solid, 0..30)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_never_ends_inside_a_solid_or_outside_thin_walls(
        mut solids in clutter(),
        size in (0.3..12.0_f32, 0.3..12.0_f32),
        moves in prop::collection::vec((prop_oneof![point(3.0), point(300.0)], response()), 1..30),
    ) {
        let mut body = Rect::new(0.0, 0.0, size.0, size.1);
        solids.retain(|solid| !solid.rect().touches(body.grow(0.1)));
        let room = Rect::new(-50.0, -50.0, 100.0, 100.0);
        for side in [-50.1, 50.0] {
            solids.extend([block(side, -51.0, 0.1, 102.0), block(-51.0, side, 102.0, 0.1)]);
        }
        for (velocity, response) in moves {
            body = move_box(&solids, body, velocity, |_| response).body;
            prop_assert!(depth_in(&solids, body) < 0.02 && body.keep_inside(room) == body, "{body:?}");
        }
    }

    #[test]
    fn it_never_snags_on_the_seams_of_a_floor_a_wall_or_a_ceiling(
        tile in 1.0..16.0_f32,
        size in (0.5..20.0_f32, 0.5..20.0_f32),
        along in prop_oneof![0.02..30.0_f32, -30.0..-0.02_f32],
        into in 0.0..30.0_f32,
        normal in prop::sample::select(vec![Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]),
    ) {
        let is_behind = |column, row| (vec2(column as f32, row as f32) + 0.5).dot(normal) < 0.0;
        let tiles = Tiles::new(tile, |column, row| is_behind(column, row).then_some(Surface::Block));
        let size = vec2(size.0, size.1);
        let mut body = Rect::from_center(normal * (size / 2.0 + 0.1), size);
        for _ in 0..40 {
            let moved = move_box(&tiles, body, normal.perp() * along - normal * into, slides);
            let made = (moved.body.min - body.min).dot(normal.perp());
            prop_assert!((made - along).abs() < 0.02, "{made} of {along}");
            body = moved.body;
        }
    }

    #[test]
    fn it_walks_up_a_slope_of_any_steepness(rise in 2.0..80.0_f32, speed in 0.1..6.0_f32) {
        let slope = Solid::new(Rect::new(10.0, 8.0 - rise, 20.0, rise), Surface::SlopeUp);
        let solids = [block(-9.0, 8.0, 99.0, 4.0), slope, block(30.0, 8.0 - rise, 999.0, rise)];
        let mut body = BOX;
        for _ in 0..(40.0 / speed) as u32 {
            body = move_box(&solids[..], body, vec2(speed, 0.2), slides).body;
        }
        prop_assert!(body.min.x > 30.0 && (body.max.y - (8.0 - rise)).abs() < 0.02, "{body:?}");
    }
}

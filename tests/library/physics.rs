//! The textbook faults of minimum-overlap separation, the feel of a jump, and each kind of object.

use crate::support::worlds::{end, play, rise, world};
use dotdash::geom::{Rect, Triangle, Vec2, contact, vec2};
use dotdash::level::{Level, TILE, Tile};
use dotdash::sim::{Event, Input, Script, State, World};
use proptest::prelude::*;

fn open_world(start: Vec2, rest: &str) -> World {
    World::new(
        Level::parse(
            format!("size = [9000, 9000]\nstart = [{}, {}]\n{rest}", start.x, start.y),
            "test",
        )
        .unwrap(),
    )
}

fn platform(Rect { min, max }: Rect) -> String {
    format!("[[platform]]\nrect = [{}, {}, {}, {}]\n", min.x, min.y, max.x - min.x, max.y - min.y)
}

fn mashing() -> impl Strategy<Value = Vec<Input>> {
    let buttons = [Input::LEFT, Input::RIGHT, Input::UP, Input::DOWN, Input::JUMP, Input::DASH];
    let hold = (prop::sample::subsequence(buttons.to_vec(), 0..4), 1..25_usize);
    let hold = hold.prop_map(|(held, ticks)| {
        vec![held.into_iter().fold(Input::NONE, |all, one| all | one); ticks]
    });
    prop::collection::vec(hold, 25).prop_map(|holds| holds.concat())
}

fn rubble() -> impl Strategy<Value = String> {
    let row = prop::collection::vec(
        prop::sample::select(Vec::from_iter("             ##/\\=".chars())),
        16,
    );
    let rows = prop::collection::vec(row.prop_map(String::from_iter), 12);
    rows.prop_map(|rows| format!("\n\n       @\n{}\n{}", rows.join("\n"), "#".repeat(16)))
}

fn depth_in_tiles(world: &World) -> f32 {
    let depth = |(column, row, tile)| {
        let (rect, body) = (Tile::bounds(column, row), world.body());
        let [top_left, top_right, bottom_right, bottom_left] = rect.corners();
        match tile {
            Tile::Solid => contact(rect, body).depth,
            Tile::SlopeUp => {
                contact(Triangle::new(bottom_left, top_right, bottom_right), body).depth
            }
            Tile::SlopeDown => {
                contact(Triangle::new(top_left, bottom_right, bottom_left), body).depth
            }
            _ => 0.0,
        }
    };
    world.level().tiles_in(world.body()).map(depth).fold(0.0, f32::max)
}

proptest! {
    #![proptest_config(crate::support::seeded(300))]

    #[test]
    fn the_player_is_never_inside_a_solid(
        map in rubble(),
        inputs in mashing(),
        [x, y, width, height] in [0.0..60.0_f32, 12.0..60.0_f32, 0.1..20.0_f32, 0.1..9.0_f32],
        size in [1.0..7.0_f32, 1.0..10.0_f32],
        speed in prop::sample::select(vec![52, 300, 10_000]),
    ) {
        let rect = Rect::new(x, y, width, height);
        let tuning = format!(
            "[physics]\nplayer_size = {size:?}\nrun_speed = {speed}\ndash_speed = {speed}\nacceleration = 0"
        );
        let mut world = world(&map, &(platform(rect) + &tuning));
        for input in inputs {
            world.step(input);
            prop_assert!(
                depth_in_tiles(&world) < 1e-4 && !world.body().intersects(rect),
                "{:?}",
                world.body()
            );
            prop_assert!(
                world.body().min.x >= 0.0 && world.body().max.x <= 64.0 && world.deaths() == 0
            );
        }
    }

    #[test]
    fn nobody_hangs_in_the_air_or_gets_through_a_plank_from_above(map in rubble(), inputs in mashing()) {
        let (mut world, mut still) = (world(&map, "physics.drop_through = false"), 0);
        for input in inputs {
            let before = world.body();
            world.step(input);
            let (after, level) = (world.body(), world.level());
            still = if after == before && !world.on_ground() { still + 1 } else { 0 };
            prop_assert!(still < 15, "at {after:?}");
            let planks = level.tiles_in(after).filter(|tile| tile.2 == Tile::OneWay);
            for plank in planks.map(|(column, row, _)| Tile::bounds(column, row)) {
                let in_line = before.max.x > plank.min.x && before.min.x < plank.max.x;
                prop_assert!(!in_line || before.max.y > plank.min.y, "from {before:?} to {after:?}");
            }
        }
    }

    #[test]
    fn a_moving_platform_leaves_the_player_outside_it_or_crushed(
        map in rubble(),
        inputs in mashing(),
        [from, to] in [[0..50_u8, 12..50], [0..50, 0..50]].map(|pair| pair.prop_map(|[x, y]| vec2(x.into(), y.into()))),
        speed in 5.0..600.0_f32,
    ) {
        prop_assume!(from != to);
        let mover =
            format!("[[platform]]\nrect = [0, 0, 12, 3]\npath = [{from}, {to}]\nspeed = {speed}");
        let mut world = world(&map, &mover);
        for input in inputs {
            world.step(input);
            let legs = (world.tick() as f32 / 60.0 * speed / from.distance(to)) % 2.0;
            let at = from.lerp(to, 1.0 - (legs - 1.0).abs());
            prop_assert!(depth_in_tiles(&world) < 1e-4);
            prop_assert!(
                world.state() == State::Dead
                    || contact(Rect::new(at.x, at.y, 12.0, 3.0), world.body()).depth < 0.02
            );
        }
    }

    #[test]
    fn no_seam_snags_in_either_direction(
        speed in 5.0..400.0_f32,
        gravity in 50.0..20_000.0_f32,
        piece in 1.0..9.0_f32,
        left: bool,
    ) {
        let tuning = format!(
            "[physics]\nrun_speed = {speed}\ngravity = {gravity}\nmax_fall = 10000\nacceleration = 0\n"
        );
        let tiles = world(&format!("{:120}@\n{}", "", "#".repeat(241)), &tuning);
        let rects: String = (0..(964.0 / piece) as u16)
            .map(|index| platform(Rect::new(f32::from(index) * piece, 8.0, piece, 3.0)))
            .collect();
        for world in [tiles, open_world(vec2(480.0, 0.0), &(rects + &tuning))] {
            for after in play(world, if left { "left*60" } else { "right*60" }) {
                prop_assert!(after.velocity().x.abs() == speed && after.on_ground());
            }
        }
    }

    #[test]
    fn a_wall_of_stacked_tiles_is_no_floor_and_no_ceiling(
        speed in 5.0..2000.0_f32,
        jump in 60.0..250.0_f32,
        wait in 0..30,
    ) {
        let tuning = format!(
            "[physics]\nrun_speed = {speed}\njump_speed = {jump}\nacceleration = 0\nair_acceleration = 0\nwall_jump = false"
        );
        let map = format!("{}@#\n##", " #\n".repeat(30));
        let heights = |held: &str| {
            play(world(&map, &tuning), &format!("{held}*{wait} {held}+jump*90"))
                .iter()
                .map(|world| (world.body().min.y, world.on_ground()))
                .collect::<Vec<_>>()
        };
        prop_assert_eq!(heights("right"), heights("none"));
    }

    #[test]
    fn no_jump_gets_through_an_inside_corner(inputs in mashing(), speed in 50.0..10_000.0_f32) {
        // The room's corners are left out, so each is only two tiles that touch at a point.
        let tuning = format!(
            "[physics]\nrun_speed = {speed}\njump_speed = {speed}\ndash_speed = {speed}\nair_acceleration = 0"
        );
        let mut world = world("\n  ####\n #    #\n #    #\n # @  #\n  ####\n#########", &tuning);
        let room = Rect::new(8.0, 8.0, 16.0, 12.0);
        for input in inputs {
            world.step(input);
            prop_assert_eq!(room.union(world.body()), room);
        }
    }

    #[test]
    fn an_exact_diagonal_hit_lands_and_goes_on(
        gap in 1..20_u8,
        speed in prop::sample::select(vec![15, 60, 120, 600]),
    ) {
        let corner = vec2(104.0, 108.0) + f32::from(gap);
        let tuning = format!(
            "[physics]\nrun_speed = {speed}\nmax_fall = {speed}\ngravity = 1e6\nair_acceleration = 0\nacceleration = 0"
        );
        let block = platform(Rect { min: corner, max: corner + 4000.0 });
        let after = end(open_world(Vec2::splat(100.0), &(block + &tuning)), "right*120");
        prop_assert_eq!(
            (after.body().min.x, after.body().max.y),
            (100.0 + 2.0 * speed as f32, corner.y)
        );
    }

    #[test]
    fn nothing_tunnels_through_one_dot_at_the_speed_limit(
        distance in 20.0..4000.0_f32,
        one_way: bool,
    ) {
        let tuning = "[physics]\ngravity = 1e6\nmax_fall = 10000\nrun_speed = 10000\nacceleration = 0\nair_acceleration = 0";
        let floor =
            platform(Rect::new(0.0, distance, 9000.0, 1.0)) + &format!("one_way = {one_way}\n");
        let wall = platform(Rect::new(distance, -50.0, 1.0, 9000.0));
        let after = end(open_world(Vec2::ZERO, &(floor + &wall + tuning)), "right*60");
        prop_assert!(
            after.body().max.abs_diff_eq(Vec2::splat(distance), 0.01) && after.on_ground()
        );
    }

    #[test]
    fn slopes_are_smooth_up_and_down(speed in 10.0..200.0_f32, height in 1..6_usize) {
        let row = |row: usize| format!("{0:1$}/{2}\\", "", 4 + height - row, "#".repeat(2 * row));
        let hill: Vec<_> = (0..height).map(row).collect();
        let map = format!("\n{}\n{}", hill.join("\n"), "#".repeat(600)).replacen(
            &row(height - 1),
            &format!("@{}", &row(height - 1)[1..]),
            1,
        );
        let ticks = (60.0 * 90.0 / speed) as u32;
        for after in play(
            world(&map, &format!("[physics]\nrun_speed = {speed}\nacceleration = 0")),
            &format!("right*{ticks} left*{}", ticks - 1),
        ) {
            prop_assert!(
                after.on_ground() && after.velocity().x.abs() == speed,
                "{:?}",
                after.body()
            );
        }
    }
}

#[test]
fn touching_is_not_overlapping() {
    let tunnel = end(world("##########\n          \n@        F\n##########", ""), "right*60");
    assert_eq!(tunnel.state(), State::Won);
    let chute = end(world("#@#\n# #\n# #\n# #\n###", ""), "none*40");
    assert_eq!(chute.body().max.y, 4.0 * TILE);
}

#[test]
fn the_classic_jump_rises_28_dots_and_lasts_45_ticks() {
    let mut level =
        World::new(Level::parse(include_bytes!("../../levels/classic.toml"), "").unwrap());
    level = end(level, "none*40 left*60 none*30");
    let airborne =
        play(level.clone(), "jump*80").iter().take_while(|world| !world.on_ground()).count();
    let rise = rise(level, "jump*80");
    assert!(
        (rise - 28.0).abs() <= 1.5 && airborne.abs_diff(45) <= 2,
        "{rise} dots, {airborne} ticks"
    );
}

#[test]
fn a_jump_may_be_a_tenth_of_a_second_late_or_early() {
    let jumps = |world: World, script: String| {
        script
            .parse::<Script>()
            .unwrap()
            .inputs()
            .scan(world, |world, input| Some(world.step(input)))
            .flatten()
            .any(|event| event == Event::Jumped)
    };
    let ledge = || {
        world(
            &format!("@\n##{}", "\n                    .".repeat(30)),
            "physics.wall_jump = false",
        )
    };
    let on_ledge =
        play(ledge(), "right*60").iter().take_while(|world| world.on_ground()).count() + 1;
    assert_eq!(
        [5, 6].map(|late| jumps(ledge(), format!("right*{} jump", on_ledge + late))),
        [true, false]
    );

    let drop = || world("@\n\n\n\n\n\n###", "");
    let falling = play(drop(), "none*60").iter().take_while(|world| !world.on_ground()).count() + 1;
    assert_eq!(
        [7, 8].map(|early| jumps(drop(), format!("none*{} jump*30", falling - early))),
        [true, false]
    );
}

#[test]
fn a_held_jump_goes_higher_hangs_at_its_top_and_slips_round_a_corner() {
    let flat = |tuning| world("@\n###", tuning);
    assert!(rise(flat(""), "jump*3 none*40") < 0.6 * rise(flat(""), "jump*40"));
    let airtime =
        |tuning| play(flat(tuning), "jump*60").iter().filter(|world| !world.on_ground()).count();
    assert!(airtime("") >= airtime("physics.apex_gravity = 1") + 4);

    let lintel = |tuning: &str| {
        open_world(
            vec2(20.0, 32.0),
            &(platform(Rect::new(0.0, 40.0, 99.0, 4.0))
                + &platform(Rect::new(0.0, 24.0, 21.5, 4.0))
                + tuning),
        )
    };
    assert!(
        rise(lintel(""), "jump*30") > 16.0
            && rise(lintel("[physics]\ncorner_correction = 0"), "jump*30") == 4.0
    );
}

#[test]
fn spikes_spare_a_graze_and_a_death_returns_to_the_checkpoint_within_half_a_second() {
    let ticks = play(world("@ C   ^\n##########", ""), "right*80");
    let dead: Vec<_> =
        ticks.iter().filter(|world| world.state() == State::Dead && world.deaths() == 1).collect();
    assert!(dead[0].body().max.x > 6.0 * TILE + 1.0 && dead.len() <= 30);
    assert_eq!(ticks[dead[dead.len() - 1].tick() as usize].body().min.x, 2.0 * TILE);
}

#[test]
fn the_edges_are_walls_without_wall_jumps_and_the_top_row_reaches_up() {
    assert!(rise(world("@\n####", ""), "left+jump*20 left*1 left+jump*30") < 5.0 * TILE);
    assert!(rise(world("#@\n####", ""), "left+jump*20 left*1 left+jump*30") > 7.0 * TILE);
    assert_eq!(
        end(world("@ #  F\n######", "physics.jump_speed = 900"), "right+jump*400").body().max.x,
        2.0 * TILE
    );
}

#[test]
fn a_wall_slows_a_fall_and_each_move_can_be_switched_off() {
    let shaft = format!("#@\n{}##", "#\n".repeat(40));
    assert_eq!(
        ["", "physics.wall_jump = false"]
            .map(|tuning| end(world(&shaft, tuning), "left*30").velocity().y),
        [26.0, 150.0]
    );
    assert_eq!(
        ["", "physics.dash = false"]
            .map(|tuning| rise(world("@\n##", tuning), "up+dash*30") > 20.0),
        [true, false]
    );
    assert_eq!(
        ["", "physics.drop_through = false"].map(|tuning| end(
            world("@\n==\n\n\n##", tuning),
            "down*30"
        )
        .body()
        .max
        .y),
        [16.0, 4.0]
    );
}

#[test]
fn a_wall_behind_spikes_offers_no_wall_jump() {
    let jumps = |wall: &str| {
        let mut world =
            world(&format!("#\n{}#", wall.repeat(12)), "start = [5.75, 8]\nsize = [40, 60]");
        [Input::NONE, Input::JUMP]
            .map(|input| world.step(input))
            .concat()
            .contains(&Event::WallJumped)
    };
    assert_eq!(["#\n", "#>\n"].map(jumps), [true, false]);
}

#[test]
fn a_dash_comes_back_on_the_ground_or_from_a_refill() {
    let dashes = |map: &str, script: &str| {
        play(world(map, "physics.dash_cooldown = 0"), script)
            .windows(2)
            .filter(|pair| pair[0].velocity().y > -150.0 && pair[1].velocity().y == -150.0)
            .count()
    };
    let twice = "none up+dash*12 none up+dash*2";
    assert_eq!(
        [
            dashes("@\n##", twice),
            dashes("*\n\n\n\n\n@\n##", twice),
            dashes("@\n##", "none up+dash*60 none up+dash*2")
        ],
        [1, 2, 2]
    );
}

#[test]
fn a_platform_carries_pushes_flings_and_crushes() {
    let mover = |path: &str| {
        format!("[[platform]]\nrect = [0, 0, 20, 4]\npath = {path}\nspeed = 30\nwait = 0\n")
    };
    let ride = || open_world(vec2(8.0, 92.0), &mover("[[0, 100], [900, 100]]"));
    assert_eq!(end(ride(), "none*120").body().min, vec2(68.0, 92.0));
    assert!((end(ride(), "none*10 jump").velocity().x - 30.0).abs() < 0.5);

    let floor = platform(Rect::new(0.0, 100.0, 200.0, 4.0));
    let shove = |wall: &str| {
        end(
            open_world(vec2(30.0, 92.0), &(mover("[[0, 94], [100, 94]]") + &floor + wall)),
            "none*120",
        )
    };
    assert_eq!((shove("").body().min.x, shove("").deaths()), (80.0, 0));
    assert_eq!(shove(&platform(Rect::new(70.0, 0.0, 4.0, 100.0))).deaths(), 1);
}

#[test]
fn springs_throw_blocks_crumble_and_come_back_and_doors_need_keys() {
    assert_eq!(rise(world("@ S\n####", ""), "right*10 none*60").round(), 10.0 * TILE);
    let crumbling = play(world("@\n%\n\n\n\n#", ""), "none*60 none*120 jump*60");
    assert_eq!([25, 59].map(|tick| crumbling[tick].body().max.y), [TILE, 5.0 * TILE]);
    let highest = crumbling[180..].iter().map(|world| world.body().min.y).fold(f32::MAX, f32::min);
    assert_eq!(highest, 2.0 * TILE, "it is back, and stops the jump");
    let reaches = |map| end(world(map, ""), "right*90").state() == State::Won;
    assert_eq!(
        ["@ K D F\n#######", "@   D F\n#######", "@ K D D F\n#########"].map(reaches),
        [true, false, false]
    );
}

#[test]
fn a_walker_hurts_from_the_side_and_is_stomped_from_above() {
    assert_eq!(end(world("@     W\n########", ""), "none*90").deaths(), 1);
    let stomped = play(world(" @\n\n\n\n W\n###", ""), "none*200");
    assert!(stomped.iter().any(|world| world.velocity().y == -150.0) && stomped[199].deaths() == 0);
}

#[test]
fn hazards_hurt_by_their_true_shapes() {
    let dies = |map: &str, object: &str| end(world(map, object), "none*200").deaths() > 0;
    let room = "1\n\n\n\n          @\n############";
    assert_eq!(
        [9.0, 9.5].map(|radius| dies(room, &format!("[[saw]]\nat = [34, 7]\nradius = {radius}"))),
        [false, true]
    );
    assert_eq!(
        [0, 180].map(|spin| dies(
            room,
            &format!("[[blade]]\nat = [32, 16]\nangle = 180\nspin = {spin}")
        )),
        [false, true]
    );
    let mirror = "[[mirror]]\nat = [45.54, -1.54]\nradius = 5";
    assert_eq!(
        ["", mirror].map(|mirror| dies(room, &format!("[[laser]]\nat = '1'\n{mirror}"))),
        [false, true]
    );
    let covered = room.replace("\n\n\n\n          @", "\n\n        #\n        #\n        # @");
    assert_eq!([room, &covered].map(|map| dies(map, "[[sentry]]\nat = '1'")), [true, false]);
}

#[test]
fn a_dash_cannot_skip_through_a_beam() {
    for start in 0..8 {
        let beam = format!(
            "[[laser]]\nat = [{}, -20]\nangle = 90\n[physics]\ndash_speed = 900",
            30.0 + f64::from(start) * 1.3
        );
        assert_eq!(end(world(&format!("@\n{}", "#".repeat(60)), &beam), "dash*9").deaths(), 1);
    }
}

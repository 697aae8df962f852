//! Crates, balls and fruit, air jumps, and the textbook resolver.

use dotdash::geom::{Rect, Vec2, contact, vec2};
use dotdash::level::{Level, Tile};
use dotdash::replay::Run;
use dotdash::sim::{Event, Input, State, World};
use proptest::prelude::*;

use crate::support::seeded;
use crate::support::worlds::{end, play, rise, world};

/// The floor is at y = 40, and the player stands at x = 8.
fn room(tables: &str) -> World {
    let map = format!("{}  @\n{}", ".\n".repeat(9), "#".repeat(60));
    world(&map, &tables.replace("; ", "\n"))
}

fn at(kind: &str, x: f32, y: f32) -> String {
    format!("[[{kind}]]; at = [{x}, {y}]; ")
}

fn all(world: &World, kind: &str) -> Vec<Rect> {
    let present = world.objects().filter(|it| it.kind == kind && it.is_present);
    present.map(|it| it.bounds).collect()
}

fn first(world: &World, kind: &str) -> Rect {
    all(world, kind)[0]
}

#[test]
fn a_stack_of_crates_comes_to_rest_flush_and_never_stirs() {
    let stack: String =
        (0..6).map(|n| at("crate", 60.0 + n as f32 % 2.0, 20.0 - 13.0 * n as f32)).collect();
    let worlds = play(room(&stack), "none*600");
    let feet = Vec::from_iter(all(&worlds[200], "crate").iter().map(|it| it.max.y));
    assert_eq!(feet, [40.0, 32.0, 24.0, 16.0, 8.0, 0.0]);
    assert!(worlds[200..].iter().all(|world| all(world, "crate") == all(&worlds[200], "crate")));
}

#[test]
fn three_crates_in_a_row_are_pushed_steadily_with_their_load_and_four_are_not() {
    let row =
        |count| String::from_iter((0..count).map(|n| at("crate", 24.0 + 8.0 * n as f32, 36.0)));
    let worlds = play(room(&(row(3) + &at("crate", 32.0, 28.0))), "right*120");
    for pair in worlds[30..].windows(2) {
        let steps = all(&pair[1], "crate").into_iter().zip(all(&pair[0], "crate"));
        assert!(steps.into_iter().all(|(now, before)| now.min - before.min == vec2(0.5, 0.0)));
        assert_eq!(
            (pair[1].body().max.x, pair[1].velocity().x),
            (first(&pair[1], "crate").min.x, 30.0)
        );
    }
    assert_eq!(first(&end(room(&row(4)), "right*120"), "crate").min.x, 20.0);
}

#[test]
fn a_crate_is_stood_on_and_rests_on_a_head_without_harm() {
    let on_top = end(room(&at("crate", 28.0, 36.0)), "right+jump*22 none*40");
    assert_eq!((on_top.body().max.y, on_top.on_ground()), (32.0, true));
    let below = end(room(&at("crate", 10.0, 0.0)), "none*90");
    assert_eq!((first(&below, "crate").max.y, below.deaths()), (32.0, 0));
    assert_eq!(first(&end(below, "right*60"), "crate").max.y, 40.0);
}

#[test]
fn a_stack_and_the_player_on_it_ride_a_platform_in_any_direction() {
    for goal in ["[100, 60]", "[40, 20]", "[90, 20]", "[10, 90]"] {
        let ferry = format!(
            "[[platform]]; rect = [40, 60, 24, 4]; path = [[40, 60], {goal}]; wait = 0.5; "
        );
        let text = "size = [200, 200]; start = [50, 36]; ".to_owned()
            + &ferry
            + &at("crate", 52.0, 56.0)
            + &at("crate", 52.0, 48.0);
        let worlds =
            play(World::new(Level::parse(text.replace("; ", "\n"), "").unwrap()), "none*500");
        let places = |world: &World| {
            let riders = all(world, "crate").into_iter().chain([world.body()]);
            Vec::from_iter(riders.map(|it| it.min - first(world, "platform").min))
        };
        assert!(worlds[5..].iter().all(|world| places(world) == places(&worlds[5])), "{goal}");
        assert_eq!(places(&worlds[499]).len(), 3);
    }
}

#[test]
fn a_moving_wall_shoves_a_row_and_a_crushed_crate_comes_back() {
    let wall = "[[platform]]; rect = [190, 30, 4, 10]; path = [[190, 30], [228, 30]]; wait = 0; ";
    let worlds =
        play(room(&(at("crate", 200.0, 36.0) + &at("crate", 210.0, 36.0) + wall)), "none*240");
    let counts = Vec::from_iter(worlds.iter().map(|world| all(world, "crate").len()));
    let crushed = counts.iter().position(|&count| count < 2).unwrap();
    assert_eq!(all(&worlds[crushed - 1], "crate")[1].max.x, 240.0);
    assert_eq!(counts[239], 2);
}

#[test]
fn crates_and_balls_float_half_under_and_come_to_rest() {
    let map = "\n\n\n\n@\n#~~~~~~~~#\n#~~~~~~~~#\n#~~~~~~~~#\n#~~~~~~~~#\n##########";
    let worlds = play(
        world(map, &(at("crate", 14.0, 0.0) + &at("ball", 28.0, 30.0)).replace("; ", "\n")),
        "none*500",
    );
    let surface = worlds[0].body().max.y;
    for kind in ["crate", "ball"] {
        assert!((first(&worlds[400], kind).center().y - surface).abs() < 0.3, "{kind}");
        assert_eq!(first(&worlds[400], kind), first(&worlds[499], kind));
    }
}

#[test]
fn a_floating_crate_does_not_crush_the_player_against_a_ceiling() {
    let map = format!("######\n#~~~~#\n#~@~~#\n{}######", "#~~~~#\n".repeat(6));
    let worlds = play(world(&map, &at("crate", 10.0, 30.0).replace("; ", "\n")), "up*200");
    assert_eq!(
        (worlds[199].deaths(), first(&worlds[199], "crate").min.y),
        (0, worlds[199].body().max.y)
    );
}

#[test]
fn a_body_holds_a_switch_and_stops_a_beam() {
    let gate = "[[switch]]; at = [100, 38]; signal = 'a'; hold = 0.1; [[platform]]; rect = [150, 0, 4, 40]; unless = 'a'; ";
    let laser = "[[laser]]; at = [200, 37]; angle = 180; ";
    for kind in ["crate", "ball"] {
        let is_open =
            |x| all(&end(room(&(at(kind, x, 36.0) + gate)), "none*400"), "platform").is_empty();
        assert_eq!([is_open(100.0), is_open(60.0)], [true, false], "{kind}");
        let deaths = |x| end(room(&(at(kind, x, 36.0) + laser)), "none*9").deaths();
        assert_eq!([deaths(100.0), deaths(220.0)], [0, 1], "{kind}");
    }
}

#[test]
fn a_sleeping_crate_falls_when_its_support_goes() {
    let ledge = "[[switch]]; at = [40, 38]; signal = 'a'; [[platform]]; rect = [90, 16, 20, 4]; unless = 'a'; ";
    let waiting =
        end(room(&(at("crate", 100.0, 12.0) + &at("crate", 100.0, 4.0) + ledge)), "none*200");
    let feet = |world: &World| Vec::from_iter(all(world, "crate").iter().map(|it| it.max.y));
    assert_eq!(
        [feet(&waiting), feet(&end(waiting.clone(), "right*40 none*90"))],
        [[16.0, 8.0], [40.0, 32.0]]
    );
}

#[test]
fn a_ball_bounces_lower_each_time_and_then_lies_still() {
    let worlds = play(room(&at("ball", 100.0, -3.0)), "none*400");
    let heights = Vec::from_iter(worlds.iter().map(|world| 40.0 - first(world, "ball").max.y));
    let peaks = Vec::from_iter(
        heights.windows(3).filter(|it| it[1] > it[0] && it[1] >= it[2]).map(|it| it[1]),
    );
    assert!(
        (peaks[0] / 40.0 - 0.6 * 0.6).abs() < 0.05 && peaks.is_sorted_by(|a, b| a > b),
        "{peaks:?}"
    );
    assert!(heights[200..].iter().all(|&height| height == 0.0));
}

#[test]
fn a_ball_rolls_down_a_slope_over_the_seams_and_knocks_another_on() {
    let map = format!("\n\n\\\n#\\\n##\\\n###\\{:70}@\n{}", "", "#".repeat(80));
    let worlds = play(
        world(&map, &(at("ball", 3.0, 4.0) + &at("ball", 60.0, 21.0)).replace("; ", "\n")),
        "none*500",
    );
    let [roller, target] = all(&worlds[499], "ball")[..] else { panic!("a ball is lost") };
    assert!((50.0..70.0).contains(&roller.min.x) && target.min.x > 80.0, "{roller:?} {target:?}");
    let xs = Vec::from_iter(worlds.iter().map(|world| first(world, "ball").min.x));
    assert!(xs.is_sorted(), "it was turned back");
}

#[test]
fn the_player_kicks_a_ball_up_and_ahead_and_a_spring_throws_it() {
    let worlds = play(room(&at("ball", 30.0, 37.0)), "right*30 none*60");
    assert!(first(&worlds[89], "ball").min.x > 90.0);
    assert!(worlds.iter().any(|world| first(world, "ball").max.y < 39.5));
    let worlds = play(room(&(at("ball", 100.0, 20.0) + &at("spring", 100.0, 38.0))), "none*60");
    assert!(worlds.iter().any(|world| first(world, "ball").min.y < 0.0));
}

#[test]
fn a_signal_lets_a_body_appear_or_drop() {
    let switch = "[[switch]]; at = [40, 38]; signal = 'a'; ";
    let start = room(
        &(at("ball", 100.0, 10.0)
            + "when = 'a'; "
            + &at("crate", 120.0, 10.0)
            + "moves = 'a'; "
            + switch),
    );
    let (before, after) = (end(start.clone(), "none*60"), end(start, "right*40 none*300"));
    assert_eq!((all(&before, "ball").len(), first(&before, "crate").max.y), (0, 14.0));
    assert_eq!((first(&after, "ball").max.y, first(&after, "crate").max.y), (40.0, 40.0));
}

#[test]
fn only_a_dash_cuts_fruit_and_it_gives_the_dash_back() {
    let count = |tables: &str, script: &str, wanted: fn(&Event) -> bool| {
        let mut world = room(tables);
        let script: dotdash::sim::Script = script.parse().unwrap();
        script.inputs().flat_map(|input| world.step(input)).filter(wanted).count()
    };
    let (fruit, twice) = (at("fruit", 10.0, 14.0), "up+dash*1 none*11 up+dash*1 none*9");
    let (cuts, dashes) = (
        |it: &Event| matches!(it, Event::Object { kind: "fruit", .. }),
        |it: &Event| *it == Event::Dashed,
    );
    assert_eq!([count(&fruit, twice, cuts), count(&fruit, twice, dashes)], [1, 2]);
    assert_eq!([count(&fruit, "jump*60", cuts), count("", twice, dashes)], [0, 1]);
    assert_eq!([16.9, 17.1].map(|x| count(&at("fruit", x, 20.0), twice, cuts)), [1, 0]);
}

#[test]
fn thrown_fruit_flies_a_parabola_and_starts_again() {
    let worlds = play(room(&(at("fruit", 100.0, 30.0) + "speed = 120")), "none*130");
    let heights = [60, 90, 120].map(|tick| {
        30.0 - first(worlds.iter().find(|world| world.tick() == tick).unwrap(), "fruit").center().y
    });
    assert_eq!(heights.map(f32::round), [60.0, 45.0, 0.0]);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    let height =
        |count| rise(room(&format!("physics.air_jumps = {count}")), &"jump*18 none*1 ".repeat(3));
    assert_eq!([0, 1, 2].map(|count| (height(count) / height(0)).round()), [1.0, 2.0, 3.0]);
    let landed = end(room("physics.air_jumps = 1"), "jump*18 none*1 jump*18 none*60");
    assert!(rise(landed, "jump*18 none*1 jump*18") > 1.9 * height(0));
    let error = Level::parse("map = '@'\nphysics.air_jumps = 1.5", "").unwrap_err();
    assert!(error.errors[0].message.contains("whole number"));
}

#[test]
fn the_textbook_resolver_snags_and_tunnels_where_ours_does_not() {
    let results = |guards| {
        let physics = format!("physics = {{ resolver_guards = {guards}, dash_speed = 270 }}; ");
        let worlds = play(end(room(&physics), "right*200 left*20"), "left*120");
        let walled = room(&(physics + "[[platform]]; rect = [20, 0, 1, 40]"));
        let snags = worlds.iter().any(|world| world.velocity().x == 0.0);
        [snags, end(walled, "right*30 right+dash*9").body().min.x > 20.0]
    };
    assert_eq!([results(true), results(false)], [[false; 2], [true; 2]]);
}

#[test]
fn a_run_notices_a_body_that_has_gone_another_way() {
    let level = room(&(at("ball", 100.0, 0.0) + "speed = 50")).level().clone();
    let text = Run::record(level, "none*200".parse().unwrap()).to_string();
    assert!(Run::parse(&text).unwrap().verify().is_ok());
    assert!(Run::parse(text.replace("speed = 50", "speed = 51")).unwrap().verify().is_err());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn in_a_closed_room_nothing_overlaps_or_escapes_and_all_comes_to_rest(
        things in prop::collection::vec((any::<bool>(), 10.0..110.0_f32, 8.0..30.0_f32, 0.0..400.0_f32, 0.0..360.0_f32), 1..24),
        holds in prop::collection::vec(prop::sample::select(vec![Input::LEFT, Input::RIGHT, Input::RIGHT | Input::JUMP, Input::DASH]), 12),
    ) {
        let wall = |inside: &str| format!("#{inside:28}#\n");
        let map = ["#".repeat(30) + "\n", wall("").repeat(8), wall("      ===="), wall("").repeat(3), wall("\\  @          /#\\"), "#".repeat(30)];
        let table = |&(is_ball, x, y, speed, angle): &(bool, f32, f32, f32, f32)| {
            at(if is_ball { "ball" } else { "crate" }, x, y) + &format!("speed = {speed}; angle = {angle}; respawn = 0; ")
        };
        let mut world = world(&map.concat(), &String::from_iter(things.iter().map(table)).replace("; ", "\n"));
        let inputs = holds.iter().flat_map(|&input| [input; 25]).chain([Input::NONE; 1200]);
        for input in inputs {
            world.step(input);
            let boxes = [all(&world, "crate"), vec![world.body()]].concat();
            for (index, rect) in boxes.iter().enumerate() {
                prop_assert!(!boxes[..index].iter().any(|other| other.intersects(*rect)), "tick {}", world.tick());
            }
            for object in world.objects().filter(|it| it.is_present) {
                let rock = world.level().tiles_in(object.bounds).filter(|tile| tile.2 == Tile::Solid);
                let depth = rock.map(|tile| contact(Tile::bounds(tile.0, tile.1), object.shape).depth).fold(0.0, f32::max);
                prop_assert!(depth < 1.01 && world.level().bounds().contains(object.bounds.center()), "{object:?}");
            }
        }
        prop_assert_eq!((world.state(), world.deaths()), (State::Alive, 0));
        let places = |world: &World| Vec::<Vec2>::from_iter(world.objects().map(|it| it.bounds.min));
        prop_assert_eq!(places(&world), places(&end(world.clone(), "none*7")));
    }
}

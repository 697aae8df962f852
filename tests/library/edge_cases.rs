//! The small levels in `tests/data/edge_cases`, each of which tempts the rules into a wrong result.

use crate::support::worlds::{
    edge_case, end, play, rise, walker_floors, walker_ride, walker_rides, world,
};
use dotdash::geom::Rect;
use dotdash::level::Level;
use dotdash::replay::Run;
use dotdash::sim::{Event, Input, State, World};

fn open(text: &str) -> World {
    World::new(Level::parse(text, "").unwrap())
}

/// The tick of the first death.
fn death(world: World, script: &str) -> Option<u32> {
    play(world, script).iter().find(|world| world.state() == State::Dead).map(World::tick)
}

/// The box of the last object of this kind.
fn bounds_of(world: &World, kind: &str) -> Rect {
    world.objects().filter(|object| object.kind == kind).last().unwrap().bounds
}

/// The least and the most of some numbers.
fn range(numbers: impl Iterator<Item = f32>) -> [f32; 2] {
    numbers
        .fold([f32::MAX, f32::MIN], |[least, most], n| [least.min(n), most.max(n)])
        .map(f32::round)
}

#[test]
fn a_walker_starts_on_its_own_tile_and_turns_at_a_door() {
    // Seven tiles out to the flag, and twenty-five back, at five tiles a second.
    assert!(matches!(death(open(&edge_case("walker-start")), "none*600"), Some(370..400)));
    let shut = |between| death(world(&format!("@   {between}  W  \n##########"), ""), "none*600");
    assert!(shut(' ').is_some() && shut('D').is_none() && shut('%').is_none());
}

#[test]
fn a_moving_hazard_hurts_along_its_whole_way_whatever_its_timing() {
    let floor = edge_case("fast-saw").split("[[saw]]").next().unwrap().to_owned();
    for step in 0..15 {
        let (angle, x, y) = (71.0 + step as f32 * 0.13, 312 - step, 108.0 + step as f32 * 0.05);
        let hazards = [
            format!("[[laser]]\nat = [162, 4]\nangle = {angle}\nspin = 120"),
            format!("[[laser]]\npath = [[{x}, 4], [8, 4]]\nangle = 90\nspeed = 1200"),
            format!("[[saw]]\npath = [[{x}, 160], [8, 160]]\nspeed = 1200\nradius = 2"),
            format!("[[walker]]\npath = [[{x}, 162], [8, 162]]\nspeed = 1200"),
            format!("[[blade]]\nat = [162, 100]\nradius = 60\nangle = {}\nspin = 1500", step * 2),
            // A still beam, off a mirror that rises through it.
            format!(
                "[[laser]]\nat = [100, 100]\n[[mirror]]\npath = [[200, {y}], [200, 90]]\nradius = 6\nspeed = 40"
            ),
        ];
        for hazard in hazards {
            assert!(death(open(&format!("{floor}{hazard}")), "none*22").is_some(), "{hazard}");
        }
    }
    for name in ["turning-beam", "fast-saw"] {
        assert!(death(open(&edge_case(name)), "none*12").is_some(), "{name}");
    }
    let roof = "[[platform]]\nrect = [140, 140, 44, 4]\n";
    assert_eq!(
        death(open(&(edge_case("turning-beam") + roof)), "none*400"),
        None,
        "a roof shelters"
    );
}

#[test]
fn a_jump_never_lowers_a_springs_throw() {
    let [plain, jumped] = ["right*70", "right*30 right+jump*40"]
        .map(|script| rise(open(&edge_case("spring-wall")), script));
    assert!(plain == jumped && plain.round() == 40.0, "{plain} {jumped}");
}

#[test]
fn nobody_hangs_on_a_slopes_tip() {
    assert!(end(open(&edge_case("slope-tip")), "right*600").on_ground());
}

#[test]
fn a_nudge_round_a_corner_obeys_a_plank() {
    assert!(end(open(&edge_case("dash-plank")), "up+jump*8 left+jump+dash*2").body().max.y <= 16.0);
}

#[test]
fn a_jump_with_no_steering_comes_down_on_the_ferry() {
    assert!(end(open(&edge_case("ferry-jump")), "none*10 jump*70").on_ground());
    let ferry = |to, speed| {
        open(&format!(
            "size = [2000, 60]\nstart = [1004, 32]\n\
            [[platform]]\nrect = [0, 0, 12, 4]\npath = [[1000, 40], [{to}, 40]]\nspeed = {speed}"
        ))
    };
    let place = |world: World| world.body().min.x - bounds_of(&world, "platform").min.x;
    for (to, speed) in [(1900, 20), (0, 20), (1900, 120), (0, 120)] {
        for jump in ["jump*70", "jump*3 none*67"] {
            let landed = end(ferry(to, speed), &format!("none*10 {jump}"));
            assert!(landed.on_ground() && (place(landed) - 4.0).abs() < 0.2, "{to} {speed} {jump}");
        }
    }
    let nudged = |way| end(ferry(1900, 20), &format!("none*10 jump*5 {way}+jump*2 jump*20"));
    assert!(place(nudged("right")) > 4.5, "steering along takes nothing from the ferry's speed");
    assert!(nudged("left").velocity().x < 3.0, "steering against it does");
    assert_eq!(end(ferry(1900, 20), "none*10 jump*5 jump+dash jump*20").velocity().x, 0.0);
}

#[test]
fn a_run_that_lacks_a_physics_value_is_played_without_it() {
    let level = edge_case("ferry-jump") + "[physics]\nlift_keep = 0";
    let run = Run::record(Level::parse(level, "").unwrap(), "none*10 jump*70".parse().unwrap());
    let older = run.to_string().replace("physics.lift_keep = 0\n", "").replace("lift_keep = 0", "");
    assert_eq!(Run::parse(older).unwrap().verify(), Ok(()));
}

#[test]
fn a_leap_from_water_beside_a_bank_goes_up_and_out_on_every_tick() {
    for mut world in play(open(&edge_case("bank-kick")), "right+up*200").split_off(12) {
        let events = world.step(Input::RIGHT | Input::JUMP);
        assert!(events.contains(&Event::Jumped), "{}: {events:?}", world.tick());
        assert_eq!(end(world, "right+jump*50").body().max.y, 8.0);
    }
}

#[test]
fn a_leap_from_water_has_no_speed_from_a_ferry_that_was_left() {
    let pool = format!("  @\n\n\n{}{}", format!("{}\n", "~".repeat(20)).repeat(20), "#".repeat(20));
    let ferry = "[[platform]]\nrect = [0, 0, 12, 2]\npath = [[4, 4], [68, 4]]\none_way = true";
    let worlds = play(world(&pool, ferry), "none*10 down*20 none*30 jump*120");
    assert!(worlds.iter().any(|world| world.velocity().y < -100.0));
    assert!(worlds.iter().all(|world| world.velocity().x == 0.0));
}

#[test]
fn a_climb_down_stops_on_a_plank_and_a_new_press_drops() {
    let tiles = edge_case("ladder-foot-plank");
    let object = tiles.replace('=', ".").replacen('.', "=", 1)
        + "[[platform]]\nrect = [0, 24, 56, 2]\none_way = true\n";
    let short = tiles.replace("@H", "@.");
    for level in [&tiles, &object, &short] {
        for (drops, speed) in [(true, 36), (false, 36), (true, 400), (false, 400)] {
            let physics = format!("[physics]\ndrop_through = {drops}\nclimb_speed = {speed}");
            let start = open(&format!("{level}{physics}"));
            let stopped = end(start, "right*6 none*10 up*20 down*60");
            assert!(stopped.on_ground() && stopped.body().max.y == 24.0, "{level}{physics}");
            assert_eq!(end(stopped, "none down*8").body().max.y > 24.0, drops, "{physics}");
        }
    }
    let behind = world(" @\n=H=\n H\n===\n H\n H\n###", "physics.drop_through = false");
    assert_eq!(end(behind, "down*90").body().max.y, 24.0, "a ladder may go on behind a plank");
}

#[test]
fn a_player_who_is_moved_out_of_a_solid_stays_inside_the_map() {
    let mut world = open(&edge_case("respawn-under-floor"));
    let mut respawns = 0;
    for _ in 0..2000 {
        if world.step(Input::LEFT | Input::JUMP).contains(&Event::Respawned) {
            assert!(world.body().max.y <= 60.0, "{}: {:?}", world.tick(), world.body());
            respawns += 1;
        }
    }
    assert!(respawns > 0);
    // The only room is on no straight or diagonal line from the start.
    let walled_in =
        open("#########\n#########\n#@#######\n#########\n####### #\n####### #\n#########");
    assert_eq!(walled_in.body(), Rect::new(28.0, 16.0, 4.0, 8.0));
}

#[test]
fn a_walker_patrols_crumbling_ground_and_platforms() {
    for level in &walker_floors() {
        let walk = play(open(level), "none*200");
        assert_eq!(range(walk.iter().map(|it| bounds_of(it, "walker").center().x)), [15.0, 37.0]);
    }
}

#[test]
fn a_walker_rides_its_platform_and_hurts_wherever_that_takes_it() {
    for level in &walker_rides() {
        let ride = play(open(level), "none*300");
        let places = ride.iter().map(|world| {
            let [walker, platform] = ["walker", "platform"].map(|kind| bounds_of(world, kind));
            assert_eq!(walker.max.y, platform.min.y, "{level}");
            walker.min.x - platform.min.x
        });
        assert_eq!(range(places), [0.0, 18.0], "{level}");
    }
    let level = walker_ride("one_way = true\nwait = 0.1");
    let alone = level.replace("[[walker]]\nat = [20, 18]\n", "");
    assert!(death(open(&level), "none*300").is_some() && death(open(&alone), "none*300").is_none());
}

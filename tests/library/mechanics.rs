//! Signals, ladders, water, floods, secrets and pairs of keys, through the real rules.

use crate::support::worlds::{end, play, rise, world};
use dotdash::level::Level;
use dotdash::sim::{Event, Input, State, World};

const SWITCH: &str = "[[switch]]\nat = '1'\nsignal = 'a'\n";

fn x(world: World, script: &str) -> f32 {
    end(world, script).body().min.x
}

/// A switch at the start, and a gate 40 dots on.
fn gate(hold: f32) -> World {
    let objects =
        format!("{SWITCH}hold = {hold}\n[[platform]]\nrect = [40, -40, 4, 48]\nunless = 'A'");
    world("\n@ 1\n####################", &objects)
}

#[test]
fn a_gate_is_open_for_as_long_as_the_switch_holds_after_the_last_touch() {
    let after_waiting = |hold, ticks| x(gate(hold), &format!("right*25 none*{ticks} right*60"));
    assert!(after_waiting(1.0, 10) > 44.0 && after_waiting(0.0, 600) > 44.0);
    assert_eq!(after_waiting(1.0, 60), 36.0);
    assert!(x(gate(1.0), "right*10 none*300 right*60") > 44.0, "standing on it keeps it on");
}

#[test]
fn a_solid_waits_for_the_player_to_leave_its_place() {
    let inside = end(gate(1.0), "right*46 none*200");
    assert!(
        (37.0..43.0).contains(&inside.body().min.x)
            && inside.body().min.y == 0.0
            && inside.deaths() == 0
    );
    assert_eq!(x(inside, "right*20 left*60"), 44.0, "and then it is there");
}

#[test]
fn a_lift_waits_for_its_signal_and_stops_where_that_ends() {
    let platform = "[[platform]]\nrect = [4, 8, 20, 4]\npath = [[4, 8], [4, -200]]\nmoves = 'a'";
    let lift = world("\n@ 1\n#", &format!("size = [80, 40]\n{SWITCH}hold = 1\n{platform}"));
    let ride = play(lift, "none*300 right*10 none*400");
    let [waiting, stopped, later] = [299, 500, 700].map(|tick| ride[tick].body().max.y);
    assert!(
        waiting == 8.0 && (-22.0..-12.0).contains(&stopped) && stopped == later,
        "{stopped} {later}"
    );
}

#[test]
fn any_object_can_be_switched_away_or_in() {
    let deaths = |object: &str| {
        end(world("\n@ 1      2     F\n################", &format!("{SWITCH}{object}")), "right*80")
            .deaths()
    };
    for hazard in
        ["[[laser]]\nat = [38, -20]\nangle = 90", "[[saw]]\nat = '2'", "[[flood]]\nrect = '2'"]
    {
        let [away, there] = ["unless", "when"].map(|key| deaths(&format!("{hazard}\n{key} = 'a'")));
        assert_eq!([away, there], [0, 1], "{hazard}");
    }
}

#[test]
fn a_signal_with_a_loose_end_gets_a_warning() {
    let warning = |object: &str| {
        Level::parse(format!("map = '@1'\n{object}"), "").unwrap().warnings()[0].to_string()
    };
    assert!(warning(SWITCH).starts_with("4:10: nothing hears the signal `a`"));
    assert!(
        warning("[[saw]]\nat = '1'\nmoves = 'b'").starts_with("4:9: nothing sends the signal `b`")
    );
    assert!(warning("[[switch]]\nat = '1'").contains("without a `signal`"));
}

#[test]
fn a_ladder_is_climbed_stood_on_and_descended_through_a_hatch() {
    let tower =
        world("\n\n###H###\n   H\n   H\n   H\n@  H\n#######", "physics.drop_through = false");
    let hanging = end(tower.clone(), "right*13 up*10");
    assert_eq!(end(hanging.clone(), "none*100").body(), hanging.body());
    let top = end(hanging.clone(), "up*90");
    assert!(top.on_ground() && top.body().max.y == 8.0);
    assert_eq!(end(top, "none*9 down*90").body().max.y, 28.0);
    assert_eq!(end(hanging, "right*60").body().max.y, 28.0);
    assert_eq!(x(tower, "right*60"), 24.0, "it is no wall");
    let rungs = world(&format!("{}@H\n##", " H\n".repeat(20)), "");
    assert!(rise(end(rungs, "right*9 up*30"), "jump*30") > 16.0, "a jump from it is a full one");
}

#[test]
fn water_slows_a_fall_to_a_sink_and_jump_swims_up_and_out() {
    let pool = format!("  @\n{}{}########", "\n".repeat(9), "#~~~~~~#\n".repeat(20));
    let dive = play(world(&pool, ""), "none*100");
    assert!(
        dive[15].velocity().y > 100.0 && dive[60..].iter().all(|world| world.velocity().y == 20.0)
    );
    let deep = dive[99].clone();
    assert!((3.0..9.0).contains(&rise(deep.clone(), "jump*1 none*60")), "a tap is one stroke");
    let feet =
        play(deep, "jump*120").iter().map(|world| world.body().max.y).fold(f32::MAX, f32::min);
    assert!(feet < 40.0 - 8.0, "a hold leaps two tiles clear of the surface, not to {feet}");
    let past_coins = play(world(" @\n#~~~#\n#~~~#\n#o~~#\n#ooo#\n#~~~#\n#####", ""), "none*90");
    assert!(
        past_coins[20..].iter().all(|world| world.velocity().y <= 20.0),
        "coins leave no holes"
    );
}

#[test]
fn a_flood_grows_after_its_delay_up_to_its_distance_and_starts_again_after_a_death() {
    let flood = |more| {
        world(
            "\n          @\n############",
            &format!("[[flood]]\nrect = [0, 0, 1, 8]\ntoward = 'right'\nspeed = 40\n{more}"),
        )
    };
    let lives = play(flood(""), "none*300");
    let deaths =
        [1, 2].map(|count| lives.iter().position(|world| world.deaths() == count).unwrap());
    // A second's delay and a second's growth; the same again after 24 ticks of being dead.
    assert!((119..=121).contains(&deaths[0]) && deaths[1] == 2 * deaths[0] + 25, "{deaths:?}");
    assert_eq!(end(flood("distance = 39"), "none*600").deaths(), 0);
}

#[test]
fn a_false_wall_is_found_once_by_walking_into_it() {
    let mut world = world("  $$$  $\n@ $o$  $\n########", "");
    let events: Vec<_> = (0..60).flat_map(|_| world.step(Input::RIGHT)).collect();
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Secret(_))).count(), 2);
    assert_eq!((world.secrets(), world.coins()), (2, 1));
}

#[test]
fn a_key_fits_only_its_own_colour() {
    let opens = |key: &str, door: &str| {
        let objects = format!("[[key]]\nat = '1'\n{key}\n[[door]]\nrect = ['2', '3']\n{door}");
        end(world("    2\n@ 1 3  F\n########", &objects), "right*60").state() == State::Won
    };
    let (red, blue) = ("color = 'red'", "color = 'blue'");
    assert!(opens(red, red) && opens("", ""));
    assert!(!opens(red, blue) && !opens(red, "") && !opens("", red));
}

#[test]
fn a_box_by_markers_is_the_box_by_numbers() {
    let run = |rect| {
        let world = world("@\n1\n   2\n\n######", &format!("[[platform]]\nrect = {rect}"));
        Vec::from_iter(play(world, "right*40 left*40").iter().map(World::body))
    };
    assert_eq!(run("['2', '1']"), run("[0, 4, 16, 8]"));
    assert_eq!(run("['1', 9, 2]"), run("[0, 4, 9, 2]"));
    assert_eq!(run("'1'"), run("[0, 4, 4, 4]"));
    assert_ne!(run("'1'"), run("['1', '2']"));
}

#[test]
fn objects_restart_with_the_player_if_the_level_asks() {
    let deaths = |restart| {
        // The ferry starts under the player, and leaves for a long time.
        let ferry = "[[platform]]\nrect = [0, 8, 8, 2]\npath = [[0, 8], [300, 8]]";
        let objects = format!("restart_objects = {restart}\nsize = [400, 12]\n{ferry}");
        end(world("\n@", &objects), "none*60 right*30 none*200").deaths()
    };
    assert!(deaths("true") == 1 && deaths("false") > 2);
    assert!(
        deaths("30") == 1 && deaths("15") > 2,
        "a time sets the clocks to that; a round trip is 30 s"
    );
}

#[test]
fn a_restart_keeps_only_the_switches_from_before_the_checkpoint() {
    let is_open = |row: &str| {
        let objects = format!(
            "restart_objects = true\n{SWITCH}[[platform]]\nrect = [60, -40, 4, 48]\nunless = 'a'"
        );
        let mut world = world(&format!("\n{row}\n###################"), &objects);
        while world.deaths() < 1 || world.state() != State::Alive {
            world.step(Input::RIGHT);
        }
        // Over the switch, if it lies ahead.
        play(world, "right*1 right+jump*30 right*40").iter().any(|world| world.body().min.x > 58.0)
    };
    assert!(is_open("@ 1   C          ^^") && !is_open("@     C   1      ^^"));
}

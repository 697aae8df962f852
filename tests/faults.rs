//! The small levels in `tests/data/faults`, each of which tempts the rules into a wrong result.

mod common;

use common::worlds::{end, play, rise, world};
use common::{Folder, in_repository};
use dotdash::level::Level;
use dotdash::sim::{State, World};

fn text(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tests/data/faults/{name}.toml"))).unwrap()
}

fn open(text: &str) -> World {
    World::new(Level::parse(text, "").unwrap())
}

/// The tick of the first death.
fn death(world: World, script: &str) -> Option<u32> {
    play(world, script).iter().find(|world| world.state() == State::Dead).map(World::tick)
}

#[test]
fn a_walker_starts_on_its_own_tile_and_turns_at_a_door() {
    // Seven tiles out to the flag, and twenty-five back, at five tiles a second.
    assert!(matches!(death(open(&text("walker-start")), "none*600"), Some(370..400)));
    let shut = |between| death(world(&format!("@   {between}  W  \n##########"), ""), "none*600");
    assert!(shut(' ').is_some() && shut('D').is_none() && shut('%').is_none());
}

#[test]
fn a_moving_hazard_hurts_along_its_whole_way_whatever_its_timing() {
    let floor = text("fast-saw").split("[[saw]]").next().unwrap().to_owned();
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
        assert!(death(open(&text(name)), "none*12").is_some(), "{name}");
    }
    let roof = "[[platform]]\nrect = [140, 140, 44, 4]\n";
    assert_eq!(death(open(&(text("turning-beam") + roof)), "none*400"), None, "a roof shelters");
}

#[test]
fn a_jump_never_lowers_a_springs_throw() {
    let [plain, jumped] = ["right*70", "right*30 right+jump*40"]
        .map(|script| rise(open(&text("spring-wall")), script));
    assert!(plain == jumped && plain.round() == 40.0, "{plain} {jumped}");
}

#[test]
fn nobody_hangs_on_a_slopes_tip() {
    assert!(end(open(&text("slope-tip")), "right*600").on_ground());
}

#[test]
fn a_nudge_round_a_corner_obeys_a_plank() {
    assert!(end(open(&text("dash-plank")), "up+jump*8 left+jump+dash*2").body().max.y <= 16.0);
}

#[test]
fn check_warns_of_a_doomed_start_or_checkpoint_and_of_a_flag_that_is_walled_off() {
    let folder = Folder::new();
    let warnings = |contents: &str| {
        folder.write("a.toml", contents);
        let verdict = folder.run(&["check", "a.toml", "--json"]).json().remove(0);
        let line = |it: &serde_json::Value| {
            format!("{}:{}: {}\n", it["line"], it["column"], it["message"])
        };
        verdict["warnings"].as_array().unwrap().iter().map(line).collect::<String>()
    };
    assert!(
        warnings(&text("checkpoint-pit"))
            .starts_with("5:7: \"a player who comes back at this checkpoint")
    );
    assert_eq!(warnings(&text("checkpoint-pit").replace("#...#", "#####")), "");
    assert!(
        warnings("@  F\n^###\n####").starts_with("1:1: \"a player who does nothing at the start")
    );
    let cell = "#########\n#   #   #\n# @ # F #\n#########";
    assert!(warnings(cell).starts_with("3:7: \"the flag at 6,2 is walled off"));
    for way_in in ["D", "$", "%"] {
        assert_eq!(warnings(&cell.replace(" # ", &format!(" {way_in} "))), "");
    }
}

#[test]
fn the_search_follows_the_levels_physics() {
    let folder = Folder::new();
    for slow in ["run_speed=5", "acceleration=4\nair_acceleration=4", "max_fall=4"] {
        folder.write("a.toml", text("slow-run").replace("run_speed=5", slow));
        assert_eq!(folder.run(&["solve", "a.toml"]).status, 0, "{slow}");
    }
}

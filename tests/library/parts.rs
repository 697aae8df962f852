//! Wind, triggers, bosses and scenery.

use dotdash::canvas::{Canvas, Color};
use dotdash::level::Level;
use dotdash::scene::WorldView;
use dotdash::sim::{Event, Input, State, World};

use crate::support::worlds::{end, play, world};

/// The floor is at y = 80, and the player stands at x = 80.
fn room(tables: &str) -> World {
    let map = format!("{}{:20}@\n{}", ".\n".repeat(19), "", "#".repeat(40));
    world(&map, &format!("theme = 'night'\n{}", tables.replace("; ", "\n")))
}

fn is_present(world: &World, kind: &str) -> Vec<bool> {
    world.objects().filter(|it| it.kind == kind).map(|it| it.is_present).collect()
}

fn dots(world: &World) -> Vec<Option<Color>> {
    let mut canvas = Canvas::new(80, 21);
    WorldView::default().draw(&mut canvas, world);
    (0..84).flat_map(|y| (0..160).map(move |x| (x, y))).map(|(x, y)| canvas.get(x, y)).collect()
}

#[test]
fn wind_carries_the_player_a_crate_and_a_ball_and_a_conveyor_only_what_stands_on_it() {
    let things =
        "[[crate]]; at = [20, 76]; [[ball]]; at = [50, 77]; [[wind]]; rect = [0, 0, 160, 80]; ";
    let moved = |more: &str, script| {
        let worlds = play(end(room(&format!("{things}{more}")), "none*30"), script);
        let xs = |world: &World| {
            Vec::from_iter(
                world
                    .objects()
                    .take(2)
                    .map(|it| it.bounds)
                    .chain([world.body()])
                    .map(|it| it.min.x),
            )
        };
        Vec::from_iter(
            xs(&worlds[20])
                .into_iter()
                .zip(xs(&worlds[0]))
                .map(|(now, before)| (now - before).round()),
        )
    };
    assert_eq!(moved("", "jump*21"), [10.0; 3]);
    assert_eq!(moved("conveyor = true", "none*21"), [10.0; 3]);
    assert_eq!(moved("conveyor = true", "jump*21"), [10.0, 10.0, 0.0]);
}

#[test]
fn an_updraught_lifts_at_its_speed_and_a_wind_into_a_wall_can_be_walked_out_of() {
    let lifted = end(room("[[wind]]; rect = [0, 0, 160, 80]; angle = -90; speed = 40"), "none*40");
    assert_eq!((lifted.velocity().y, lifted.body().min.x), (-40.0, 80.0));
    let pinned = end(room("[[wind]]; rect = [0, 0, 160, 80]"), "none*300");
    assert!(pinned.body().max.x == 160.0 && end(pinned, "left*60").body().max.x < 145.0);
}

#[test]
fn a_trigger_sends_its_signal_for_the_player_alone_and_is_not_seen() {
    let zone = "[[trigger]]; rect = [100, 60, 8, 20]; signal = 'a'; ";
    let start =
        room(&format!("{zone}[[ball]]; at = [104, 70]; [[saw]]; at = [20, 20]; when = 'a'"));
    assert_eq!(
        [
            is_present(&end(start.clone(), "none*60"), "saw"),
            is_present(&end(start, "right*30"), "saw")
        ],
        [[false], [true]]
    );
    assert!(dots(&room(zone)) == dots(&room("")));
}

#[test]
fn every_attack_is_announced_kills_a_player_who_stands_still_and_misses_one_who_moves() {
    for attack in ["charge", "shots", "beam"] {
        let mut world = room(&format!("[[boss]]; at = [100, 40]; attack = '{attack}'"));
        let is_warned = |world: &mut World| {
            world.step(Input::NONE).iter().any(|it| matches!(it, Event::Warning(_)))
        };
        assert!(is_warned(&mut world) && (0..200).any(|_| is_warned(&mut world)), "{attack}");
        let waiting = play(world.clone(), "none*120");
        let death = waiting.iter().position(|world| world.state() == State::Dead);
        assert!(death.is_some_and(|tick| tick >= 47), "{attack}: {death:?}");
        assert_eq!(end(world, "none*20 left*22 none*100").deaths(), 0, "{attack}");
    }
}

/// A lamp for each phase and one for the end, and a switch that hurts the boss.
const FIGHT: &str = "[[boss]]; at = [80, 30]; weak_to = 'room'; hurt_by = 'hit'; attack = 'none'; attack_2 = 'none'; attack_3 = 'none'
signal_1 = 'a'; signal_2 = 'b'; signal_3 = 'c'; signal = 'd'; [[trigger]]; rect = [78, 60, 8, 4]; signal = 'hit'; hold = 0.5
[[lamp]]; at = [9, 9]; when = 'a'; [[lamp]]; at = [9, 9]; when = 'b'; [[lamp]]; at = [9, 9]; when = 'c'; [[lamp]]; at = [9, 9]; when = 'd'";

fn lamps(world: &World) -> String {
    is_present(world, "lamp").into_iter().map(|on| if on { '#' } else { '.' }).collect()
}

#[test]
fn each_phase_sends_its_signal_and_a_death_heals_a_boss_unless_it_is_beaten() {
    for head in ["", "restart_objects = true; "] {
        let mut worlds = vec![end(room(&format!("{head}{FIGHT}")), "none*100")];
        (0..3).for_each(|hit| worlds.push(end(worlds[hit].clone(), "jump*20 none*100")));
        assert_eq!(Vec::from_iter(worlds.iter().map(lamps)), ["#...", "##..", "###.", "...#"]);
        let through_a_hit = play(worlds[0].clone(), "jump*20 none*100");
        assert!(through_a_hit.iter().all(|world| lamps(world).starts_with('#')));
        let retried = [2, 3].map(|hits| end(worlds[hits].clone(), "retry*1 none*60"));
        assert_eq!(retried.each_ref().map(lamps), ["#...", "...#"]);
        assert_eq!(retried.map(|world| is_present(&world, "boss")), [[true], [false]]);
    }
}

#[test]
fn only_its_weakness_hurts_a_boss() {
    let outcome = |weak_to: &str, more: &str, script| {
        let boss = format!(
            "[[boss]]; at = [104, 74]; phases = 1; attack = 'none'; weak_to = '{weak_to}'; {more}"
        );
        let world = end(end(room(&boss), "none*80"), script);
        (!is_present(&world, "boss")[0], world.deaths())
    };
    let (stomp, dash, ball) =
        ("right+jump*26 none*25", "right+dash*9 none*20", "[[ball]]; at = [104, -400]");
    assert_eq!(
        [outcome("stomp", "", stomp), outcome("dash", "", dash), outcome("room", ball, "none*60")],
        [(true, 0); 3]
    );
    assert_eq!(
        [outcome("stomp", "", dash), outcome("dash", "", stomp), outcome("stomp", ball, "none*60")],
        [(false, 1), (false, 1), (false, 0)]
    );
}

#[test]
fn a_boss_is_shielded_until_it_attacks() {
    let is_beaten = |more: &str, wait| {
        let boss = "physics.invincible = true; [[boss]]; at = [104, 74]; phases = 1; weak_to = 'dash'; attack = 'beam'";
        let world = end(end(room(&format!("{boss}; {more}")), wait), "right+dash*9 none*20");
        !is_present(&world, "boss")[0]
    };
    let tries =
        [("", "none*80"), ("", "none*120"), ("", "none*190"), ("always_open = true", "none*80")];
    assert_eq!(tries.map(|(more, wait)| is_beaten(more, wait)), [false, false, true, true]);
}

#[test]
fn a_lamp_casts_shadows_and_a_hidden_object_leaves_no_trace() {
    let lit_beyond = |tables: &str| {
        let picture = dots(&room(&format!("[[lamp]]; at = [30, 50]; radius = 60; {tables}")));
        (44..56)
            .flat_map(|y| (46..56).map(move |x| y * 160 + x))
            .filter(|&at| picture[at].is_some())
            .count()
    };
    assert!(lit_beyond("") > 10 && lit_beyond("[[platform]]; rect = [36, 30, 4, 40]") == 0);
    let saw = "[[saw]]; path = [[20, 40], [60, 40]]; when = 'a'; ";
    assert!(
        dots(&room(saw)) != dots(&room(""))
            && dots(&room(&format!("{saw}hidden = true"))) == dots(&room(""))
    );
}

#[test]
fn every_kind_takes_a_sprite() {
    let manual = std::fs::read_to_string(crate::support::in_repository("docs/objects.md")).unwrap();
    let kinds = Vec::from_iter(
        manual.lines().filter_map(|line| line.strip_prefix("## `")?.strip_suffix('`')),
    );
    assert!(kinds.len() >= 25);
    for kind in kinds {
        let place = ["at = [40, 60]", "rect = [32, 56, 16, 8]"]
            .map(|place| format!("[[{kind}]]\n{place}\n"));
        let table = place
            .iter()
            .find(|table| {
                Level::parse(format!("size = [99, 99]\nstart = [0, 0]\n{table}"), "").is_ok()
            })
            .unwrap();
        let [tree, bush] =
            ["tree", "BUSH"].map(|name| dots(&room(&format!("{table}sprite = '{name}'"))));
        assert!(tree != bush, "{kind}");
    }
}

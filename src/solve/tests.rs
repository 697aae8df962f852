use std::fs;
use std::path::{Path, PathBuf};

use super::checkpoints::{CheckpointSearch, Traps};
use super::*;
use crate::geom::{Rect, vec2};
use crate::level::Tile;

const STRICT: Slack = Slack { ticks: slack::FORGIVING, only_endpoints: false };

fn solve(level: Level, states: usize) -> Option<Run> {
    Solver::new(level).run_within(states)
}

/// With the mechanic `idea` left out, the solver must find no run, or for a hazard only one that
/// fails on the real level. It gets at least twice the states that it needs with the mechanic.
fn assert_needs(level: &Level, idea: &str, min_states: usize) {
    let (name, mut stripped) = (level.name(), level.clone());
    let mut control = Solver::new(level.clone());
    assert!(control.run_within(500_000).is_some(), "{name} is not solved");
    stripped.leave_out(idea);
    let found = solve(stripped, min_states.max(2 * control.states()));
    let is_needed = found.is_none_or(|run| !run.proves(level.clone()));
    assert!(is_needed, "{name} can be finished without its {idea}");
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Each level of the campaign with its name and proof.
fn campaign() -> Vec<(String, Level, Run)> {
    let with_proof = |(name, level)| {
        let proof = fs::read(format!("{}/levels/{name}.run", env!("CARGO_MANIFEST_DIR")));
        let proof = proof.unwrap_or_else(|_| panic!("{name} has no proof"));
        (name, level, Run::parse(proof).unwrap())
    };
    crate::golden::campaign().into_iter().map(with_proof).collect()
}

#[test]
fn every_level_is_clean_and_its_proof_takes_every_coin() {
    for (name, level, proof) in campaign() {
        let fix = format!("fix it with `dotdash solve {name} --coins -o levels/{name}.run`");
        assert_eq!(World::new(level.clone()).warnings(), [], "{name}");
        let is_current = proof.verify().is_ok() && proof.level().unwrap().text == level.text;
        assert!(is_current, "the proof is of another version; {fix}");
        assert_eq!(proof.coins_on(level.clone()), Some(level.map.count(Tile::Coin)), "{fix}");
    }
}

#[test]
fn the_campaign_has_25_minutes_of_gold_times_a_boss_in_each_world_and_fruit() {
    let levels = crate::golden::campaign();
    let with = |kind| {
        let has_kind = |level: &Level| level.objects().any(|object| object.kind == kind);
        Vec::from_iter(levels.iter().filter(|it| has_kind(&it.1)).map(|it| &it.0[..3]))
    };
    assert!(levels.iter().filter_map(|it| it.1.par).sum::<f32>() >= 25.0 * 60.0);
    assert_eq!(with("boss"), ["1-9", "2-9", "3-9", "4-9", "5-9"]);
    assert!(with("fruit").len() >= 6);
}

#[test]
fn every_level_has_a_route_that_earns_gold_and_forgives_100_ms_on_each_jump_and_dash() {
    let faults = campaign().into_iter().filter_map(|(name, level, _)| {
        let route = crate::golden::route(&name, &level);
        let inputs: Vec<_> = route.script().inputs().collect();
        let is_gold = route.script().ticks() <= crate::sim::ticks(level.par.unwrap());
        let tight = slack::tight_presses(&World::new(level.clone()), &inputs, 0, STRICT).next();
        (!route.proves(level) || !is_gold || tight.is_some()).then_some((name, is_gold, tight))
    });
    assert_eq!(Vec::from_iter(faults), [], "tests/data/README.md says how routes are made");
}

/// The longest that a player can have to wait, in ticks, at each tile from which `route` boards a moving
/// platform. They may come at any time, so that is the longest in which none is within a jump. A platform
/// that a signal has only just started is no wait, if a death takes it back.
fn waits_for_platforms(route: &Run) -> Vec<((i32, i32), usize)> {
    let mut world = World::new(route.level().unwrap().clone());
    let (mut waits, mut shore) = (Vec::new(), None::<World>);
    for input in route.script().inputs() {
        world.step(input);
        let ground = world.player().ground_object.map(|id| world.colliders().snapshot(id));
        let Some(ground) = ground.filter(|it| it.object.is_mover()) else {
            let player = world.player();
            shore = (player.on_ground || player.climbing || player.swimming)
                .then(|| world.clone())
                .or(shore);
            continue;
        };
        let Some(shore) = shore.take() else { continue };
        let is_on_call = ground.object.wiring.moves.is_some() && ground.clock < 120.0;
        if is_on_call && world.level().restart_objects.is_some() {
            continue;
        }
        let within_a_jump = |world: &World| {
            let feet = vec2(world.body().center().x, world.body().max.y);
            Rect { min: feet - vec2(32.0, 16.0), max: feet + vec2(32.0, 48.0) }
        };
        // After a long flight, as from a spring, the place of the landing counts.
        let passes = |reach: &Rect| ground.object.travel_bounds().touches(*reach);
        let reach = Some(within_a_jump(&shore)).filter(passes).unwrap_or(within_a_jump(&world));
        let mut movers = Vec::new();
        world.objects_near(reach, |it| {
            movers.extend(it.object.is_mover().then(|| (it.object.clone(), it.clock)))
        });
        let is_near =
            |tick| movers.iter().any(|(it, clock)| it.rect(clock + f64::from(tick)).touches(reach));
        let longest =
            Vec::from_iter((0..3600).map(is_near)).split(|&near| near).map(<[_]>::len).max();
        waits.push((shore.feet_tile(), longest.unwrap_or_default()));
    }
    waits
}

#[test]
fn no_try_waits_over_two_seconds_for_a_platform() {
    let too_long = |route: &Run| {
        Vec::from_iter(waits_for_platforms(route).into_iter().filter(|wait| wait.1 > 120))
    };
    let ferry = |keys: &str| {
        let map = format!("\n\n\n@ 1{0:48}F\n###{0:46}###", "");
        let tables = "[[platform]]\nrect = [0, 0, 16, 4]\npath = [[12, 12], [180, 12]]\nspeed = 40";
        let text = format!("restart_objects = true\nmap = '''{map}'''\n{tables}\n{keys}");
        too_long(&solve(Level::parse(text, "").unwrap(), 200_000).unwrap()).len()
    };
    assert_eq!([ferry(""), ferry("moves = 'a'\n[[switch]]\nat = '1'\nsignal = 'a'")], [1, 0]);

    let of_level = |(name, level, proof): (String, Level, Run)| {
        let waits = [crate::golden::route(&name, &level), proof].map(|run| too_long(&run)).concat();
        (!waits.is_empty()).then_some((name, waits))
    };
    assert_eq!(Vec::from_iter(campaign().into_iter().filter_map(of_level)), []);
}

fn traps(level: &Level, run: &Run) -> Traps {
    CheckpointSearch::new(World::new(level.clone()), Some(run), || true).traps()
}

#[test]
fn no_checkpoint_of_the_campaign_is_a_trap() {
    let found = campaign().into_iter().map(|(name, level, proof)| (name, traps(&level, &proof)));
    assert_eq!(Vec::from_iter(found.filter(|it| it.1 != Traps::default())), []);
}

#[test]
fn a_trap_is_found_on_the_route_and_off_it() {
    let cage = fs::read_to_string("tests/data/edge_cases/checkpoint-cage.toml").unwrap();
    let well = "\n\nC      @   C    F\n###  ############\n".to_owned()
        + &"###  ###\n".repeat(4)
        + "###C ###\n########\n#C#\n###";
    let well = format!("physics = {{ dash = false, wall_jump = false }}\nmap = '''{well}'''");
    let of = |text: &str| {
        let level = Level::parse(text, "").unwrap();
        let Traps { found, untested } = traps(&level, &solve(level.clone(), 50_000).unwrap());
        [found, untested]
    };
    assert_eq!(of(&cage), [vec![(13, 3)], vec![]]);
    assert_eq!(of(&cage.replace("hold = 2", "hold = 0")), [[]; 2]);
    assert_eq!(of(&well), [[(3, 7)], [(1, 9)]]);
}

#[test]
fn the_way_on_ends_at_the_next_checkpoint_and_does_not_pass_a_key_by() {
    let map = "physics.dash = false\nmap = '''\n#########################\n#                  D    #\n#K     @    C      D  F #\n#########################'''";
    let level = Level::parse(map, "").unwrap();
    let proof = solve(level.clone(), 50_000);
    for run in [proof.as_ref(), None] {
        let mut world = World::new(level.clone());
        let script = CheckpointSearch::new(world.clone(), run, || true).way_on(&world).unwrap();
        script.inputs().for_each(|input| drop(world.step(input)));
        assert_eq!(
            (world.checkpoint, world.keys.colors().count(), world.state()),
            (Some((12, 2)), 1, State::Alive)
        );
    }
}

#[test]
fn golden_traces_of_the_proofs() {
    let mut text = String::new();
    for (name, level, proof) in campaign() {
        let (mut world, mut hash) = (World::new(level), crate::util::hash::StableHash::default());
        text += &format!("{name}\n");
        for input in proof.script().inputs() {
            let events = world.step(input);
            hash.point(world.body().min).point(world.velocity()).text(&format!("{events:?}"));
            if world.tick() % 240 == 0 || world.state() == State::Won {
                text +=
                    &format!("  {:4} {:016x} {}\n", world.tick(), hash.finish(), world.body().min);
            }
        }
    }
    crate::golden::assert_golden("traces", &text);
}

#[test]
fn no_run_changes_its_input_more_than_8_times_in_a_second() {
    for (name, level, _) in campaign().into_iter().filter(|(name, ..)| name.starts_with('2')) {
        let run = solve(level, 1_000_000).unwrap();
        let inputs: Vec<_> = [Input::NONE].into_iter().chain(run.script().inputs()).collect();
        let changes = |second: &[Input]| second.windows(2).filter(|two| two[0] != two[1]).count();
        let busiest = inputs.windows(61).map(changes).max();
        assert!(busiest <= Some(8), "{name}: {busiest:?}");
    }
}

#[test]
fn every_levels_idea_is_needed() {
    let ideas = [
        ("1-2", "drop_through"),
        ("1-3", "spring"),
        ("1-4", "walker"),
        ("1-5", "platform"),
        ("1-6", "crumble"),
        ("1-9", "boss"),
        ("2-1", "wall_jump"),
        ("2-2", "key"),
        ("2-3", "dash"),
        ("2-4", "refill"),
        ("2-5", "platform"),
        ("2-8", "trigger"),
        ("3-1", "saw"),
        ("3-2", "blade"),
        ("3-3", "laser"),
        ("3-4", "mirror"),
        ("3-5", "sentry"),
        ("4-1", "water"),
        ("4-2", "ladder"),
        ("4-3", "switch"),
        ("4-8", "wind"),
        ("5-1", "fruit"),
    ];
    let campaign = campaign();
    for (number, idea) in ideas {
        let (_, level, _) = campaign.iter().find(|(name, ..)| name.starts_with(number)).unwrap();
        assert_needs(level, idea, 60_000);
    }
}

/// Each file there is named after what it needs, and may have more after a hyphen.
#[test]
fn each_mechanic_has_a_small_level_that_is_solved_with_it_and_not_without() {
    let paths = files_in("tests/data/mechanics");
    assert!(paths.len() >= 8);
    for path in paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let level = Level::parse(fs::read(&path).unwrap(), name).unwrap();
        assert_eq!(World::new(level.clone()).warnings(), [], "{name}");
        assert_needs(&level, name.split('-').next().unwrap(), 20_000);
    }
}

#[test]
fn it_follows_a_route_that_leads_away_from_the_goal() {
    let corridor = |left: &str, right: &str| format!("#{left:<60}{right:>9}#\n");
    let map = [
        "#".repeat(71) + "\n",
        corridor("", ""),
        corridor("", ""),
        corridor(" @", ""),
        corridor(&"#".repeat(60), "###   ###"),
        corridor("", ""),
        corridor("", ""),
        corridor(" F", ""),
        "#".repeat(71),
    ];
    assert!(solve(Level::parse(map.concat(), "hairpin").unwrap(), 100_000).is_some());
}

#[test]
fn a_walled_off_goal_is_not_found_and_the_reach_is_known() {
    let mut solver =
        Solver::new(Level::parse("#########\n#   #   #\n# @ # F #\n#########", "cell").unwrap());
    while matches!(solver.work(), Outcome::Searching) {}
    assert_eq!(solver.reached().collect::<Vec<_>>(), [(1, 2), (2, 2), (3, 2)]);
}

#[test]
fn a_gap_that_needs_a_perfect_jump_is_not_forgiving() {
    let level = |tiles: usize| {
        let map = format!(" @{0:1$}F\n########{0:tiles$}############", "", tiles + 16);
        let physics = "physics.dash = false\nphysics.wall_jump = false";
        Level::parse(format!("map = '''\n{map}\n'''\n{physics}"), "gap").unwrap()
    };
    let tight = |run: Run| {
        let inputs: Vec<_> = run.script().inputs().collect();
        slack::tight_presses(&World::new(run.level().unwrap().clone()), &inputs, 0, STRICT).count()
    };
    let forgiving = |tiles| Solver::new(level(tiles)).forgiving().run_within(50_000).map(tight);
    assert_eq!(solve(level(9), 50_000).map(tight), Some(1));
    assert_eq!([forgiving(7), forgiving(9)], [Some(0), None]);
}

#[test]
fn a_list_of_coins_is_followed_and_the_first_out_of_reach_is_named() {
    let map = "###\n#o#\n###\n\n\no   @  o     o    F\n###################";
    let level = Level::parse(map, "").unwrap();
    let follow = |coins: &[TilePos]| Solver::new(level.clone()).follow(coins.into(), 2_000);
    let taken = |coins: &[TilePos]| follow(coins).unwrap().coins_on(level.clone());
    assert_eq!([taken(&[(0, 5), (7, 5), (13, 5)]), taken(&[(7, 5), (13, 5)])], [Some(3), Some(2)]);
    assert_eq!(follow(&[(7, 5), (1, 1), (13, 5)]).err(), Some(Some((1, 1))));
}

#[test]
fn every_coin_is_taken_and_one_out_of_reach_is_named() {
    let map = "###\n#X#\n###       o\n\n         ===\n\no   @              F    o\n######   ################";
    let plan =
        |coin| Solver::new(Level::parse(map.replace('X', coin), "").unwrap()).with_every_coin();
    let run = plan(" ").run_within(200_000).unwrap();
    assert_eq!(run.coins_on(run.level().unwrap().clone()), Some(3));

    let mut solver = plan("o");
    assert!(solver.run_within(usize::MAX).is_none());
    assert_eq!(solver.missing_coins(), [vec![(1, 1)], vec![]]);
}

#[test]
fn a_second_core_changes_no_answer() {
    let campaign = campaign();
    let mut fallbacks = 0;
    for (name, level, _) in campaign.into_iter().filter(|(name, ..)| name.starts_with("1-")) {
        let mut solvers = [Solver::new(level.clone()), Solver::new(level).on_two_cores()];
        let [alone, helped] = solvers.each_mut().map(|it| it.run_within(usize::MAX).unwrap());
        assert_eq!(alone.script(), helped.script(), "{name}");
        fallbacks += usize::from(solvers[1].frontier.strategy == Strategy::Exhaustive);
    }
    assert!(fallbacks > 0, "no level needed the exhaustive search");
}

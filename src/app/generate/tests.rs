use std::collections::{BTreeMap, BTreeSet};

use clap::ValueEnum;

use super::pieces::{PIECES, RoomKind};
use super::*;
use crate::object::Kind;
use crate::solve::checkpoints::{CheckpointSearch, Traps};

/// A level as it is first laid. That takes no search, so a test can look at hundreds.
fn first_draft(recipe: Recipe) -> (Draft, Level) {
    let plan = Plan::new(recipe);
    let layout = Layout::new(&plan, 0).unwrap();
    let draft = Draft::new(&plan, &layout, &vec![0; layout.rooms.len()]);
    let level = Level::parse(draft.text(Some(30.0), &[]), "").unwrap();
    (draft, level)
}

/// Checks all that is promised of a level, and returns a line for a golden file.
fn check(recipe: Recipe) -> String {
    let Generated { level, proof, .. } = generate(recipe).unwrap();
    let (start, coins) = (World::new(level.clone()), level.map.count(Tile::Coin));
    assert!(coins >= 3 && level.map.count(Tile::Checkpoint) >= 2 && level.par.is_some());
    assert_eq!((proof.coins_on(level.clone()), start.warnings()), (Some(coins), vec![]));
    let traps = CheckpointSearch::new(start, Some(&proof), || true).traps();
    assert_eq!(traps, Traps::default(), "{recipe:?}");
    let Recipe { seed, difficulty, .. } = recipe;
    format!("{seed} {difficulty} {:016x} {}\n", level.fingerprint(), level.name())
}

#[test]
fn every_difficulty_and_shape_gives_clean_levels_whose_proofs_take_every_coin() {
    let recipes =
        (0..12).zip((1..=5).cycle()).map(|(seed, difficulty)| Recipe::new(seed, difficulty));
    // If this changes, so has everybody's daily level: raise `VERSION`.
    crate::golden::assert_golden(
        "generated",
        &format!("version {VERSION}\n{}", String::from_iter(recipes.map(check))),
    );
}

#[test]
fn each_day_of_a_week_is_proved_with_a_twist_of_its_own() {
    // From a Monday.
    let week = Vec::from_iter((20_815..20_822).map(Recipe::daily));
    assert_eq!(Vec::from_iter(week.iter().filter_map(|it| it.twist)), Twist::value_variants());
    for &recipe in &week {
        let rules = |(_, level): (Draft, Level)| {
            let winds = level.objects.iter().filter(|it| it.kind == Kind::Wind).count();
            (Vec::from_iter(level.tuning.entries()), level.sight, winds)
        };
        assert_ne!(
            rules(first_draft(recipe)),
            rules(first_draft(Recipe { twist: None, ..recipe }))
        );
    }
    crate::golden::assert_golden(
        "generated-dailies",
        &String::from_iter(week.into_iter().map(check)),
    );
}

#[test]
fn any_thirty_seeds_in_a_row_differ() {
    let seeds = (0..120).chain(20_800..20_920).chain(u64::MAX - 59..=u64::MAX);
    let drafts = Vec::from_iter(
        seeds.map(|seed| (seed, first_draft(Recipe::new(seed, DEFAULT_DIFFICULTY)))),
    );
    for thirty in drafts.windows(30).filter(|it| it[29].0 - it[0].0 == 29) {
        let (first, levels) = (thirty[0].0, || thirty.iter().map(|it| &it.1.1));
        let mut uses = BTreeMap::<&str, usize>::new();
        for piece in thirty.iter().flat_map(|it| BTreeSet::from_iter(&it.1.0.pieces)) {
            *uses.entry(piece).or_default() += 1;
        }
        assert!(uses.values().all(|&levels| levels <= 15), "from {first}: {uses:?}");
        assert!(
            levels().filter(|it| 2 * it.map.rows > it.map.columns).count() >= 6,
            "from {first}"
        );
        assert!(
            BTreeSet::from_iter(levels().map(|it| it.map.count(Tile::Coin))).len() >= 5,
            "from {first}"
        );
    }

    let pieces = BTreeSet::from_iter(drafts.iter().flat_map(|it| it.1.0.pieces.clone()));
    assert_eq!(pieces, PIECES.iter().map(|piece| piece.name).collect());
    let kinds =
        BTreeSet::from_iter(drafts.iter().flat_map(|it| &it.1.1.objects).map(|it| it.kind.name));
    for kind in "chaser sentry mirror blade flood fruit crate wind key decor lamp".split(' ') {
        assert!(kinds.contains(kind), "no {kind}");
    }
}

#[test]
fn every_seed_has_a_piece_for_any_room() {
    for kind in [RoomKind::Lane, RoomKind::Climb, RoomKind::Drop] {
        let plain =
            PIECES.iter().filter(|it| it.kind == kind && it.fits_anywhere() && it.difficulty == 1);
        assert!(plain.count() >= 3, "{kind:?}");
    }
    assert!(PIECES.iter().filter(|piece| piece.needs_dash).count() >= 3);
}

#[test]
fn checkpoints_are_safe_platforms_are_prompt_and_doors_cannot_be_gone_round() {
    for (seed, difficulty) in (0..120).zip((1..=5).cycle()) {
        let twist = Twist::value_variants().get(seed as usize % 11).copied();
        let (draft, level) = first_draft(Recipe { seed, difficulty, twist });
        let start = World::new(level.clone());
        let is_spawn = |tile: &(i32, i32, Tile)| tile.2 == Tile::Checkpoint;
        let checkpoints = level.tiles_in(level.bounds()).filter(is_spawn);
        for at in checkpoints
            .map(|it| level.standing_in(Tile::bounds(it.0, it.1)).min)
            .chain([level.start])
        {
            let mut world = start.clone();
            world.place_player(at);
            (0..4 * TICK_RATE).for_each(|_| drop(world.step(Input::NONE)));
            assert_eq!((world.deaths(), world.body().min), (0, at), "seed {seed}");
        }

        for platform in start.statics.objects.iter().filter(|object| object.is_mover()) {
            let period = platform.periods().fold(0.0, f64::max);
            // Two seconds away, and the rest at that end.
            assert!(period <= 2.35 * f64::from(TICK_RATE) + 0.01, "seed {seed}: {period}");
        }

        let doors = Vec::from_iter(level.objects.iter().filter(|it| it.kind == Kind::Door));
        let mut reached = BTreeSet::new();
        crate::util::flood_fill::flood_fill(start.feet_tile(), |(x, y)| {
            (0..level.map.columns).contains(&x)
                && (0..level.map.rows).contains(&y)
                && level.tile(x, y) != Tile::Solid
                && !doors.iter().any(|door| door.rect.intersects(Tile::bounds(x, y)))
                && reached.insert((x, y))
        });
        assert_eq!(reached.contains(&draft.flag), doors.is_empty(), "seed {seed}");
    }
}

#[test]
fn a_room_that_fails_is_filled_again_and_the_others_stay() {
    let plan = Plan::new(Recipe::new(1, DEFAULT_DIFFICULTY));
    let layout = Layout::new(&plan, 0).unwrap();
    let mut failures = vec![0; layout.rooms.len()];
    let before = Draft::new(&plan, &layout, &failures);
    failures[0] = 2;
    let after = Draft::new(&plan, &layout, &failures);
    assert_ne!(before.pieces[0], after.pieces[0]);
    assert!(
        before
            .pieces
            .iter()
            .rev()
            .zip(after.pieces.iter().rev())
            .take(failures.len() - 1)
            .all(|(a, b)| a == b)
    );
}

#[test]
fn a_stroll_is_won_blindly_and_a_locked_door_is_not() {
    let blind = |map| is_won_blindly(&World::new(Level::parse(map, "").unwrap()));
    assert!(blind("\n\n@    #      F\n#############"));
    assert!(blind("\n\nF    #      @\n#############"));
    assert!(!blind("#########\nK  @ D  F\n     D\n#########"));
}

#[test]
fn the_harder_difficulties_need_the_moves_that_they_add() {
    let needs = |(draft, _): (Draft, Level), name: &str| {
        let stops = Vec::from_iter(draft.stops.iter().map(|stop| stop.tile));
        let mut level = Level::parse(draft.text(None, &stops), "").unwrap();
        let is_solved = |level: &Level| {
            Solver::new(level.clone()).greedy().follow(stops.clone(), 20_000).is_ok()
        };
        assert!(is_solved(&level));
        level.leave_out(name);
        !is_solved(&level)
    };
    let drafts = |difficulty| (0..60).map(move |seed| first_draft(Recipe::new(seed, difficulty)));
    assert!(drafts(2).all(|(_, level)| !level.tuning.dash && !level.tuning.wall_jump));
    let has_dash_gap =
        |draft: &Draft| PIECES.iter().any(|it| it.needs_dash && draft.pieces.contains(&it.name));
    assert!(drafts(4).chain(drafts(5)).all(|(draft, _)| has_dash_gap(&draft)));

    let chimney = drafts(3).find(|it| it.0.pieces.contains(&"chimney") && !it.1.tuning.dash);
    assert!(needs(chimney.unwrap(), "wall_jump") && needs(first_draft(Recipe::new(1, 5)), "dash"));
}

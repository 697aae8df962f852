use super::*;
use crate::level::Tile;
use crate::solve::checkpoints::{CheckpointSearch, Traps};

#[test]
fn every_difficulty_gives_clean_levels_whose_proofs_take_every_coin() {
    let mut fingerprints = String::new();
    for (seed, difficulty) in (1..=10).zip((1..=5).cycle()) {
        let Generated { level, proof, .. } = generate(seed, difficulty).unwrap();
        let (start, coins) = (World::new(level.clone()), level.map.count(Tile::Coin));
        assert!(coins >= 3 && level.map.count(Tile::Checkpoint) >= 2 && level.par.is_some());
        assert_eq!((proof.coins_on(level.clone()), start.warnings()), (Some(coins), vec![]));
        let traps = CheckpointSearch::new(start, Some(&proof), || true).traps();
        assert_eq!(traps, Traps::default(), "seed {seed}");
        fingerprints +=
            &format!("{seed} {difficulty} {:016x} {}\n", level.old_fingerprint(), level.name());
    }
    // If this changes, so has everybody's daily level: raise `VERSION`.
    crate::golden::assert_golden("generated", &format!("version {VERSION}\n{fingerprints}"));
}

#[test]
fn the_number_of_cores_makes_no_difference() {
    let text =
        |cores, seed| generate_on(cores, seed, 2).map(|made| (made.attempts, made.level.text));
    let seed = (0..).find(|&seed| text(1, seed).unwrap().0 > 1).unwrap();
    assert_eq!(text(3, seed), text(1, seed));
}

#[test]
fn a_stroll_is_won_blindly_and_a_locked_door_is_not() {
    let blind = |map| is_won_blindly(&World::new(Level::parse(map, "").unwrap()));
    assert!(blind("\n\n@    #      F\n#############"));
    assert!(!blind("#########\nK  @ D  F\n     D\n#########"));
}

#[test]
fn the_harder_difficulties_need_the_moves_that_they_add() {
    let needs = |difficulty, moves: &[&str]| {
        let mut level = generate(1, difficulty).unwrap().level;
        moves.iter().for_each(|name| level.leave_out(name));
        Solver::new(level).run_within(40_000).is_none()
    };
    assert!(!needs(2, &["wall_jump", "dash"]) && needs(3, &["wall_jump"]) && needs(5, &["dash"]));
}

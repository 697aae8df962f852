//! The rules that all versions share, and those of the earlier ones. `aimed.rs` has the rest.

mod aimed;

use super::cut::RECHARGE_TICKS;
use super::finale::FINALE_TICKS;
use super::score::CRITICAL_POINTS;
use super::*;

/// A round that is past its practice.
fn started(version: u32, mode: Mode, seed: u64) -> Round {
    Round { practice: None, fruits: Vec::new(), ..Round::with_rules(version, mode, seed) }
}

fn at_rest(fruits: &[(FruitKind, Vec2)]) -> Vec<Fruit> {
    fruits.iter().map(|&(kind, at)| Fruit::at_rest(kind, at)).collect()
}

/// A round of version 2 with these fruits in it, well before the first wave.
fn round_with(mode: Mode, fruits: &[(FruitKind, Vec2)]) -> Round {
    Round { fruits: at_rest(fruits), ..started(2, mode, 1) }
}

/// Cuts at this height go through a fruit at 20, well off its middle.
const OFF_CENTER: f32 = 23.0;

fn swipe(round: &mut Round, from: Vec2, to: Vec2) -> Vec<FruitKind> {
    round.step(Input::POINT.at(from));
    let cut = |event| if let Event::Cut { fruit, .. } = event { Some(fruit.kind) } else { None };
    round.step(Input::DRAG.at(to)).into_iter().filter_map(cut).collect()
}

fn idle(round: &mut Round, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| round.step(Input::NONE)).collect()
}

#[test]
fn one_stroke_cuts_each_fruit_once_in_the_order_met_and_three_score_double() {
    let row = [
        (FruitKind::Pear, vec2(100.0, 20.0)),
        (FruitKind::Apple, vec2(40.0, 20.0)),
        (FruitKind::Melon, vec2(70.0, 20.0)),
    ];
    let mut round = round_with(Mode::Zen, &row);
    assert_eq!(
        swipe(&mut round, vec2(5.0, OFF_CENTER), vec2(150.0, OFF_CENTER)),
        [FruitKind::Apple, FruitKind::Melon, FruitKind::Pear]
    );
    assert!(matches!(idle(&mut round, 10)[..], [Event::Combo { count: 3, .. }]));
    assert_eq!((round.score, round.stats.best_combo), (6, 3));
}

#[test]
fn a_stroke_wholly_inside_cuts_and_a_crawl_does_not() {
    let melon = [(FruitKind::Melon, vec2(50.0, 20.0))];
    assert_eq!(
        swipe(&mut round_with(Mode::Zen, &melon), vec2(48.0, OFF_CENTER), vec2(52.0, OFF_CENTER)),
        [FruitKind::Melon]
    );
    assert_eq!(
        swipe(&mut round_with(Mode::Zen, &melon), vec2(50.0, OFF_CENTER), vec2(51.0, OFF_CENTER)),
        []
    );
}

#[test]
fn a_fruit_that_is_past_the_blade_by_the_next_tick_is_still_cut() {
    let mut round = round_with(Mode::Zen, &[(FruitKind::Apple, vec2(82.0, 20.0))]);
    round.fruits[0].velocity.y = 3000.0;
    round.step(Input::RIGHT);
    assert_eq!(round.stats.cut, 1);
}

#[test]
fn two_arrows_make_a_diagonal_and_a_later_one_a_curve() {
    let way_after = |gap| {
        let mut round = started(2, Mode::Zen, 1);
        round.step(Input::RIGHT);
        idle(&mut round, gap);
        round.step(Input::UP);
        let first = round.blade.path.tangent();
        idle(&mut round, 3);
        [first, round.blade.path.tangent()].map(|way| way.to_angle().to_degrees().round())
    };
    assert_eq!((way_after(2), way_after(7)), ([-45.0, -45.0], [-30.0, -90.0]));
}

#[test]
fn classic_ends_with_a_bomb_or_three_misses_and_gives_a_life_back_at_100() {
    let mut round = round_with(Mode::Classic, &[(FruitKind::Bomb, vec2(50.0, 20.0))]);
    swipe(&mut round, vec2(30.0, OFF_CENTER), vec2(70.0, OFF_CENTER));
    assert!(round.over);

    let mut round = started(RULES, Mode::Classic, 1);
    idle(&mut round, 1200);
    assert_eq!((round.over, round.lives, round.stats.missed), (true, 0, 3));

    let mut round = Round {
        score: 99,
        lives: 1,
        ..round_with(Mode::Classic, &[(FruitKind::Pear, vec2(50.0, 20.0))])
    };
    swipe(&mut round, vec2(30.0, OFF_CENTER), vec2(70.0, OFF_CENTER));
    assert_eq!((round.score, round.lives), (100, 2));
}

#[test]
fn arcade_has_a_price_for_bombs_and_three_powers() {
    let after = |kind| {
        let mut round = Round {
            score: 25,
            ..round_with(
                Mode::Arcade,
                &[(kind, vec2(40.0, 20.0)), (FruitKind::Pear, vec2(60.0, 20.0))],
            )
        };
        swipe(&mut round, vec2(20.0, OFF_CENTER), vec2(70.0, OFF_CENTER));
        idle(&mut round, 120);
        round
    };
    assert_eq!((after(FruitKind::Bomb).score, after(FruitKind::Bomb).over), (16, false));
    assert_eq!(after(FruitKind::Pickup(Power::Double)).score, 27);
    assert_eq!(after(FruitKind::Pickup(Power::Freeze)).ticks_left, Some(3598));
    assert!(
        after(FruitKind::Pickup(Power::Frenzy)).fruits.len()
            >= after(FruitKind::Bomb).fruits.len() + 8
    );
}

#[test]
fn zen_lasts_90_seconds_and_has_no_bombs() {
    let mut round = started(RULES, Mode::Zen, 2);
    while !round.over {
        round.step(Input::NONE);
        assert!(round.fruits.iter().all(|fruit| fruit.kind.is_fruit()));
    }
    assert_eq!(round.tick, 90 * TICK_RATE);
}

#[test]
fn every_fruit_stays_on_the_field_and_is_clear_of_bombs_for_over_a_second() {
    for (version, seed) in (0..20).flat_map(|seed| [(2, seed), (RULES, seed)]) {
        let (mut round, mut clear_ticks) =
            (started(version, Mode::Arcade, seed), std::collections::BTreeMap::new());
        round.ticks_left = None;
        for _ in 0..6000 {
            round.step(Input::NONE);
            for fruit in round.fruits.iter().filter(|fruit| fruit.kind.is_fruit()) {
                let near = |other: &Fruit| {
                    other.kind == FruitKind::Bomb
                        && other.position.distance(fruit.position) < waves::CLEARANCE
                };
                let ticks: &mut u32 = clear_ticks.entry(fruit.spin.to_bits()).or_default();
                *ticks += u32::from(
                    fruit.position.y < FIELD.y
                        && (0.0..FIELD.x).contains(&fruit.position.x)
                        && !round.fruits.iter().any(near),
                );
                let coming_in = fruit.velocity.y < 0.0
                    && fruit.velocity.x * (FIELD.x / 2.0 - fruit.position.x) > 0.0;
                assert!(
                    fruit.position.y > FIELD.y
                        || coming_in
                        || (0.0..FIELD.x).contains(&fruit.position.x),
                    "seed {seed}: {fruit:?}"
                );
                assert!(
                    fruit.position.y < FIELD.y || fruit.velocity.y < 0.0 || *ticks > TICK_RATE,
                    "seed {seed}: {fruit:?}"
                );
            }
        }
    }
}

#[test]
fn a_swipe_is_a_quarter_of_the_field_and_was_a_fifth() {
    let reach = |rules| {
        let mut round = Round::with_rules(rules, Mode::Zen, 1);
        round.step(Input::RIGHT);
        idle(&mut round, 30);
        (FIELD.x / (round.blade.path.end.x - FIELD.x / 2.0)).round()
    };
    assert_eq!([1, 2].map(reach), [5.0, 4.0]);
}

#[test]
fn a_full_slash_cuts_from_edge_to_edge_and_then_has_to_recharge() {
    let row = [10.0, 40.0, 150.0].map(|x| (FruitKind::Apple, vec2(x, 47.0)));
    let mut round = round_with(Mode::Zen, &row);
    let fruits = round.fruits.clone();
    round.step(Input::JUMP);
    assert_eq!((round.score, round.charge()), (6, Some(0.0)));
    round.fruits = fruits.clone();
    round.step(Input::JUMP);
    assert_eq!(round.score, 6);
    assert!(idle(&mut round, RECHARGE_TICKS).contains(&Event::Recharged));

    let mut old = Round { fruits, ..Round::with_rules(1, Mode::Zen, 1) };
    old.step(Input::JUMP);
    assert_eq!(old.score, 0);
}

#[test]
fn a_cut_through_the_middle_is_critical() {
    let score = |height| {
        let mut round = round_with(Mode::Zen, &[(FruitKind::Melon, vec2(50.0, 20.0))]);
        swipe(&mut round, vec2(30.0, height), vec2(70.0, height));
        round.score
    };
    assert_eq!([20.0, OFF_CENTER].map(score), [1 + CRITICAL_POINTS, 1]);
}

#[test]
fn combos_in_a_row_are_worth_more_until_a_miss() {
    let row = round_with(Mode::Zen, &[40.0, 70.0, 100.0].map(|x| (FruitKind::Pear, vec2(x, 20.0))));
    let mut round = started(2, Mode::Zen, 1);
    let combo = |round: &mut Round| {
        let before = round.score;
        round.fruits.clone_from(&row.fruits);
        swipe(round, vec2(5.0, OFF_CENTER), vec2(150.0, OFF_CENTER));
        idle(round, 10);
        round.score - before
    };
    assert_eq!([(); 3].map(|()| combo(&mut round)), [6, 7, 8]);
    idle(&mut round, 400);
    assert_eq!(combo(&mut round), 6);
}

#[test]
fn arcade_ends_with_a_fruit_to_hack_at_and_then_its_bonuses() {
    let stats = RoundStats { best_combo: 5, ..RoundStats::default() };
    let mut round = Round { ticks_left: Some(1), stats, ..started(2, Mode::Arcade, 1) };
    while !round.over {
        let input = [Input::LEFT, Input::RIGHT][round.tick as usize / 10 % 2];
        round.step(if round.tick.is_multiple_of(10) { input } else { Input::NONE });
    }
    // The blade comes back to it every 20 ticks.
    assert_eq!((round.stats.finale_hits, round.tick), (FINALE_TICKS / 20, 1 + FINALE_TICKS));
    assert_eq!(round.score, round.stats.finale_hits + 10);
}

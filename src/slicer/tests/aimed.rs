//! Aimed strokes, stamina and the practice.

use super::*;
use crate::sim::Random;

fn zen_with(fruits: &[(FruitKind, Vec2)]) -> Round {
    Round { fruits: at_rest(fruits), ..started(RULES, Mode::Zen, 1) }
}

fn input_for(arrows: Vec2) -> Input {
    let vertical = [Input::UP, Input::NONE, Input::DOWN][(arrows.y + 1.0) as usize];
    Input::toward(arrows.x) | vertical
}

/// Presses, and plays until the stroke is over.
fn stroke(round: &mut Round, input: Input) -> Vec<Event> {
    let mut events = round.step(input);
    for _ in 0..4 {
        if !round.blade.is_cutting {
            events.extend(round.step(Input::NONE));
        }
    }
    while round.blade.is_cutting && !round.over {
        events.extend(round.step(Input::NONE));
    }
    events
}

#[test]
fn any_fruit_is_previewed_from_anywhere_and_that_stroke_cuts_it() {
    let mut random = Random::new(1, 0);
    for _ in 0..3000 {
        let mut point = |max_y| vec2(random.between(0.0, FIELD.x), random.between(0.0, max_y));
        let (blade, fruit) = (point(FIELD.y), point(70.0).clamp(Vec2::splat(12.0), FIELD - 12.0));
        let mut round = zen_with(&[(FruitKind::Apple, fruit)]);
        round.fruits[0].velocity = random.direction() * vec2(20.0, 30.0);
        round.step(Input::POINT.at(blade));
        let previews = round.previews();
        let aimed: Vec<_> = previews.iter().filter(|it| it.target.is_some()).collect();
        assert!(!aimed.is_empty(), "{blade} to {fruit}");
        // One arrow waits for a second, but a diagonal begins at once, just as it was shown.
        for preview in aimed.iter().filter(|it| it.arrows.x * it.arrows.y != 0.0) {
            let mut round = round.clone();
            stroke(&mut round, input_for(preview.arrows));
            assert_eq!(
                (round.stats.cut, round.stats.criticals == 1, round.blade.path.end),
                (1, preview.is_critical, preview.path.end)
            );
        }
        let cuts = |preview: &&Preview| {
            let mut round = round.clone();
            stroke(&mut round, input_for(preview.arrows));
            round.stats.cut == 1
        };
        assert!(aimed.iter().any(cuts), "{blade} to {fruit}");
    }
}

#[test]
fn a_second_arrow_within_four_ticks_makes_one_diagonal_stroke() {
    let cut_after = |gap: u32| {
        let mut round = zen_with(&[
            (FruitKind::Pear, vec2(110.0, 14.0)),
            (FruitKind::Apple, vec2(130.0, 44.0)),
        ]);
        round.step(Input::RIGHT);
        idle(&mut round, gap - 1);
        round.step(Input::UP);
        idle(&mut round, 6);
        round.fruits.iter().map(|fruit| fruit.kind).collect::<Vec<_>>()
    };
    assert_eq!([4, 5].map(cut_after), [[FruitKind::Apple], [FruitKind::Pear]]);
}

#[test]
fn a_bomb_draws_no_stroke_but_is_warned_of_and_cut_if_it_is_in_the_way() {
    let outcome = |bomb| {
        let mut round = zen_with(&[(FruitKind::Pear, vec2(150.0, 44.0)), (FruitKind::Bomb, bomb)]);
        let is_warned = round.previews()[0].is_near_bomb;
        stroke(&mut round, Input::RIGHT);
        (is_warned, round.fruits.iter().any(|fruit| fruit.kind == FruitKind::Bomb))
    };
    assert_eq!([vec2(120.0, 44.0), vec2(120.0, 57.0)].map(outcome), [(true, false), (false, true)]);
}

#[test]
fn quick_cuts_are_one_combo_which_gives_stamina_back() {
    let mut round = zen_with(&[100.0, 120.0, 140.0].map(|x| (FruitKind::Pear, vec2(x, 48.0))));
    round.stamina.spend();
    while !round.stamina.is_ready() {
        round.stamina.advance();
    }
    // The second press comes during the first stroke.
    round.step(Input::RIGHT);
    idle(&mut round, 4);
    stroke(&mut round, Input::RIGHT);
    idle(&mut round, 6);
    assert!(stroke(&mut round, Input::RIGHT).contains(&Event::Chained(3)));
    assert!(idle(&mut round, 45).contains(&Event::Combo { count: 3, streak: 0 }));
    assert_eq!(round.stamina.points(), MAX_STAMINA);
}

#[test]
fn wasted_strokes_cost_stamina_the_streak_and_the_slash_and_only_rest_ends_exhaustion() {
    let mut round = zen_with(&[]);
    round.stats.streak = 3;
    for stamina in [2, 1, 0] {
        assert!(stroke(&mut round, Input::UP).contains(&Event::Wasted { stamina }));
        idle(&mut round, 12);
    }
    assert!(round.stats.streak == 0 && round.charge() < Some(0.1) && round.previews().is_empty());
    for _ in 0..10 {
        assert!(!stroke(&mut round, Input::DOWN).contains(&Event::Swiped));
        idle(&mut round, 40);
    }
    assert!(idle(&mut round, 40).contains(&Event::Recovered) && round.stamina.points() == 1);
}

#[test]
fn a_drag_cuts_only_so_far_until_the_button_is_lifted() {
    let mut round =
        zen_with(&[(FruitKind::Pear, vec2(60.0, 20.0)), (FruitKind::Apple, vec2(130.0, 20.0))]);
    assert_eq!(swipe(&mut round, vec2(5.0, 20.0), vec2(150.0, 20.0)), [FruitKind::Pear]);
    round.step(Input::DRAG.at(vec2(155.0, 20.0)));
    assert!(round.blade.is_drag_spent() && round.stats.cut == 1);
    assert_eq!(swipe(&mut round, vec2(155.0, 20.0), vec2(110.0, 20.0)), [FruitKind::Apple]);
}

#[test]
fn the_practice_has_a_fruit_for_each_stroke_and_counts_nothing() {
    let mut round = Round::new(Mode::Zen, 1);
    assert!(idle(&mut round, 1000).is_empty());
    for (done, arrows) in aim::DIRECTIONS.into_iter().enumerate() {
        stroke(&mut round, input_for(arrows));
        assert_eq!(round.fruits.len(), 7 - done);
        idle(&mut round, if done < 7 { 90 } else { 0 });
    }
    assert_eq!((round.ticks_left, round.score, round.stats.cut), (Some(90 * TICK_RATE), 0, 0));
    assert!(idle(&mut round, 20).contains(&Event::Started));
}

#[test]
fn any_swipe_starts_the_round_but_a_click_does_not() {
    let (click, drag) = (Input::POINT.at(vec2(5.0, 5.0)), Input::DRAG.at(vec2(95.0, 44.0)));
    let starts = [click, drag, Input::LEFT, Input::JUMP].map(|input| {
        let mut round = Round::new(Mode::Classic, 1);
        round.step(input);
        idle(&mut round, 135).contains(&Event::Started) && round.can_slash()
    });
    assert_eq!(starts, [false, true, true, true]);
}

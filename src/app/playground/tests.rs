//! The numbers that the scenes show, held to the geometry wherever the handles go.

use super::exhibit::Lesson;
use super::parabola::{AXIS, PLOT, Parabola, roots};
use super::*;
use crate::geom::{Quadratic, Rect, Segment, Triangle, contact, vec2};
use crate::sim::Random;

/// Calls `check` after each of many moves, some to the field's edge. `keys` are pressed on the way.
fn wander(scene: usize, keys: &str, mut check: impl FnMut(&Playground)) {
    let mut playground = Playground::open(Some(scene), None).unwrap();
    let (mut random, keys) = (Random::new(7, 0), Vec::from_iter(keys.chars()));
    for _ in 0..3000 {
        check(&playground);
        playground.selected = random.below(playground.exhibit.handles().len());
        let reach = if random.chance(0.2) { 150.0 } else { 12.0 };
        playground.nudge(vec2(random.between(-reach, reach), random.between(-reach, reach)));
        if random.chance(0.2) {
            let key = KeyCode::Char(keys[random.below(keys.len())]);
            playground.press(Key::new(key, Duration::ZERO), 1.0, &mut Context::default());
        }
    }
}

fn texts(lines: Lesson) -> Vec<String> {
    lines.iter().map(Line::to_string).collect()
}

fn handles(playground: &Playground) -> Vec<Vec2> {
    playground.exhibit.handles().into_iter().map(|(_, at)| at).collect()
}

/// The last `N` numbers in `text`. A subtracted one is negative.
fn numbers<const N: usize>(text: &str) -> [f64; N] {
    let text = text.replace("- ", "-").replace("..", " ");
    let words = text.split(|letter: char| !letter.is_ascii_digit() && !"-.".contains(letter));
    let all = Vec::from_iter(words.filter_map(|word| word.parse().ok()));
    *all.last_chunk().unwrap_or_else(|| panic!("too few numbers in {text:?}"))
}

#[track_caller]
fn assert_near(shown: f64, real: impl Into<f64>, within: f64) {
    let real = real.into();
    assert!((shown - real).abs() <= within, "{shown} is shown for {real}");
}

#[test]
fn no_line_is_cut_short() {
    for scene in 0..TABS.len() - 1 {
        wander(scene, "[]kcepg+--r", |Playground { exhibit, selected, .. }| {
            let lesson = exhibit.lesson(*selected);
            assert!((1..=LESSON_ROWS.into()).contains(&lesson.len()));
            for line in lesson.into_iter().chain([exhibit.hint().into()]) {
                assert!(line.width() <= 78, "{line}");
            }
            for line in exhibit.readouts() {
                assert!(line.width() <= usize::from(PANEL_WIDTH) - 2, "{line}");
            }
        });
    }
}

#[test]
fn the_table_has_every_pair_and_its_least_is_the_distance() {
    wander(0, "[]r", |playground| {
        let at = handles(playground);
        let (a, b) = (&at[2..5], &at[5..8]);
        let panel = texts(playground.exhibit.readouts());
        let mut least = f64::MAX;
        for (name, corners, other) in [('A', a, b), ('B', b, a)] {
            for (index, &corner) in corners.iter().enumerate() {
                let row = panel.iter().find(|row| row.starts_with(&format!("{name}{index}")));
                let shown = numbers::<3>(row.unwrap());
                for (shown, side) in shown.into_iter().zip(crate::geom::sides(other)) {
                    let within = if shown < 100.0 { 0.051 } else { 0.51 };
                    assert_near(shown, side.closest_point(corner).distance(corner), within);
                    least = least.min(shown);
                }
            }
        }
        let [a, b] = [a, b].map(|at| Triangle::new(at[0], at[1], at[2]));
        let [dx, dy, length] = numbers(&texts(playground.exhibit.lesson(0))[2]);
        let real = contact(a, b);
        assert_near(length, real.distance + real.depth, 0.006);
        assert_near(length, dx.hypot(dy), 0.02);
        if real.distance > 0.0 {
            assert_near(least, real.distance, 0.51);
        }
    });
}

fn segment_and_circle(playground: &Playground) -> (Segment, Circle) {
    let at = handles(playground);
    (Segment::new(at[1], at[2]), Circle::new(at[0], at[0].distance(at[3])))
}

#[test]
fn the_quadratic_adds_up_and_its_roots_are_on_the_rim() {
    wander(1, "[]e", |playground| {
        let (segment, circle) = segment_and_circle(playground);
        let panel = texts(playground.exhibit.readouts());
        let row = |name| panel.iter().find(|row| row.starts_with(name)).unwrap();
        let [a, b, c, discriminant] =
            ["a =", "b =", "c =", "b²"].map(|it| numbers::<1>(row(it))[0]);
        let (d, f) = (segment.delta(), segment.start - circle.center);
        assert_eq!(
            [row("d ="), row("f =")].map(|it| numbers(it)),
            [d, f].map(|it| it.to_array().map(f64::from))
        );
        assert_eq!(
            [a, b, c],
            [d.dot(d), 2.0 * f.dot(d), f.dot(f) - circle.radius.powi(2)].map(f64::from)
        );
        assert_eq!(discriminant, b * b - 4.0 * a * c);
        if a == 0.0 {
            return;
        }
        let lesson = texts(playground.exhibit.lesson(0));
        let (sum, answer) = lesson[1].rsplit_once('=').unwrap();
        assert_eq!(numbers(sum), [-b, discriminant, 2.0 * a]);
        let (case, shown) = match discriminant {
            0.0 => ("grazes", numbers::<1>(answer).to_vec()),
            ..0.0 => ("misses", vec![]),
            _ => ("crosses", numbers::<2>(answer).to_vec()),
        };
        assert!(row("▸").contains(case));
        for t in shown {
            let distance = segment.at(t as f32).distance(circle.center);
            assert_near(distance.into(), circle.radius, 0.0051 * a.sqrt());
        }
    });
}

#[test]
fn the_examples_show_each_case_and_the_hint_leads_to_a_graze() {
    let mut playground = Playground::open(Some(1), None).unwrap();
    let conclusion = |playground: &Playground| texts(playground.exhibit.lesson(0)).remove(2);
    for case in ["a cut.", "segment grazes", "a miss", "stops short", "part way", "all inside"] {
        assert!(conclusion(&playground).contains(case), "{case}");
        playground.exhibit.on_key('e', 0);
    }
    (0..11).for_each(|_| playground.nudge(Vec2::NEG_Y));
    assert!(conclusion(&playground).contains("segment grazes"));
}

#[test]
fn the_parabola_stays_in_its_graph_and_meets_the_axis_at_its_roots() {
    wander(1, "[]e", |playground| {
        let (segment, circle) = segment_and_circle(playground);
        let quadratic = Quadratic::segment(segment, circle);
        let parabola = Parabola::new(quadratic, circle.radius);
        for t in parabola.samples().chain([0.0, 1.0]).chain(roots(&quadratic)) {
            assert!(PLOT.grow(0.001).contains(parabola.point(t)), "{segment:?} {circle:?} {t}");
        }
        for t in roots(&quadratic) {
            assert_near(parabola.point(t).y.into(), AXIS, 0.01);
        }
    });
}

#[test]
fn a_bounce_adds_up() {
    let lesson = texts(exhibit(2, None).lesson(0));
    assert!(lesson[0].ends_with("min(42.3, miss, miss, miss) = 42.3"));
    let [dx, dy, twice, nx, ny, x, y] = numbers(&lesson[2]);
    assert_near(twice, -2.0 * (dx * nx + dy * ny), 0.03);
    assert_near(x, dx + twice * nx, 0.03);
    assert_near(y, dy + twice * ny, 0.03);
}

#[test]
fn both_ways_out_are_shown_and_the_shorter_is_the_separation() {
    let b = Rect::new(0.0, 0.0, 10.0, 10.0);
    for (x, y, comparison, rejected) in [
        (-9.1, -2.0, "x 0.9 < y 8.0: push left", "up"),
        (7.0, 4.0, "x 3.0 < y 6.0: push right", "down"),
        (3.0, 8.0, "y 2.0 < x 7.0: push down", "right"),
        (-6.0, -6.0, "y 4.0 = x 4.0: push up", "left"),
    ] {
        let a = b.offset(vec2(x, y));
        let lesson = texts(overlap::lesson(a, b));
        assert!(lesson[0].starts_with(comparison) && lesson[2].contains(rejected), "{lesson:?}");
        for (line, depth) in lesson[1..].iter().zip(numbers::<2>(comparison)) {
            let [far, minus_near, shown] = numbers(line);
            assert_near(shown, far + minus_near, 0.001);
            assert_eq!(shown, depth);
        }
        let [x, y] = numbers(&texts(overlap::readouts(a, b))[3]);
        assert!(vec2(x as f32, y as f32).abs_diff_eq(a.separation(b).unwrap(), 0.001));
    }
    let touching = texts(overlap::lesson(b.offset(vec2(10.0, 3.0)), b));
    assert!(touching[1].ends_with("0 do not overlap") && touching[2].ends_with("0 overlap"));
}

#[test]
fn the_distance_from_a_line_adds_up() {
    wander(4, "[]p", |playground| {
        let (at, lesson) = (handles(playground), texts(playground.exhibit.lesson(0)));
        let [_, distance, sine] = &lesson[..] else { return };
        let [a, x, b, y, c, shown] = numbers(distance);
        assert_near(shown, a * x + b * y + c, 0.3);
        assert_near(shown, (at[4] - at[0]).perp_dot((at[1] - at[0]).normalize()), 0.06);
        let [ux, vy, uy, vx, shown] = numbers(&sine.replace(" - ", " ").replace("not 0", ""));
        assert_near(shown, ux * vy - uy * vx, 0.03);
    });
}

#[test]
fn the_shadows_give_the_gap_or_the_depth() {
    let mut seen = [false; 2];
    wander(6, "[]r", |playground| {
        let lesson = texts(playground.exhibit.lesson(0));
        let [_, shadows, sum] = &lesson[..] else { return };
        let ([_, a_end, b_start, _], [far, minus_near, shown]) = (numbers(shadows), numbers(sum));
        let is_gap = sum.starts_with("gap");
        seen[usize::from(is_gap)] = true;
        assert_eq!([far, -minus_near], if is_gap { [b_start, a_end] } else { [a_end, b_start] });
        assert_near(shown, far + minus_near, 0.16);
    });
    assert_eq!(seen, [true; 2]);
}

//! The library beside its peers. `cargo bench --bench library`

#[path = "../common/mod.rs"]
mod common;
#[path = "../../src/app/playground/bodies.rs"]
mod crowd;
mod geometry;
mod physics;
mod real_frames;
mod render;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use common::{long_level, report};
use dotdash::geom::{self, Circle, Rect, Vec2};
use dotdash::level::Level;
use dotdash::replay::Run;
use dotdash::sim::{Input, World};
use dotdash::solve::{Outcome, Solver};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// The best of nine runs of each job, in seconds. They take turns, so that noise hits both alike.
fn race(mut one: impl FnMut(), mut other: impl FnMut()) -> (f64, f64) {
    let time = |job: &mut dyn FnMut()| {
        let began = Instant::now();
        job();
        began.elapsed().as_secs_f64()
    };
    (0..9).fold((f64::MAX, f64::MAX), |best, _| {
        (best.0.min(time(&mut one)), best.1.min(time(&mut other)))
    })
}

/// Numbers from 0 to 1.
fn random() -> impl FnMut() -> f32 {
    let mut generator = Pcg32::new(1, 1);
    move || generator.next_u32() as f32 / u32::MAX as f32
}

fn main() {
    render::run();
    real_frames::run();
    geometry::run();
    physics::run();
    crowds();
    level_size();
    campaign();
    watchers();
    solver();
}

fn crowds() {
    let [mut small, mut large] = [(5000, 100.0), (50_000, 316.23)]
        .map(|(count, side)| crowd::Crowd::new(count, Rect::new(0.0, 0.0, side, side), random()));
    let ticks = |crowd: &mut crowd::Crowd| {
        (0..30).for_each(|_| crowd.step(false, Circle::new(Vec2::ZERO, 1.0)))
    };
    let (small, large) = race(|| ticks(&mut small), || ticks(&mut large));
    report(
        "crowd of 5,000, a tick",
        format!("{:.2} ms", small / 30.0 * 1e3),
        "under 4.17 ms",
        small / 30.0 < 1.0 / 240.0,
    );
    report(
        "crowd of 50,000",
        format!("{:.1}x", large / small),
        "at most 13x",
        large / small <= 13.0,
    );
}

fn level_size() {
    let (small, large) = (long_level(400), long_level(4000));
    let load = |text: &str| World::new(Level::parse(text, "").unwrap());
    let (short, long) = race(
        || (0..20).for_each(|_| drop(load(&small))),
        || (0..20).for_each(|_| drop(load(&large))),
    );
    report(
        "loading 400 tiles, and 4,000",
        format!("{:.0} µs, {:.1}x", short / 20.0 * 1e6, long / short),
        "at most 12x",
        long / short <= 12.0,
    );

    let play = |start: &World| {
        for _ in 0..200 {
            let mut world = start.clone();
            (0..600).for_each(|tick| {
                drop(black_box(world.step(if tick % 50 < 30 {
                    Input::RIGHT | Input::JUMP
                } else {
                    Input::RIGHT
                })))
            });
        }
    };
    let (small, large) = (load(&small), load(&large));
    let (short, long) = race(|| play(&small), || play(&large));
    report(
        "a tick of 400 tiles, and of 4,000",
        format!("{:.0} ns, {:.2}x", short / 120_000.0 * 1e9, long / short),
        "at most 1.2x",
        long / short <= 1.2,
    );
}

/// The shipped proofs, each with its level's file.
fn proofs() -> Vec<(PathBuf, Run)> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let paths = files.map(|entry| entry.unwrap().path());
    let runs = paths.filter(|path| path.extension().is_some_and(|ending| ending == "run"));
    runs.map(|path| {
        (path.with_extension("toml"), Run::parse(std::fs::read(path).unwrap()).unwrap())
    })
    .collect()
}

fn campaign() {
    let games: Vec<_> = proofs()
        .into_iter()
        .map(|(_, run)| (World::new(run.level().unwrap().clone()), run))
        .collect();
    let play = || {
        for (start, run) in &games {
            let mut world = start.clone();
            run.script().inputs().for_each(|input| drop(black_box(world.step(input))));
        }
    };
    let (ticks, (one, other)) =
        (games.iter().map(|game| game.1.script().ticks()).sum::<u32>(), race(play, play));
    report(
        "a tick of the shipped proofs",
        format!("{:.0} ns", one.min(other) / f64::from(ticks) * 1e9),
        "",
        true,
    );
}

/// Many lasers or sentries, all within reach of the player.
fn watchers() {
    for kind in ["laser", "sentry"] {
        let [few, many] = [100, 1000].map(|count| {
            let object =
                |index| format!("[[{kind}]]\nat = [{}, {}]\n", 10 + index % 40, 4 + index % 37);
            let objects: String = (0..count).map(object).collect();
            let map = format!("{}       @\n{}", "\n".repeat(12), "#".repeat(60));
            let text = format!("map = '''\n{map}\n'''\nphysics.invincible = true\n{objects}");
            World::new(Level::parse(text, "").unwrap())
        });
        let play = |start: &World| {
            let mut world = start.clone();
            (0..300).for_each(|_| drop(black_box(world.step(Input::NONE))));
        };
        let (few, many) = race(|| play(&few), || play(&many));
        report(
            &format!("1,000 of `{kind}`, against 100"),
            format!("{:.1}x", many / few),
            "at most 13x",
            many / few <= 13.0,
        );
    }
}

fn solver() {
    let solve = |text: String| {
        let (began, mut solver) = (Instant::now(), Solver::new(Level::parse(text, "").unwrap()));
        loop {
            match solver.work() {
                Outcome::Searching => {}
                Outcome::Found(_) => return began.elapsed(),
                _ => return Duration::MAX,
            }
        }
    };
    let times = proofs()
        .into_iter()
        .map(|(path, _)| (solve(std::fs::read_to_string(&path).unwrap()), path));
    let (slowest, path) = times.max().unwrap();
    let name = path.file_stem().unwrap().display();
    report(
        "solving the slowest shipped level",
        format!("{slowest:.2?} ({name})"),
        "under 10 s",
        slowest.as_secs() < 10,
    );
    let long = solve(long_level(400));
    report("solving 400 tiles", format!("{long:.2?}"), "under 10 s", long.as_secs() < 10);
}

//! The library beside its peers. `cargo bench --bench library`

#[path = "../common/mod.rs"]
mod common;
#[path = "../../src/sim/crowd.rs"]
mod crowd;
mod geometry;
mod render;

use std::hint::black_box;
use std::time::{Duration, Instant};

use common::{long_level, report};
use dotdash::geom::{self, Circle, Rect, Vec2};
use dotdash::level::Level;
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
    geometry::run();
    crowds();
    level_size();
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
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let proved = files.filter(|path| path.extension().is_some_and(|ending| ending == "run"));
    let times = proved
        .map(|path| (solve(std::fs::read_to_string(path.with_extension("toml")).unwrap()), path));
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

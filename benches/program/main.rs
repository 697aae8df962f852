//! The real binary, seen from a pseudo-terminal of 200x50. `cargo bench --bench program`, or
//! with `-- links` and the like for one part.
//!
//! Processor time and memory come from `/proc`, so this runs on Linux only.

#[path = "../common/mod.rs"]
mod common;
mod frames;
mod job;
mod menu;
mod program;
mod scale;
mod search;
mod spread;
mod wire;

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use common::{long_level, report};
use dotdash::level::Level;
use dotdash::replay::Run;
use program::Program;
use spread::spread;
use wire::Wire;

const TICK_MS: f64 = 1000.0 / 60.0;
const RIGHT: &[u8] = b"\x1b[C";

type Part = fn(&Path);

fn main() {
    if !cfg!(target_os = "linux") {
        return println!("skipped: this benchmark reads /proc");
    }
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    for tiles in [400, 4000] {
        // A clear floor, so that the player runs and the picture scrolls for as long as it takes.
        let level = long_level(tiles)
            .replace(['@', 'F'], " ")
            .replace("\n'''", &format!("\n\n\n{0:24}@\n{1}\n'''", "", "#".repeat(tiles)));
        std::fs::write(
            home.join(format!("{tiles}.toml")),
            level.replace('^', " ").replace("####    ", "########"),
        )
        .unwrap();
    }
    let parts: [(_, Part); 9] = [
        ("responses", responses),
        ("costs", costs),
        ("memory", memory),
        ("links", links),
        ("frames", frames::run),
        ("scale", scale::run),
        ("menu", menu::run),
        ("solver", search::solver),
        ("generator", search::generator),
    ];
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    parts
        .iter()
        .filter(|part| wanted.as_deref().is_none_or(|name| name == part.0))
        .for_each(|part| part.1(home));
}

/// The milliseconds from a key to the frame that shows it. Muting does so in words, and stops nothing.
fn key_to_frame(program: &mut Program, count: u64) -> f64 {
    let pressed = program.press(b"m");
    program.millis_until(["Mute", "Soun"][count as usize % 2], pressed)
}

fn responses(home: &Path) {
    let first_frame = |_| {
        let began = Instant::now();
        Program::start(home, &[], Wire::LOCAL).millis_until("", began)
    };
    let [_, first, _] = spread((0..9).map(first_frame));
    report("first frame", format!("{first:.1} ms"), "within 100 ms", first < 100.0);

    let mut program = Program::start(home, &["play", "400.toml", "--keys", "latch"], Wire::LOCAL);
    program.press(RIGHT);
    let latency = |count: u64| {
        sleep(Duration::from_micros(100_000 + count * 1373));
        key_to_frame(&mut program, count)
    };
    let [_, latency, _] = spread((0..41).map(latency));
    report(
        "key to changed frame, median",
        format!("{latency:.1} ms"),
        "within a tick",
        latency <= TICK_MS,
    );

    std::fs::write(home.join("live.txt"), "@\n#").unwrap();
    let program = Program::start(home, &["play", "live.txt"], Wire::LOCAL);
    let reload = |count: u64| {
        sleep(Duration::from_millis(100 + count * 7));
        let (name, saved) = (["AAAA", "BBBB"][count as usize % 2], Instant::now());
        std::fs::write(home.join("live.txt"), format!("name = '{name}'\nmap = '''\n@\n#'''"))
            .unwrap();
        program.millis_until(name, saved)
    };
    let reload = (0..10).map(reload).fold(0.0, f64::max);
    report(
        "save to reloaded level, worst of 10",
        format!("{reload:.0} ms"),
        "within 300 ms",
        reload <= 300.0,
    );
}

fn costs(home: &Path) {
    let [mut program, long] = ["400.toml", "4000.toml"].map(|level| {
        let mut program = Program::start(home, &["play", level, "--keys", "latch"], Wire::LOCAL);
        program.press(RIGHT);
        program
    });
    sleep(Duration::from_secs(1));
    // Both run at once and show the same picture, so that whatever slows one slows the other.
    let ratio = |_| {
        let before = long.processor_seconds();
        let share = program.watch(1.0).2;
        (long.processor_seconds() - before) / share
    };
    let [_, longer, _] = spread((0..11).map(ratio));
    drop(long);
    let (rate, bytes, share) = program.watch(5.0);
    report(
        "scrolling",
        format!("{rate:.1} frames/s, {:.0} bytes each", bytes / rate),
        "a steady 60, of at most 5,330 bytes",
        rate > 59.0 && bytes / rate <= 5330.0,
    );
    report("  its share of a core", format!("{:.1}%", share * 100.0), "under 10%", share < 0.1);
    report(
        "  on a level ten times as long",
        format!("{:.2}x", longer),
        "at most 1.2x",
        longer <= 1.2,
    );
    report(
        "  its peak memory",
        format!("{:.1} MB", program.peak_megabytes()),
        "under 30 MB",
        program.peak_megabytes() < 30.0,
    );

    program.press(b"?");
    sleep(Duration::from_millis(300));
    let (_, bytes, share) = program.watch(3.0);
    report(
        "paused",
        format!("{bytes} bytes/s, {:.2}% of a core", share * 100.0),
        "none, and under 1%",
        bytes == 0.0 && share < 0.01,
    );
}

/// Plays a minute and an hour through the rules and the scene, by seeking to a run's end.
fn memory(home: &Path) {
    let peak = |seconds: usize| {
        let script =
            "right+jump*20 right*10 left+jump+dash*20 left*10 ".repeat(seconds).parse().unwrap();
        let text =
            Run::record(Level::parse(long_level(400).replace('F', " "), "").unwrap(), script)
                .to_string();
        std::fs::write(home.join("long.run"), &text).unwrap();
        let mut program = Program::start(home, &["replay", "long.run"], Wire::LOCAL);
        let before = program.peak_megabytes();
        program.press(b"\x1b[F");
        sleep(Duration::from_secs(2));
        (program.peak_megabytes(), program.peak_megabytes() - before, text.len())
    };
    let ((minute, ..), (hour, growth, bytes)) = (peak(60), peak(3600));
    let figure = format!(
        "{minute:.1} MB, {hour:.1} MB with its {} kB run; {growth:.1} MB more by playing",
        bytes / 1000
    );
    report(
        "memory for a minute, and for an hour",
        figure,
        "under 30 MB, no growth",
        hour < 30.0 && growth < 0.5,
    );
}

fn links(home: &Path) {
    let ssh = |size, color, speed| Wire { size, color, speed, one_way: Duration::from_millis(50) };
    for (name, wire, least) in [
        ("80x24 at 10 kB/s", ssh((80, 24), "256", 10e3), 10.0),
        ("80x24 at 20 kB/s", ssh((80, 24), "256", 20e3), 15.0),
        ("  in true colour", ssh((80, 24), "truecolor", 20e3), 15.0),
        ("200x50 at 100 kB/s", ssh((200, 50), "256", 100e3), 15.0),
        ("  in true colour", ssh((200, 50), "truecolor", 100e3), 15.0),
        ("200x50 at 10 MB/s", ssh((200, 50), "truecolor", 10e6), 59.0),
    ] {
        let arguments = ["play", "4000.toml", "--keys", "latch", "--trace", "trace"];
        let _ = std::fs::remove_file(home.join("trace"));
        let mut program = Program::start(home, &arguments, wire);
        let ticks = || std::fs::read_to_string(home.join("trace")).unwrap().lines().count() as f64;
        let (began, before) = (program.press(RIGHT), ticks());
        // The answer comes behind whatever the scrolling has left queued.
        let samples = [0, 1, 2, 3, 4, 5, 6, 7].map(|count| {
            sleep(Duration::from_millis(700));
            let rate = program.watch(1.5).0;
            (key_to_frame(&mut program, count), rate)
        });
        let speed = (ticks() - before) / began.elapsed().as_secs_f64();
        let lag = samples.iter().map(|sample| sample.0).fold(0.0, f64::max);
        let rate = samples.iter().map(|sample| sample.1).sum::<f64>() / 8.0;
        drop(program);

        // A level of the campaign has more in view, and scrolls up and down as well.
        let proof = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/1-1-first-steps.run");
        let real = Program::start(home, &["replay", proof], wire).watch(10.0).0;
        report(
            name,
            format!(
                "key to frame {lag:.0} ms at worst, {rate:.1} frames/s ({real:.1} in 1-1), {speed:.1} ticks/s"
            ),
            &format!("under 400 ms, {least} frames/s"),
            lag < 400.0 && rate >= least && real >= least.min(55.0) && speed > 59.0,
        );
    }
}

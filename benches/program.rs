//! The real binary, seen from a pseudo-terminal of 200x50. `cargo bench --bench program`
//!
//! Processor time and memory come from `/proc`, so this runs on Linux only.

mod common;

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use common::{long_level, report};
use dotdash::level::Level;
use dotdash::replay::Run;
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

const TICK_MS: f64 = 1000.0 / 60.0;
const FRAME_END: &[u8] = b"\x1b[?2026l";
const RIGHT: &[u8] = b"\x1b[C";
const DOWN: &[u8] = b"\x1b[B";

struct Program {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    /// When each frame had arrived in full, and its bytes.
    frames: Arc<Mutex<Vec<(Instant, String)>>>,
}

impl Program {
    /// Starts the program on a link of so many bytes a second, and waits for its first frame.
    fn start(home: &Path, arguments: &[&str], link: f64) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { cols: 200, rows: 50, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_dotdash"));
        command.args([arguments, &["--color", "truecolor"]].concat());
        command.cwd(home);
        command.env("DOTDASH_HOME", home);
        command.env("TERM", "xterm");
        let (child, frames) =
            (pair.slave.spawn_command(command).unwrap(), Arc::new(Mutex::new(Vec::new())));
        let (mut reader, arrivals) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&frames));
        thread::spawn(move || {
            let (mut chunk, mut pending) =
                (vec![0; (link / 100.0).min(65_536.0) as usize], Vec::new());
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                sleep(Duration::from_secs_f64(count as f64 / link));
                pending.extend(&chunk[..count]);
                while let Some(end) =
                    pending.windows(FRAME_END.len()).position(|window| window == FRAME_END)
                {
                    let frame: Vec<_> = pending.drain(..end + FRAME_END.len()).collect();
                    arrivals
                        .lock()
                        .unwrap()
                        .push((Instant::now(), String::from_utf8_lossy(&frame).into()));
                }
            }
        });
        let program = Self { child, keys: pair.master.take_writer().unwrap(), frames };
        program.millis_until("", Instant::now());
        program
    }

    fn press(&mut self, key: &[u8]) -> Instant {
        let now = Instant::now();
        self.keys.write_all(key).unwrap();
        now
    }

    /// From `since` to the next frame that has `text` in it.
    fn millis_until(&self, text: &str, since: Instant) -> f64 {
        loop {
            let frames = self.frames.lock().unwrap();
            if let Some((at, _)) = frames
                .iter()
                .find(|frame| (frame.0 >= since || text.is_empty()) && frame.1.contains(text))
            {
                return at.saturating_duration_since(since).as_secs_f64() * 1e3;
            }
            assert!(since.elapsed().as_secs() < 30, "no frame with {text:?}");
            drop(frames);
            sleep(Duration::from_millis(1));
        }
    }

    fn proc(&self, name: &str) -> std::path::PathBuf {
        format!("/proc/{}/{name}", self.child.process_id().unwrap()).into()
    }

    fn processor_seconds(&self) -> f64 {
        let nanos = |task: std::fs::DirEntry| {
            std::fs::read_to_string(task.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<f64>()
                .ok()
        };
        std::fs::read_dir(self.proc("task")).unwrap().flatten().filter_map(nanos).sum::<f64>() / 1e9
    }

    fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(self.proc("status")).unwrap();
        status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1e3
    }

    /// Frames a second, bytes a second and the share of a core, over some seconds.
    fn watch(&self, seconds: f64) -> (f64, f64, f64) {
        self.frames.lock().unwrap().clear();
        let before = self.processor_seconds();
        sleep(Duration::from_secs_f64(seconds));
        let frames = self.frames.lock().unwrap();
        let bytes: usize = frames.iter().map(|frame| frame.1.len()).sum();
        (
            frames.len() as f64 / seconds,
            bytes as f64 / seconds,
            (self.processor_seconds() - before) / seconds,
        )
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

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
    responses(home);
    costs(home);
    memory(home);
    slow_link(home);
}

fn responses(home: &Path) {
    let first_frame = |_| {
        let began = Instant::now();
        Program::start(home, &[], f64::MAX).millis_until("", began)
    };
    let first = median((0..9).map(first_frame).collect());
    report("first frame", format!("{first:.1} ms"), "within 100 ms", first < 100.0);

    // The status line's arrow changes in the first frame that a direction has any effect on.
    let mut program = Program::start(home, &["play", "400.toml", "--keys", "latch"], f64::MAX);
    let latency = |count: u64| {
        program.press(DOWN);
        sleep(Duration::from_micros(100_000 + count * 1373));
        let pressed = program.press(RIGHT);
        program.millis_until("▸", pressed)
    };
    let latency = median((0..41).map(latency).collect());
    report(
        "key to changed frame, median",
        format!("{latency:.1} ms"),
        "within a tick",
        latency <= TICK_MS,
    );

    std::fs::write(home.join("live.txt"), "@\n#").unwrap();
    let program = Program::start(home, &["play", "live.txt"], f64::MAX);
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
    let running = |level| {
        let mut program = Program::start(home, &["play", level, "--keys", "latch"], f64::MAX);
        program.press(RIGHT);
        sleep(Duration::from_secs(1));
        (program.watch(5.0), program)
    };
    let long = running("4000.toml").0.2;
    let ((rate, bytes, share), mut program) = running("400.toml");
    report(
        "scrolling",
        format!("{rate:.1} frames/s, {:.0} bytes each", bytes / rate),
        "a steady 60",
        rate > 59.0,
    );
    report("  its share of a core", format!("{:.1}%", share * 100.0), "under 10%", share < 0.1);
    report(
        "  on a level ten times as long",
        format!("{:.2}x", long / share),
        "at most 1.2x",
        long / share <= 1.2,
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
        let mut program = Program::start(home, &["replay", "long.run"], f64::MAX);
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

fn slow_link(home: &Path) {
    let mut program = Program::start(
        home,
        &["play", "4000.toml", "--keys", "latch", "--trace", "trace"],
        20_000.0,
    );
    let ticks = || std::fs::read_to_string(home.join("trace")).unwrap().lines().count() as f64;
    let (began, before) = (program.press(RIGHT), ticks());
    let lags = [(); 4].map(|()| {
        let rate = program.watch(5.0).0;
        let turned = program.press(b"\x1b[D");
        let lag = program.millis_until("◂", turned);
        program.press(RIGHT);
        (lag, rate)
    });
    let speed = (ticks() - before) / began.elapsed().as_secs_f64();
    report(
        "on 20 kB/s",
        format!("{speed:.1} ticks/s, {:.1} frames/s", lags[3].1),
        "full speed",
        speed > 59.0,
    );
    report(
        "  the picture's lag every 5 s",
        format!("{:.0?} ms", lags.map(|lag| lag.0)),
        "not growing",
        lags[3].0 < lags[0].0 + 500.0,
    );
}

//! A command that needs no terminal, run to its end.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const OURS: &str = env!("CARGO_BIN_EXE_dotdash");

pub struct Job {
    pub seconds: f64,
    pub megabytes: f64,
    pub succeeded: bool,
}

/// The most memory that a running process has had.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? / 1e3)
}

impl Job {
    /// What it prints goes to the file `out`.
    pub fn run(program: &str, home: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(home).env("DOTDASH_HOME", home);
        command.stdout(fs::File::create(home.join("out")).unwrap()).stderr(Stdio::null());
        let (began, mut child, mut megabytes) = (Instant::now(), command.spawn().unwrap(), 0.0);
        while child.try_wait().unwrap().is_none() {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            std::thread::sleep(Duration::from_micros(500));
        }
        let succeeded = child.wait().unwrap().success();
        Self { seconds: began.elapsed().as_secs_f64(), megabytes, succeeded }
    }

    /// The quickest of three, each of which has to succeed. `made.toml` is cleared away before each.
    pub fn best(program: &str, home: &Path, arguments: &[&str]) -> Self {
        let run = |_| {
            let _ = fs::remove_file(home.join("made.toml"));
            let job = Self::run(program, home, arguments);
            assert!(job.succeeded, "{program} {arguments:?}");
            job
        };
        (0..3).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
    }
}

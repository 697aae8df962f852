//! The binary on a pseudo-terminal.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::thread::sleep;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use crate::wire::{Frames, Wire};

pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    keys: Sender<(Instant, Vec<u8>)>,
    frames: Frames,
}

impl Program {
    /// Starts the program, and waits for its first frame.
    pub fn start(home: &Path, arguments: &[&str], wire: Wire) -> Self {
        let (cols, rows) = wire.size;
        let pair =
            native_pty_system().openpty(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_dotdash"));
        command.args([arguments, &["--color", wire.color, "--glyphs", "braille"]].concat());
        command.cwd(home);
        command.env("DOTDASH_HOME", home);
        command.env("TERM", "xterm");
        // Sounds are made and written as ever, and nobody hears them.
        command.env("DOTDASH_PLAYER", "cat");
        command.env_remove("DISPLAY");
        let child = pair.slave.spawn_command(command).unwrap();
        let (keys, frames) =
            wire.lay(pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let program = Self { child, keys, frames };
        program.millis_until("", Instant::now());
        program
    }

    pub fn press(&mut self, key: &[u8]) -> Instant {
        let now = Instant::now();
        self.keys.send((now, key.to_vec())).unwrap();
        now
    }

    /// From `since` to the next frame that has `text` in it.
    pub fn millis_until(&self, text: &str, since: Instant) -> f64 {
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

    pub fn processor_seconds(&self) -> f64 {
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

    pub fn peak_megabytes(&self) -> f64 {
        crate::job::peak_megabytes(self.child.process_id().unwrap()).unwrap()
    }

    /// Frames a second, bytes a second and the share of a core, over some seconds.
    pub fn watch(&self, seconds: f64) -> (f64, f64, f64) {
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

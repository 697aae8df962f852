//! The real binary on a pseudo-terminal, seen through an emulator.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::folder::{Folder, TERMINAL_VARIABLES};

/// Long enough for a loaded machine. Nothing here measures time; it only stops a test from hanging.
const TIMEOUT: Duration = Duration::from_secs(30);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
/// Esc as kitty sends it, which unlike a lone escape byte cannot run into the next key.
pub const ESC: &str = "\x1b[27u";

/// Questions and their answers.
pub const XTERM: &[(&str, &str)] =
    &[("\x1b[5n", "\x1b[0n"), ("\x1b[>q", "\x1bP>|XTerm(379)\x1b\\")];
pub const KITTY: &[(&str, &str)] = &[("\x1b[5n", "\x1b[0n"), ("\x1b[?u", "\x1b[?31u")];

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Arc<Mutex<Box<dyn Write + Send>>>,
    seen: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap_or(NonZeroU16::MIN)
}

pub fn command(program: &str, folder: &Folder, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.cwd(folder.path(""));
    command.env("DOTDASH_HOME", folder.path("home"));
    command.env("TERM", "xterm-256color");
    command.env("DOTDASH_PLAYER", "");
    TERMINAL_VARIABLES.into_iter().for_each(|name| command.env_remove(name));
    command
}

pub fn dotdash(folder: &Folder, arguments: &[&str]) -> CommandBuilder {
    command(env!("CARGO_BIN_EXE_dotdash"), folder, arguments)
}

pub fn until(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Terminal {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Self {
        Self::answering(dotdash(folder, arguments), XTERM, Duration::ZERO)
    }

    /// On a terminal that answers no question.
    pub fn spawn(command: CommandBuilder) -> Self {
        Self::answering(command, &[], Duration::ZERO)
    }

    /// On one that gives these answers to these questions, each after `delay`.
    pub fn answering(
        command: CommandBuilder,
        answers: &'static [(&str, &str)],
        delay: Duration,
    ) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let seen = Arc::new(Mutex::new((vt100::Parser::new(cells(24), cells(80), 0), Vec::new())));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&seen));
        let keys = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let ((owe, owed), writer) = (channel::<(Instant, &str)>(), Arc::clone(&keys));
        std::thread::spawn(move || {
            for (due, answer) in owed {
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = writer.lock().unwrap().write_all(answer.as_bytes());
            }
        });
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut seen = shared.lock().unwrap();
                seen.0.process(&chunk[..count]);
                for &byte in &chunk[..count] {
                    seen.1.push(byte);
                    let asked = answers.iter().find(|pair| seen.1.ends_with(pair.0.as_bytes()));
                    asked.inspect(|pair| _ = owe.send((Instant::now() + delay, pair.1)));
                }
            }
        });
        Self { child, keys, master: pair.master, seen }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses, drags and releases the left button, in cells counted from 0.
    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        let report =
            |button, (x, y): (u16, u16), end| format!("\x1b[<{button};{};{}{end}", x + 1, y + 1);
        self.send(&(report(0, from, 'M') + &report(32, to, 'M') + &report(0, to, 'm')))
    }

    pub fn screen(&self) -> String {
        let seen = self.seen.lock().unwrap();
        seen.0.screen().rows(0, seen.0.screen().size().1.get()).collect::<Vec<_>>().join("\n")
    }

    pub fn bytes(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().1).into()
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        until(text, || self.screen().contains(text));
        self
    }

    pub fn expect_gone(&mut self, text: &str) -> &mut Self {
        until(text, || !self.screen().contains(text));
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.seen.lock().unwrap().0.screen_mut().set_size(cells(rows), cells(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let id = self.child.process_id().unwrap();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {id}")])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn exit_status(&mut self) -> u32 {
        until("the program to end", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }

    pub fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    /// Waits for the terminal to be as a shell expects it.
    pub fn expect_restored(&mut self) -> &mut Self {
        until("the terminal to be restored", || {
            let (bytes, seen) = (self.bytes(), self.seen.lock().unwrap());
            let screen = seen.0.screen();
            let flags_popped =
                bytes.matches("\x1b[>31u").count() == bytes.matches("\x1b[<u").count();
            let mouse_off = screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && mouse_off
                && flags_popped
                && !self.is_raw()
        });
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen());
        }
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::terminal::{Environment, InputEvent, Reply, Tty, queries};

/// XTVERSION, which asks for the terminal's name and version.
const VERSION_QUERY: &str = "\x1b[>q";

/// What the terminal says about itself when it is queried.
#[derive(Default)]
pub struct Probe {
    pub name: Option<String>,
    /// Whether it speaks kitty's keyboard protocol.
    pub kitty_keys: bool,
    pub round_trip: Option<Duration>,
}

impl Probe {
    /// `None` if standard input is not a terminal that can be queried.
    pub fn run() -> Option<Self> {
        let is_dumb = Environment::current().term() == "dumb";
        if !queries::SUPPORTED || !io::stdin().is_terminal() || is_dumb {
            return None;
        }
        enable_raw_mode().ok()?;
        let probe = Self::query();
        let _ = disable_raw_mode();
        probe.ok()
    }

    fn query() -> io::Result<Self> {
        let (mut tty, started, mut probe) = (Tty::open()?, Instant::now(), Self::default());
        let all = [VERSION_QUERY, queries::KEYBOARD_FLAGS, queries::STATUS].concat();
        let text = if Environment::current().is_linux_console() { queries::STATUS } else { &all };
        // Standard output may be a pipe.
        File::options().write(true).open("/dev/tty")?.write_all(text.as_bytes())?;
        while probe.round_trip.is_none() && started.elapsed() < Duration::from_secs(1) {
            for event in tty.read()? {
                match event {
                    InputEvent::Reply(Reply::Version(name)) => probe.name = Some(name),
                    InputEvent::Reply(Reply::KeyboardFlags { .. }) => probe.kitty_keys = true,
                    InputEvent::Reply(Reply::Status) => probe.round_trip = Some(started.elapsed()),
                    _ => {}
                }
            }
        }
        Ok(probe)
    }
}

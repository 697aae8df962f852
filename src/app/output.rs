//! What is written for scripts and for the shell. Control characters are always removed.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::sim::{State, World};
use crate::util::text::{escaped, printable};

/// Writes one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let line = escaped(&serde_json::to_string(value)?) + "\n";
    out.write_all(line.as_bytes())
}

/// Writes a result to standard output.
pub fn print_line(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

/// As in `1 coin` and `2 coins`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A path as it would be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let safe = |letter: char| {
        letter.is_alphanumeric() || "-_./:".contains(letter) || letter == std::path::MAIN_SEPARATOR
    };
    if text.chars().all(safe) { text } else { format!("'{}'", text.replace('\'', "'\\''")) }
}

/// Writes a message to standard error, which may be closed, without users' control characters.
pub fn print_message(message: &str) {
    for line in message.split('\n') {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    vx: f32,
    vy: f32,
    on_ground: bool,
    state: &'static str,
}

pub fn trace_line(out: &mut impl Write, world: &World) -> io::Result<()> {
    let body = world.body();
    // Adding zero turns -0 into 0.
    let [[x, y], [w, h], [vx, vy]] =
        [body.min, body.size(), world.velocity()].map(|pair| (pair + 0.0).to_array());
    let state = match world.state() {
        State::Alive => "alive",
        State::Dead => "dead",
        State::Won => "won",
    };
    let (tick, on_ground) = (world.tick(), world.on_ground());
    json_line(out, &TraceLine { tick, x, y, w, h, vx, vy, on_ground, state })
}

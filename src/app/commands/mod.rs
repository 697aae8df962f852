//! The commands that need no terminal. Each says whether the answer was yes.

mod check;
mod measure;
mod new;
mod simulate;
mod solve;

use std::io::{self, Write};
use std::path::Path;

pub(super) use check::check;
pub(super) use measure::measure;
pub(super) use new::{STARTER, new};
pub(super) use simulate::{shot, trace, trace_line, verify};
pub(super) use solve::{dispensable, solve};

use crate::text::printable;

/// Writes one line of JSON.
pub(super) fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(value)?;
    // JSON allows DEL and the C1 controls as they are, and a terminal would act on them.
    while let Some(control) = line.chars().find(|letter| letter.is_control()) {
        line = line.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    line.push('\n');
    out.write_all(line.as_bytes())
}

/// Writes a result to standard output.
pub(super) fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

/// A path as it would be typed in a shell.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let safe = |letter: char| {
        letter.is_alphanumeric() || "-_./:".contains(letter) || letter == std::path::MAIN_SEPARATOR
    };
    if text.chars().all(safe) { text } else { format!("'{}'", text.replace('\'', "'\\''")) }
}

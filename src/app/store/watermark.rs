//! The watermark that identifies our own exports.
//!
//! Each export ends in a note of its own length. A program that changes the file may keep the note,
//! but will change the length.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The largest size of the note together with a format's framing.
const MAX_TAIL_BYTES: u64 = 64;

/// The text that goes after all that has been written to `out`. It has 20 bytes.
pub fn watermark(mut out: impl Seek) -> String {
    // A pipe has no length, and is never asked for its watermark.
    text(out.stream_position().unwrap_or(0))
}

fn text(length: u64) -> String {
    format!("dotdash {length:012}")
}

pub(super) fn has_watermark(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    let start =
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MAX_TAIL_BYTES)))?;
    file.read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    Ok((start..start + MAX_TAIL_BYTES).any(|length| end.contains(&text(length))))
}

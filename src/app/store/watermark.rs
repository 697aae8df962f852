//! How our own pictures, films and sounds are known.
//!
//! Each ends in a note of how long it is. A program that changes the file may keep the note, but
//! not the length.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The note, and what a format wraps it in, take no more bytes than this.
const ROOM: u64 = 64;

/// The text that goes after all that has been written to `out`. It has 20 bytes.
pub fn watermark(mut out: impl Seek) -> String {
    // A pipe has no length, and is never asked for its mark.
    text(out.stream_position().unwrap_or(0))
}

fn text(length: u64) -> String {
    format!("dotdash {length:012}")
}

pub(super) fn has_watermark(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ROOM)))?;
    file.read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    Ok((start..start + ROOM).any(|length| end.contains(&text(length))))
}

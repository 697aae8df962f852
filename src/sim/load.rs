//! Joins the level reader to the kinds of object that the rules know.

use super::objects::KINDS;
use crate::level::source::Source;
use crate::level::{Level, LevelError, MAX_BYTES, Problem, read};

impl Level {
    /// Reads a level from the contents of its file, in any common encoding. It is called
    /// `default_name` unless it names itself.
    pub fn parse(contents: impl AsRef<[u8]>, default_name: &str) -> Result<Self, LevelError> {
        if contents.as_ref().len() > MAX_BYTES {
            return Err(Problem::at("", 0, "the file is larger than the limit of 8 MiB").into());
        }
        match Self::draft(&Source::decode(contents.as_ref()).text, default_name) {
            (level, errors) if errors.is_empty() => Ok(level),
            (level, errors) => Err(LevelError { errors, warnings: level.warnings }),
        }
    }

    /// As much of a level as could be read, and its errors.
    pub(crate) fn draft(text: &str, default_name: &str) -> (Self, Vec<Problem>) {
        read::read(text, default_name, KINDS)
    }
}

use std::path::Path;

use crate::level::{LevelError, Problem};

/// A file's errors, as a compiler would print them.
#[derive(Debug, thiserror::Error)]
#[error("{}", problems.errors.iter().map(|error| error.render("error", file)).collect::<Vec<_>>().join("\n\n"))]
pub struct BrokenFile {
    pub file: String,
    pub problems: LevelError,
}

impl BrokenFile {
    pub fn new(path: &Path, errors: Vec<Problem>) -> Self {
        let problems = LevelError { errors, warnings: Vec::new() };
        Self { file: path.display().to_string(), problems }
    }
}

/// An error in one line.
pub fn error_summary(error: &anyhow::Error) -> String {
    if let Some(BrokenFile { file, problems }) = error.downcast_ref()
        && let Some(problem) = problems.errors.first()
    {
        return format!("{}:{problem}", Path::new(file).file_name().unwrap_or_default().display());
    }
    format!("{error:#}")
}

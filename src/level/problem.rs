use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::util::text::{fit, printable};

/// The most errors that are reported for one file, and the most warnings.
pub(super) const MAX_PROBLEMS: usize = 20;

/// Something wrong in a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The cause, and the fix if one is known. It has no control characters.
    pub message: String,
    /// The part of the line to show, split at the column.
    excerpt: (String, String),
}

impl Problem {
    /// A problem at a byte offset in `text`.
    pub(crate) fn at(text: &str, offset: usize, message: &str) -> Self {
        let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(offset.unwrap_or(0));
        let start = before.rsplit('\n').next().unwrap_or_default();
        let column = start.chars().count() + 1;
        let cut = start.char_indices().rev().nth(60);
        let shown = cut.map_or(start.to_owned(), |(cut, _)| format!("…{}", &start[cut..]));
        let rest =
            fit(after.lines().next().unwrap_or_default(), 100_usize.saturating_sub(column).max(30));
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column,
            message: fit(message, 400),
            excerpt: (printable(&shown), rest),
        }
    }

    /// Whether there is a line to show. A warning about an imported map has none.
    #[cfg(feature = "app")]
    pub(crate) fn has_excerpt(&self) -> bool {
        self.excerpt != Default::default()
    }

    /// The problem as a compiler would print it, with the line and a caret. `label` is a word such
    /// as `error`.
    pub fn render(&self, label: &str, file: &str) -> String {
        let Self { line, column, message, excerpt: (before, after) } = self;
        let (gutter, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
        format!(
            "{label}: {message}\n{gutter}--> {}:{line}:{column}\n{gutter} |\n\
             {line} | {before}{after}\n{gutter} | {indent}^",
            printable(file)
        )
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// Why a text is not a level.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", errors.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct LevelError {
    /// What has to be fixed, in the order of the file. There is at least one.
    pub errors: Vec<Problem>,
    /// What else is odd.
    pub warnings: Vec<Problem>,
}

impl From<Problem> for LevelError {
    fn from(problem: Problem) -> Self {
        Self { errors: vec![problem], warnings: Vec::new() }
    }
}

/// Gathers the problems of one text.
pub(crate) struct Diagnostics<'a> {
    pub text: &'a str,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl<'a> Diagnostics<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, errors: Vec::new(), warnings: Vec::new() }
    }

    pub fn error(&mut self, offset: usize, message: impl fmt::Display) {
        if self.errors.len() < MAX_PROBLEMS {
            self.errors.push(Problem::at(self.text, offset, &message.to_string()));
        }
    }

    pub fn warn(&mut self, offset: usize, message: impl fmt::Display) {
        if self.warnings.len() < MAX_PROBLEMS {
            self.warnings.push(Problem::at(self.text, offset, &message.to_string()));
        }
    }

    /// Reports an error in place of a value.
    pub fn fail<T>(&mut self, offset: usize, message: impl fmt::Display) -> Option<T> {
        self.error(offset, message);
        None
    }
}

/// "unknown key `gravty`; did you mean `gravity`?", or a list when nothing is close.
pub(crate) fn suggest<'a>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let (given, known) = (fit(given, 40), Vec::from_iter(known));
    let similarity = |name: &str| match strsim::osa_distance(&given.to_lowercase(), name) {
        // One typo changes too much of a short word for Jaro-Winkler.
        ..=1 => 1.0,
        _ => strsim::jaro_winkler(&given.to_lowercase(), name),
    };
    let best = known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    match best.filter(|name| similarity(name) > 0.8) {
        Some(name) => format!("unknown {what} `{given}`; did you mean `{name}`?"),
        None => format!("unknown {what} `{given}`; there are {}", known.join(", ")),
    }
}

//! Parses TOML, and explains the common mistakes.

use std::ops::Range;

use toml_edit::{Document, Item, Table, TableLike};
use toml_parser::lexer::TokenKind;

use super::Problem;
use super::problem::MAX_PROBLEMS;

/// Recovering from an error parses the text again, up to this many bytes in total.
const RETRY_BYTES: usize = 1 << 20;

const MAX_KEYS: usize = 150_000;
const MAX_TOKENS: usize = 1_500_000;

/// Whether the text is TOML, as opposed to a bare map. A map may have `F ===` in it, so a lone
/// letter before an equals sign is not enough.
pub(crate) fn is_toml(text: &str) -> bool {
    text.lines().map(str::trim_start).any(|line| {
        let word = line.trim_start_matches(['[', '"', '\'']);
        let length =
            word.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(word.len());
        let (key, rest) = word.split_at(length);
        let rest = rest.trim_start_matches(['"', '\'']).trim_start();
        let tiles = key.chars().all(|letter| "ovfcskdwh".contains(letter.to_ascii_lowercase()));
        !tiles && (line.starts_with('[') || rest.starts_with(['=', ':']))
    })
}

/// The offsets at which `[[tables]]` and `{ inline = tables }` seem to start, outside comments.
pub(super) fn table_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut offset = 0;
    text.split_inclusive('\n').flat_map(move |line| {
        let start = offset;
        offset += line.len();
        let code = if line.trim_start().starts_with('#') { "" } else { line };
        let name = code.trim_start().strip_prefix("[[");
        let header = name.is_some_and(|name| name.starts_with(char::is_alphabetic));
        let in_key = |c: char| c.is_alphabetic() || " _".contains(c);
        let has_key = move |rest: &str| rest.trim_start_matches(in_key).starts_with('=');
        let inline =
            code.match_indices('{').map(|(at, _)| at).filter(move |&at| has_key(&code[at + 1..]));
        header.then_some(0).into_iter().chain(inline).map(move |at| start + at)
    })
}

/// Refuses a text that would take too much time or memory to parse. A parsed value takes about a
/// hundred times the memory of its text, while counting tokens is quick.
pub(crate) fn check_complexity(text: &str) -> Result<(), Problem> {
    let mut keys = 0;
    for (count, token) in toml_parser::Source::new(text).lex().enumerate() {
        keys += usize::from(token.kind() == TokenKind::Equals);
        let limit = match (keys > MAX_KEYS, count > MAX_TOKENS) {
            (true, _) => "150,000 keys",
            (_, true) => "1,500,000 numbers, words and signs outside quotes",
            _ => continue,
        };
        let message = format!("the file has more than the limit of {limit}");
        return Err(Problem::at(text, token.span().start(), &message));
    }
    Ok(())
}

/// Parses as much as can be parsed. A line with an error is reported and blanked, so that the
/// lines after it are still checked; offsets stay true to the original text.
pub(crate) fn parse(text: &str) -> (Option<Table>, Vec<Problem>) {
    if let Err(problem) = check_complexity(text) {
        return (None, vec![problem]);
    }
    let (mut working, mut problems) = (text.to_owned(), Vec::new());
    loop {
        let error = match Document::parse(working.as_str()) {
            Ok(document) => return (Some(document.into_table()), problems),
            Err(error) => error,
        };
        let offset = error.span().map_or(0, |span| span.start).min(text.len());
        let line = line_around(text, offset);
        if offset >= text.trim_end().len()
            && let Some(opening) = unclosed_quotes(text)
        {
            let message = "these quotes are never closed; end the map with the same ones";
            problems.push(Problem::at(text, opening, message));
            return (None, problems);
        }
        if text[line.clone()].trim_start().starts_with("```") {
            problems.push(Problem::at(text, line.start, FENCE));
            return (None, problems);
        }
        let (message, can_continue) = explain(text, line.clone(), error.message());
        let blank = working[line.clone()].trim().is_empty();
        if !blank || problems.is_empty() {
            problems.push(Problem::at(text, offset, &message));
        }
        let effort = problems.len() * text.len();
        if blank || !can_continue || problems.len() >= MAX_PROBLEMS || effort > RETRY_BYTES {
            return (None, problems);
        }
        working.replace_range(line.clone(), &" ".repeat(line.len()));
    }
}

fn unclosed_quotes(text: &str) -> Option<usize> {
    let is_unclosed = |quotes: &&str| text.matches(quotes).count() % 2 == 1;
    ["'''", "\"\"\""].into_iter().filter(is_unclosed).find_map(|quotes| text.rfind(quotes))
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset);
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    start..offset + after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len())
}

pub(super) const FENCE: &str = "this line is a Markdown fence, which came along with a paste; keep only what is between the ``` lines";
pub(super) const BACKSLASH: &str =
    "a backslash inside \"\"\" quotes is an escape, not a slope; put the map between ''' quotes";

/// The cause of an error on a line, and whether the lines after it still make sense without it.
fn explain(text: &str, line: Range<usize>, parser_message: &str) -> (String, bool) {
    let (before, line) = (&text[..line.start], &text[line]);
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let within = |quotes| before.matches(quotes).count() % 2 == 1;
    let quotes = line.matches(['\'', '"', '“', '”', '‘', '’']).count();
    let starts = |prefix| line.trim_start().to_lowercase().starts_with(prefix);
    let opens = quotes == 3 || starts("map") || starts("[") || value.ends_with(['[', ',']);
    let decimal_comma = |value: &str| {
        let (whole, fraction) = value.split_once(',').unwrap_or_default();
        whole.parse::<i64>().is_ok() && fraction.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_flag = ["true", "false", "yes", "no", "on", "off"].contains(&&*value.to_lowercase());
    let message = if within("\"\"\"") && line.contains('\\') {
        BACKSLASH
    } else if line.contains(['“', '”', '„', '‘', '’']) && !within("'''") {
        "curly quotes cannot start or end text; type straight ones, \" or '"
    } else if line.contains('\u{a0}') && !within("'''") {
        "there is a non-breaking space in this line; type an ordinary one"
    } else if decimal_comma(value) {
        "a decimal comma is not a number here; use a point, as in 1.5"
    } else if parser_message.contains("overflow") {
        "this number is too large to be finite"
    } else if value.starts_with('#') {
        "`#` starts a comment; put a colour in quotes, as in \"#64c864\""
    } else if is_flag && !parser_message.contains("duplicate") {
        "write true or false, in lower case"
    } else if parser_message.contains("must be quoted") {
        "text goes in quotes, as in name = \"My level\""
    } else {
        parser_message
    };
    (message.to_owned(), !opens && !within("'''") && !within("\"\"\""))
}

/// A key of a table, in lower case, with its value and the offsets of both.
pub(crate) struct TomlEntry<'a> {
    pub key: String,
    pub item: &'a Item,
    pub key_at: usize,
    pub value_at: usize,
}

pub(crate) fn entries(table: &dyn TableLike) -> Vec<TomlEntry<'_>> {
    let entry = |(key, item): (&str, _)| {
        let key_at = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
        let value_at = Item::span(item).map_or(key_at, |span| span.start);
        TomlEntry { key: key.to_lowercase(), item, key_at, value_at }
    };
    table.iter().map(entry).collect()
}

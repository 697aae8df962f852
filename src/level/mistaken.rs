//! Saying what a file is, when it has errors as a level because it is something else.

use super::{Problem, Tile, syntax};
use crate::contents::Contents;
use crate::object::KINDS;

pub(crate) fn for_a_level(bytes: &[u8], text: &str) -> Option<Problem> {
    let what = match Contents::of(bytes, text) {
        Contents::Empty => return None,
        Contents::Text => match fence(text) {
            Some(at) => {
                let message = "this line is a Markdown fence, which came along with a paste; keep only what is between the ``` lines";
                return Some(Problem::at(text, at, message));
            }
            None if is_prose(text) => "ordinary text".into(),
            None => return None,
        },
        Contents::Run => {
            return Some(Problem::at(text, 0, "this is a run, not a level; try `dotdash replay`"));
        }
        map @ (Contents::Tiled | Contents::Ldtk) => {
            return Some(Problem::at(
                text,
                0,
                &format!("this is {map}, not a level; try `dotdash import`"),
            ));
        }
        other => other.to_string(),
    };
    Some(Problem::at(text, 0, &format!("this is {what}, not a level")))
}

fn fence(text: &str) -> Option<usize> {
    let starts_a_line = |&at: &usize| {
        text[..at].trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n')
    };
    text.match_indices("```").map(|found| found.0).take(100).find(starts_a_line)
}

/// Whether it has too many letters that are no tiles to be a map with slips in it.
pub(crate) fn is_prose(text: &str) -> bool {
    let is_tile = |letter: char| {
        Tile::from_letter(letter).is_some()
            || KINDS.iter().any(|kind| kind.letter == Some(letter.to_ascii_uppercase()))
    };
    let letters = || text.chars().filter(|letter| !letter.is_whitespace()).take(10_000);
    let mut strangers: Vec<_> =
        letters().filter(|&letter| letter.is_alphabetic() && !is_tile(letter)).collect();
    let share = strangers.len() as f32 / letters().count() as f32;
    strangers.sort_unstable();
    strangers.dedup();
    share > 0.3 && strangers.len() >= 4 && !syntax::is_toml(text)
}

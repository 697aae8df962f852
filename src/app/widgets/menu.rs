use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::keymap::{Help, KeyMap};
use crate::scene::palette::{BLACK, GOLD};
use crate::terminal::Key;

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Pick,
}

const KEYS: KeyMap<Move> = KeyMap(&[
    (&[("↑ k w BackTab", Move::Up), ("↓ j s Tab", Move::Down)], "choose"),
    (&[("Enter Space", Move::Pick)], "go"),
    (
        &[
            ("PgUp", Move::PageUp),
            ("PgDn", Move::PageDown),
            ("Home", Move::First),
            ("End", Move::Last),
        ],
        "",
    ),
]);

/// Which row of a list is chosen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub chosen: usize,
}

impl Menu {
    pub fn help() -> Help {
        KEYS.help()
    }

    /// Moves among `rows`, and returns the one that Enter picks.
    pub fn key<'a, T>(&mut self, key: Key, rows: &'a [T]) -> Option<&'a T> {
        let (last, wish) = (rows.len().checked_sub(1)?, KEYS.find(key)?);
        self.chosen = last.min(match wish {
            Move::Up => (self.chosen + last) % rows.len(),
            Move::Down => (self.chosen + 1) % rows.len(),
            Move::PageUp => self.chosen.saturating_sub(10),
            Move::PageDown => self.chosen + 10,
            Move::First => 0,
            Move::Last => last,
            Move::Pick => self.chosen,
        });
        (wish == Move::Pick).then(|| &rows[self.chosen])
    }

    pub fn first_shown(&self, count: usize, height: usize) -> usize {
        self.chosen.saturating_sub(height / 2).min(count.saturating_sub(height))
    }

    /// The rows around the chosen one that fit in `height`. It has a pointer, for where there is
    /// no colour.
    pub fn lines<'a>(
        &self,
        rows: impl IntoIterator<Item = impl Into<Line<'a>>>,
        height: usize,
    ) -> Vec<Line<'a>> {
        let rows: Vec<Line> = rows.into_iter().map(Into::into).collect();
        let width = rows.iter().map(Line::width).max().unwrap_or(0);
        let first = self.first_shown(rows.len(), height);
        let mark = |(index, mut row): (usize, Line<'a>)| {
            row.push_span(" ".repeat(width - row.width() + 1));
            row.spans.insert(0, Span::raw(if index == self.chosen { "▸ " } else { "  " }));
            if index == self.chosen {
                row.spans.iter_mut().for_each(|span| span.style = Style::new().fg(BLACK).bg(GOLD));
            }
            row
        };
        rows.into_iter().enumerate().skip(first).take(height).map(mark).collect()
    }
}

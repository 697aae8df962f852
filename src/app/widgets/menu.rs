use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::keymap::{Help, KeyMap};
use crate::scene::palette::{BLACK, GOLD};
use crate::terminal::Key;

#[derive(Clone, Copy, PartialEq)]
enum MenuAction {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Pick,
}

const KEYS: KeyMap<MenuAction> = KeyMap(&[
    (&[("↑ k w BackTab", MenuAction::Up), ("↓ j s Tab", MenuAction::Down)], "choose"),
    (&[("Enter Space", MenuAction::Pick)], "go"),
    (
        &[
            ("PgUp", MenuAction::PageUp),
            ("PgDn", MenuAction::PageDown),
            ("Home", MenuAction::First),
            ("End", MenuAction::Last),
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
        let (last, action) = (rows.len().checked_sub(1)?, KEYS.find(key)?);
        self.chosen = last.min(match action {
            MenuAction::Up => (self.chosen + last) % rows.len(),
            MenuAction::Down => (self.chosen + 1) % rows.len(),
            MenuAction::PageUp => self.chosen.saturating_sub(10),
            MenuAction::PageDown => self.chosen + 10,
            MenuAction::First => 0,
            MenuAction::Last => last,
            MenuAction::Pick => self.chosen,
        });
        (action == MenuAction::Pick).then(|| &rows[self.chosen])
    }

    pub fn first_visible(&self, count: usize, height: usize) -> usize {
        self.chosen.saturating_sub(height / 2).min(count.saturating_sub(height))
    }

    /// The rows around the selected one that fit in `height`. A pointer shows the selection even
    /// without colour.
    pub fn lines<'a>(
        &self,
        rows: impl IntoIterator<Item = impl Into<Line<'a>>>,
        height: usize,
    ) -> Vec<Line<'a>> {
        let rows: Vec<Line> = rows.into_iter().map(Into::into).collect();
        let width = rows.iter().map(Line::width).max().unwrap_or(0);
        let first = self.first_visible(rows.len(), height);
        let decorate = |(index, mut row): (usize, Line<'a>)| {
            row.push_span(" ".repeat(width - row.width() + 1));
            row.spans.insert(0, Span::raw(if index == self.chosen { "▸ " } else { "  " }));
            if index == self.chosen {
                row.spans.iter_mut().for_each(|span| span.style = Style::new().fg(BLACK).bg(GOLD));
            }
            row
        };
        rows.into_iter().enumerate().skip(first).take(height).map(decorate).collect()
    }
}

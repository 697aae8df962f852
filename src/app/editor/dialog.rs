//! The editor's lists of choices.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::commands::Command;
use crate::app::widgets::{self, Buttons, Menu};
use crate::scene::palette::GREY;
use crate::terminal::{Key, KeyCode};
use crate::util::text::{printable, wrap};

const NOTE_WIDTH: usize = 52;

struct Row {
    text: String,
    command: Command,
    /// Shown under the list while this row is selected.
    note: &'static str,
}

pub(super) struct Dialog {
    title: String,
    rows: Vec<Row>,
    menu: Menu,
    /// The type-ahead prefix.
    typed: String,
}

impl Dialog {
    pub fn new(
        title: impl Into<String>,
        rows: impl IntoIterator<Item = (impl Into<String>, Command)>,
    ) -> Self {
        let row = |text: String, command| Row { text: printable(&text), command, note: "" };
        let rows = rows.into_iter().map(|(text, command)| row(text.into(), command)).collect();
        Self { title: title.into(), rows, menu: Menu::default(), typed: String::new() }
    }

    /// Gives each row a note, by its index.
    pub fn with_notes(mut self, note: impl Fn(usize) -> &'static str) -> Self {
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.note = note(index));
        self
    }

    pub fn starting_at(mut self, command: Command) -> Self {
        self.menu.chosen = self.rows.iter().position(|row| row.command == command).unwrap_or(0);
        self
    }

    pub fn find(&self, predicate: impl Fn(&Command) -> bool) -> Option<Command> {
        self.rows.iter().map(|row| row.command).find(predicate)
    }

    pub fn key(&mut self, key: Key) -> Option<Command> {
        match key.code {
            KeyCode::Esc => Some(Command::Cancel),
            KeyCode::Char(_) if key.ctrl => None,
            KeyCode::Char(letter) if letter.is_alphabetic() || letter == '_' => {
                let texts = self.rows.iter().map(|row| row.text.trim_start().to_lowercase());
                let find = |prefix: &str| texts.clone().position(|text| text.starts_with(prefix));
                let prefixes = [format!("{}{letter}", self.typed), letter.into()];
                (self.menu.chosen, self.typed) =
                    prefixes.into_iter().find_map(|prefix| Some((find(&prefix)?, prefix)))?;
                None
            }
            _ => {
                self.typed.clear();
                self.menu.key(key, &self.rows).map(|row| row.command)
            }
        }
    }

    /// Returns the area and command of each visible row.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        buttons: &mut Buttons<Command>,
    ) -> Vec<(Rect, Command)> {
        // As tall as the longest note, so that the list stands still.
        let note_rows =
            self.rows.iter().map(|row| wrap(row.note, NOTE_WIDTH).len()).max().unwrap_or(0).min(3);
        let height = usize::from(buffer.area.height).saturating_sub(2 + note_rows);
        let mut lines = self.menu.lines(self.rows.iter().map(|row| row.text.as_str()), height);
        let shown = lines.len();
        let note = wrap(self.rows[self.menu.chosen].note.trim(), NOTE_WIDTH);
        let note = note.iter().map(String::as_str).chain(std::iter::repeat("")).take(note_rows);
        lines.extend(note.map(|line| Line::from(widgets::pad(line, NOTE_WIDTH).fg(GREY))));
        let inside = widgets::card(buffer, buffer.area, &self.title, &lines);

        let rows = self.rows[self.menu.first_visible(self.rows.len(), height)..].iter().take(shown);
        let areas: Vec<_> = inside.rows().zip(rows.map(|row| row.command)).collect();
        buttons.clear();
        areas.iter().for_each(|&(area, command)| buttons.add(area, command));
        areas
    }
}

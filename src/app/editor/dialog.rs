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
    /// What is said under the list while this row is chosen.
    note: &'static str,
}

pub(super) struct Dialog {
    title: String,
    rows: Vec<Row>,
    menu: Menu,
    /// The start of a row's text, as far as it has been typed.
    typed: String,
}

impl Dialog {
    pub fn new(
        title: impl Into<String>,
        rows: impl IntoIterator<Item = (impl Into<String>, Command)>,
    ) -> Self {
        let row = |(text, command)| Row {
            text: printable(&Into::<String>::into(text)),
            command,
            note: "",
        };
        Self {
            title: title.into(),
            rows: rows.into_iter().map(row).collect(),
            menu: Menu::default(),
            typed: String::new(),
        }
    }

    /// With a note for each row, by its place.
    pub fn noting(mut self, note: impl Fn(usize) -> &'static str) -> Self {
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.note = note(index));
        self
    }

    pub fn starting_at(mut self, command: Command) -> Self {
        self.menu.chosen = self.rows.iter().position(|row| row.command == command).unwrap_or(0);
        self
    }

    pub fn find(&self, wanted: impl Fn(&Command) -> bool) -> Option<Command> {
        self.rows.iter().map(|row| row.command).find(wanted)
    }

    pub fn key(&mut self, key: Key) -> Option<Command> {
        match key.code {
            KeyCode::Esc => Some(Command::Cancel),
            KeyCode::Char(_) if key.ctrl => None,
            KeyCode::Char(letter) if letter.is_alphabetic() || letter == '_' => {
                let find = |start: &str| {
                    self.rows
                        .iter()
                        .position(|row| row.text.trim_start().to_lowercase().starts_with(start))
                };
                let starts = [format!("{}{letter}", self.typed), letter.into()];
                (self.menu.chosen, self.typed) =
                    starts.into_iter().find_map(|start| Some((find(&start)?, start)))?;
                None
            }
            _ => {
                self.typed.clear();
                self.menu.key(key, &self.rows).map(|row| row.command)
            }
        }
    }

    /// Returns where each row that shows is, with its command.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        buttons: &mut Buttons<Command>,
    ) -> Vec<(Rect, Command)> {
        // As tall as the longest note, so that the list stands still.
        let notes =
            self.rows.iter().map(|row| wrap(row.note, NOTE_WIDTH).len()).max().unwrap_or(0).min(3);
        let height = usize::from(buffer.area.height).saturating_sub(2 + notes);
        let mut lines = self.menu.lines(self.rows.iter().map(|row| row.text.as_str()), height);
        let (shown, note) =
            (lines.len(), wrap(self.rows[self.menu.chosen].note.trim(), NOTE_WIDTH));
        let note = note.iter().map(String::as_str).chain(std::iter::repeat("")).take(notes);
        lines.extend(note.map(|line| Line::from(widgets::pad(line, NOTE_WIDTH).fg(GREY))));
        let inside = widgets::card(buffer, buffer.area, &self.title, &lines);

        let rows = self.rows[self.menu.first_shown(self.rows.len(), height)..].iter().take(shown);
        let places: Vec<_> = inside.rows().zip(rows.map(|row| row.command)).collect();
        buttons.clear();
        places.iter().for_each(|&(area, command)| buttons.add(area, command));
        places
    }
}

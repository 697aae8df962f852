//! The editor's lists of choices.

use ratatui::buffer::Buffer;

use super::commands::Command;
use crate::app::widgets::{self, Buttons, Menu};
use crate::terminal::{Key, KeyCode};
use crate::text::printable;

pub(super) struct Choices {
    title: String,
    rows: Vec<(String, Command)>,
    menu: Menu,
    /// The start of a row's text, as far as it has been typed.
    typed: String,
}

impl Choices {
    pub fn new(
        title: impl Into<String>,
        rows: impl IntoIterator<Item = (impl Into<String>, Command)>,
    ) -> Self {
        let rows =
            rows.into_iter().map(|(text, command)| (printable(&text.into()), command)).collect();
        Self { title: title.into(), rows, menu: Menu::default(), typed: String::new() }
    }

    pub fn offers(&self, command: Command) -> bool {
        self.rows.iter().any(|row| row.1 == command)
    }

    pub fn key(&mut self, key: Key) -> Option<Command> {
        match key.code {
            // Unsaved work must not be lost to a reflex.
            KeyCode::Esc => (!self.offers(Command::Recover)).then_some(Command::Cancel),
            KeyCode::Char(letter) if letter.is_alphabetic() => {
                let find = |start: &str| {
                    self.rows.iter().position(|row| row.0.to_lowercase().starts_with(start))
                };
                let starts = [format!("{}{letter}", self.typed), letter.into()];
                (self.menu.chosen, self.typed) =
                    starts.into_iter().find_map(|start| Some((find(&start)?, start)))?;
                None
            }
            _ => self.menu.key(key, &self.rows).map(|row| row.1),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer, buttons: &mut Buttons<Command>) {
        let height = usize::from(buffer.area.height).saturating_sub(2);
        let inside = widgets::card(
            buffer,
            buffer.area,
            &self.title,
            &self.menu.lines(self.rows.iter().map(|row| row.0.as_str()), height),
        );
        buttons.clear();
        let first = self.menu.first_shown(self.rows.len(), height);
        inside.rows().zip(&self.rows[first..]).for_each(|(area, row)| buttons.add(area, row.1));
    }
}

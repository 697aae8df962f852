use ratatui::buffer::Buffer;

use super::menu::Menu;
use super::text::card;
use crate::terminal::{Key, KeyCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseItem {
    Resume,
    Restart,
    Edit,
    Settings,
    Leave,
    Quit,
}

/// The pause menu of either game.
pub struct PauseMenu {
    items: &'static [(PauseItem, &'static str)],
    menu: Menu,
}

impl PauseMenu {
    pub fn new(items: &'static [(PauseItem, &'static str)]) -> Self {
        Self { items, menu: Menu::default() }
    }

    /// Returns what is chosen.
    pub fn key(&mut self, key: Key) -> Option<PauseItem> {
        match key.code {
            KeyCode::Esc => Some(PauseItem::Resume),
            _ => Some(self.menu.key(key, self.items)?.0),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let lines = self.menu.lines(self.items.iter().map(|item| item.1), self.items.len());
        card(buffer, buffer.area, "Paused", &lines);
    }
}

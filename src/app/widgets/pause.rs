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
pub struct Pause {
    items: &'static [(PauseItem, &'static str)],
    menu: Option<Menu>,
}

impl Pause {
    pub fn new(items: &'static [(PauseItem, &'static str)]) -> Self {
        Self { items, menu: None }
    }

    pub fn is_open(&self) -> bool {
        self.menu.is_some()
    }

    pub fn open(&mut self) {
        self.menu.get_or_insert_default();
    }

    pub fn close(&mut self) {
        self.menu = None;
    }

    /// Returns what is chosen. Resuming it does itself.
    pub fn key(&mut self, key: Key) -> Option<PauseItem> {
        let item = match key.code {
            KeyCode::Esc => PauseItem::Resume,
            _ => self.menu.as_mut()?.key(key, self.items)?.0,
        };
        if item == PauseItem::Resume {
            self.close();
        }
        Some(item)
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        if let Some(menu) = self.menu {
            let lines = menu.lines(self.items.iter().map(|item| item.1), self.items.len());
            card(buffer, buffer.area, "Paused", &lines);
        }
    }
}

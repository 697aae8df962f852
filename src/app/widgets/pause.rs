use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::menu::Menu;
use super::text::{card, split_bottom};
use crate::scene::palette::GREY;
use crate::terminal::{Key, KeyCode};
use crate::util::text::fit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseItem {
    Resume,
    Retry,
    ShowMe,
    Restart,
    Edit,
    EditText,
    Settings,
    Leave,
    Quit,
}

/// The pause menu of either game.
pub struct PauseMenu {
    items: &'static [(PauseItem, &'static str)],
    menu: Menu,
    /// A line under the items, such as the name of the level's file.
    pub note: String,
}

impl PauseMenu {
    pub const HINTS: [(&str, &str); 3] = [("Enter", "go"), ("Esc", "resume"), ("?", "help")];

    pub fn new(items: &'static [(PauseItem, &'static str)]) -> Self {
        Self { items, menu: Menu::default(), note: String::new() }
    }

    /// Returns what is chosen.
    pub fn key(&mut self, key: Key) -> Option<PauseItem> {
        match key.code {
            KeyCode::Esc => Some(PauseItem::Resume),
            _ => Some(self.menu.key(key, self.items)?.0),
        }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let area = split_bottom(buffer.area, 1).0;
        let rows = self.items.len().min(usize::from(area.height).saturating_sub(3));
        let mut lines = self.menu.lines(self.items.iter().map(|item| item.1), rows);
        if !self.note.is_empty() {
            let note = fit_end(&self.note, usize::from(area.width).saturating_sub(4));
            lines.extend([Line::default(), note.fg(GREY).into()]);
        }
        card(buffer, area, "Paused", &lines);
    }
}

/// Cuts a path at its start, since its end says the most.
fn fit_end(text: &str, columns: usize) -> String {
    let reversed = |text: &str| String::from_iter(text.chars().rev());
    reversed(&fit(&reversed(text), columns))
}

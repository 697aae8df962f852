use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::{Input, InputRequest};

use super::keymap::KeyMap;
use super::text::{card, hints};
use crate::scene::palette::{GREY, WHITE};
use crate::terminal::Key;
use crate::util::text::{printable, wrap};

const WIDTH: usize = 56;

const KEYS: KeyMap<InputRequest> = KeyMap(&[(
    &[
        ("←", InputRequest::GoToPrevChar),
        ("→", InputRequest::GoToNextChar),
        ("Home ^A", InputRequest::GoToStart),
        ("End ^E", InputRequest::GoToEnd),
        ("Backspace ^H", InputRequest::DeletePrevChar),
        ("Del", InputRequest::DeleteNextChar),
        ("^W", InputRequest::DeletePrevWord),
        ("^K", InputRequest::DeleteTillEnd),
        ("^U", InputRequest::DeleteLine),
    ],
    "",
)]);

/// A line of text that is being typed.
#[derive(Clone, Debug)]
pub struct Prompt(Input);

impl Prompt {
    pub fn new(text: &str) -> Self {
        Self(Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn key(&mut self, key: Key) {
        match (KEYS.find(key), key.code.as_char().filter(|_| !key.ctrl)) {
            (Some(request), _) => drop(self.0.handle(request)),
            (None, Some(letter)) if key.shift => self.insert(&letter.to_uppercase().to_string()),
            (None, Some(letter)) => self.insert(&letter.to_string()),
            (None, None) => {}
        }
    }

    pub fn insert(&mut self, text: &str) {
        for letter in printable(text).chars().take(1000) {
            self.0.handle(InputRequest::InsertChar(letter));
        }
    }

    /// Draws the prompt in a card, with `note` under it.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, title: &str, note: &str) {
        let width = usize::from(area.width).saturating_sub(8).clamp(2, WIDTH);
        let mut lines = vec![Line::from(" ".repeat(width))];
        lines.extend(wrap(note, width).into_iter().map(|line| Line::from(line.fg(GREY))));
        lines.push(hints(&[("Enter", "set"), ("^U", "clear"), ("Esc", "cancel")], width));
        let inside = card(buffer, area, title, &lines);
        let Some(row) = inside.rows().next() else { return };

        let scroll = self.0.visual_scroll(width - 1);
        let text = Paragraph::new(printable(self.text()).fg(WHITE));
        text.scroll((0, scroll as u16)).render(row, buffer);
        let cursor =
            Rect::new(row.x + self.0.visual_cursor().saturating_sub(scroll) as u16, row.y, 1, 1);
        buffer.set_style(cursor.intersection(row), Style::new().reversed());
    }
}

//! What keys and the mouse mean in the editor.

use anyhow::Result;

use super::Editor;
use super::commands::{self, Command, KEYS};
use super::draft::Span;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::shell::Next;
use crate::terminal::{Key, KeyCode, Mouse, MouseAction};

impl Editor {
    pub(super) fn handle_key(&mut self, key: Key, cx: &mut Context) -> Result<Next> {
        let command = KEYS.find(key);
        if key.repeat && matches!(key.code, KeyCode::Enter | KeyCode::Esc | KeyCode::Tab) {
            return Ok(Next::Stay);
        }
        match (&mut self.mode, command) {
            // Asked to quit while it asks something itself, it goes; the work is kept for recovery.
            (Mode::Choosing(_), Some(Command::Quit)) => Ok(Next::Quit),
            (Mode::Choosing(choices), _) => {
                choices.key(key).map_or(Ok(Next::Stay), |chosen| self.run(chosen, cx))
            }
            (Mode::Typing(..), Some(Command::Back | Command::Quit)) => {
                self.run(Command::Cancel, cx)
            }
            (Mode::Typing(name, prompt), Some(Command::Playtest)) => {
                let (name, text) = (*name, prompt.text().to_owned());
                self.answer(name, &text)?;
                self.run(Command::Cancel, cx)
            }
            (Mode::Typing(_, prompt), _) => {
                prompt.key(key);
                Ok(Next::Stay)
            }
            (Mode::Editing | Mode::Carrying(_), _) => self.edit_by_key(key, cx),
        }
    }

    fn edit_by_key(&mut self, key: Key, cx: &mut Context) -> Result<Next> {
        let stride = if key.ctrl { 8 } else { 1 };
        let step = match key.code {
            KeyCode::Left => (-stride, 0),
            KeyCode::Right => (stride, 0),
            KeyCode::Up => (0, -stride),
            KeyCode::Down => (0, stride),
            KeyCode::PageUp => (0, -16),
            KeyCode::PageDown => (0, 16),
            KeyCode::Home => (-self.cursor.0, 0),
            KeyCode::End => (self.draft.level().map.columns - 1 - self.cursor.0, 0),
            KeyCode::F(3) => {
                cx.debug ^= !key.repeat;
                return Ok(Next::Stay);
            }
            _ => {
                if let Some((letter, _)) =
                    key.latin.as_char().filter(|_| !key.ctrl).and_then(commands::letter)
                {
                    self.put_down();
                    self.brush = letter;
                    self.fill(letter)?;
                }
                return KEYS.find(key).map_or(Ok(Next::Stay), |command| self.run(command, cx));
            }
        };
        if key.shift && self.carried().is_none() {
            self.anchor.get_or_insert(self.cursor);
        }
        self.go_to((self.cursor.0 + step.0, self.cursor.1 + step.1));
        Ok(Next::Stay)
    }

    pub(super) fn handle_mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Result<Next> {
        if let (MouseAction::Press, Some(command)) = (mouse.action, self.buttons.under(mouse)) {
            return self.run(command, cx);
        }
        let cell =
            self.cell_at(mouse).filter(|_| matches!(self.mode, Mode::Editing | Mode::Carrying(_)));
        match (mouse.action, cell) {
            (MouseAction::Release, _) => {
                self.put_down();
                self.anchor = self.anchor.filter(|&anchor| anchor != self.cursor);
            }
            (MouseAction::Scroll(way), Some(_)) => {
                self.by_mouse = false;
                let wide = self.draft.level().size.x > 2.0 * self.draft.level().size.y;
                let by = 4 * i32::from(way);
                self.go_to(if wide {
                    (self.cursor.0 + by, self.cursor.1)
                } else {
                    (self.cursor.0, self.cursor.1 + by)
                });
            }
            (MouseAction::Secondary, Some(cell)) => {
                if !self.history.is_stroking() {
                    self.history.begin_stroke();
                    self.anchor = Some(cell);
                }
                self.go_to(cell);
            }
            (MouseAction::Press, Some(cell))
                if self.anchor.is_some()
                    && self.selection().cells().any(|selected| selected == cell) =>
            {
                self.lift(cell);
            }
            (MouseAction::Press | MouseAction::Drag, Some(cell)) => {
                let from = if mouse.action == MouseAction::Press { cell } else { self.cursor };
                self.go_to(cell);
                if mouse.action == MouseAction::Press {
                    self.anchor = None;
                    self.history.begin_stroke();
                    self.draft.part_at(cell).into_iter().for_each(|_| self.lift(cell));
                }
                if self.carried().is_none() && self.history.is_stroking() {
                    // A quick mouse skips cells, so a straight drag fills those between.
                    let span = if from.0 == cell.0 || from.1 == cell.1 {
                        Span::between(from, cell)
                    } else {
                        Span::between(cell, cell)
                    };
                    self.write(span.cells().map(|cell| (cell, self.brush)).collect())?;
                }
            }
            _ => {}
        }
        Ok(Next::Stay)
    }
}

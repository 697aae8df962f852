//! What keys and the mouse mean in the editor.

use anyhow::Result;

use super::commands::{Command, KEYS};
use super::draft::TileRect;
use super::mode::Mode;
use super::{Editor, palette};
use crate::app::context::Context;
use crate::app::shell::Next;
use crate::terminal::{Key, KeyCode, Mouse, MouseAction};

impl Editor {
    pub(super) fn handle_key(&mut self, key: Key, cx: &mut Context) -> Result<Next> {
        if key.repeat && matches!(key.code, KeyCode::Enter | KeyCode::Esc | KeyCode::Tab) {
            return Ok(Next::Stay);
        }
        match (&mut self.mode, KEYS.find(key)) {
            // Quitting from a dialog asks nothing more; the work is kept for recovery.
            (Mode::Dialog(_), Some(Command::Quit)) => Ok(Next::Quit),
            // Recovered work must not be lost to a habitual key press.
            (Mode::Dialog(_), Some(Command::Back | Command::Save)) if self.recovered.is_some() => {
                Ok(Next::Stay)
            }
            (Mode::Dialog(dialog), Some(Command::Save)) => {
                let leave =
                    dialog.find(|command| matches!(command, Command::Leave { save: true, .. }));
                self.run(leave.unwrap_or(Command::Save), cx)
            }
            (Mode::Dialog(dialog), _) => {
                dialog.key(key).map_or(Ok(Next::Stay), |command| self.run(command, cx))
            }
            (&mut Mode::Prompt(subject, property, _), Some(Command::Back | Command::Quit)) => {
                self.show_properties(subject, property);
                Ok(Next::Stay)
            }
            (
                Mode::Prompt(subject, property, prompt),
                Some(command @ (Command::Playtest | Command::Save)),
            ) => {
                let (subject, property, text) = (*subject, *property, prompt.text().to_owned());
                self.set_property(subject, property, &text)?;
                if command == Command::Save { self.run(command, cx) } else { Ok(Next::Stay) }
            }
            (Mode::Prompt(.., prompt), _) => {
                prompt.key(key);
                Ok(Next::Stay)
            }
            (Mode::Editing | Mode::Dragging(_), _) => self.edit_by_key(key, cx),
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
                let typed = key.latin.as_char().filter(|_| !key.ctrl);
                if let Some(letter) = typed.and_then(palette::letter) {
                    self.end_drag();
                    self.brush = letter;
                    self.fill(letter)?;
                }
                return KEYS.find(key).map_or(Ok(Next::Stay), |command| self.run(command, cx));
            }
        };
        if key.shift && self.drag().is_none() {
            self.anchor.get_or_insert(self.cursor);
        }
        self.move_by(step);
        Ok(Next::Stay)
    }

    fn move_by(&mut self, (columns, rows): (i32, i32)) {
        self.move_cursor((self.cursor.0 + columns, self.cursor.1 + rows));
    }

    pub(super) fn handle_mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Result<Next> {
        if let (MouseAction::Press, Some(command)) = (mouse.action, self.buttons.hit_test(mouse)) {
            return self.run(command, cx);
        }
        let cell =
            self.cell_at(mouse).filter(|_| matches!(self.mode, Mode::Editing | Mode::Dragging(_)));
        match (mouse.action, cell) {
            (MouseAction::Release, _) => {
                self.end_drag();
                self.anchor = self.anchor.filter(|&anchor| anchor != self.cursor);
            }
            (MouseAction::Scroll(direction), Some(_)) => {
                self.using_mouse = false;
                let (size, by) = (self.draft.level().size, 4 * i32::from(direction));
                let is_wide = size.x > 2.0 * size.y;
                self.move_by(if is_wide { (by, 0) } else { (0, by) });
            }
            (MouseAction::Secondary, Some(cell)) => {
                if !self.history.is_stroking() {
                    self.history.begin_stroke();
                    self.anchor = Some(cell);
                }
                self.move_cursor(cell);
            }
            (MouseAction::Press, Some(cell))
                if self.anchor.is_some() && self.selection().cells().any(|pos| pos == cell) =>
            {
                self.start_drag(cell);
            }
            (MouseAction::Press | MouseAction::Drag, Some(cell)) => {
                let from = if mouse.action == MouseAction::Press { cell } else { self.cursor };
                self.move_cursor(cell);
                if mouse.action == MouseAction::Press {
                    self.anchor = None;
                    self.history.begin_stroke();
                    self.draft.handle_at(cell).into_iter().for_each(|_| self.start_drag(cell));
                }
                if self.drag().is_none() && self.history.is_stroking() {
                    // A fast drag skips cells.
                    self.paint(TileRect::line(from, cell), self.brush)?;
                }
            }
            _ => {}
        }
        Ok(Next::Stay)
    }
}

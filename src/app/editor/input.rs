//! What keys and the mouse mean in the editor.

use anyhow::Result;

use super::Editor;
use super::commands::{Command, KEYS};
use super::draft::TileRect;
use super::mode::Mode;
use super::palette;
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
            // Unsaved work must not be lost to a reflex.
            (Mode::Choosing(_), Some(Command::Back | Command::Save))
                if self.recovered.is_some() =>
            {
                Ok(Next::Stay)
            }
            (Mode::Choosing(choices), Some(Command::Save)) => {
                let leave =
                    choices.find(|command| matches!(command, Command::Leave { save: true, .. }));
                self.run(leave.unwrap_or(Command::Save), cx)
            }
            (Mode::Choosing(choices), _) => {
                choices.key(key).map_or(Ok(Next::Stay), |chosen| self.run(chosen, cx))
            }
            (&mut Mode::Typing(subject, name, _), Some(Command::Back | Command::Quit)) => {
                self.show_settings(subject, name);
                Ok(Next::Stay)
            }
            (Mode::Typing(subject, name, prompt), Some(Command::Playtest | Command::Save)) => {
                let (subject, name, text) = (*subject, *name, prompt.text().to_owned());
                self.answer(subject, name, &text)?;
                command
                    .filter(|&command| command == Command::Save)
                    .map_or(Ok(Next::Stay), |save| self.run(save, cx))
            }
            (Mode::Typing(.., prompt), _) => {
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
                    key.latin.as_char().filter(|_| !key.ctrl).and_then(palette::letter)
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
        let under = self.buttons.under(mouse);
        if let (MouseAction::Press, Some(command)) = (mouse.action, under) {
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
                    // A quick mouse skips cells.
                    self.write(
                        TileRect::line(from, cell).map(|cell| (cell, self.brush)).collect(),
                    )?;
                }
            }
            _ => {}
        }
        Ok(Next::Stay)
    }
}

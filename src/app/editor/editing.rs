//! The commands that change the level.

use anyhow::{Context, Result, bail};
use toml_edit::Value;

use super::Editor;
use super::commands::Command;
use super::dialog::{Choices, Prompt};
use super::draft::{Draft, Part, Span};
use crate::app::ui::pad;
use crate::level::document::{Cell, Tables};
use crate::level::{MAX_TILES, TILE};
use crate::object::KINDS;
use crate::object::Takes;
use crate::units::Unit;

const LEVEL_FIELDS: [(&str, Takes); 3] =
    [("name", Takes::Text), ("theme", Takes::Text), ("par", Takes::Number(Unit::Seconds, 0.0))];

/// Letters by their places, counted from the cursor.
pub(super) type Block = Vec<(Cell, char)>;

/// Something that goes where the cursor goes.
pub(super) struct Carried {
    /// The level without this move.
    before: Draft,
    from: Cell,
    load: Load,
}

enum Load {
    Part(Part),
    Tiles(Block),
}

fn placed(block: &Block, at: Cell) -> impl Iterator<Item = (Cell, char)> {
    block.iter().map(move |&((column, row), letter)| ((at.0 + column, at.1 + row), letter))
}

impl Editor {
    /// Shows `text`, without a step in the history.
    pub(super) fn load(&mut self, text: &str) {
        self.draft = Draft::new(text, &self.disk.name());
        self.search = None;
        self.note_change();
    }

    /// Makes `text` the level, as one step that can be undone. A stroke of the mouse is one step.
    pub(super) fn change(&mut self, text: &str) {
        if text != self.draft.text() {
            if !std::mem::replace(&mut self.stroke_begun, self.stroking) {
                self.history.remember(self.draft.text(), self.cursor);
            }
            self.load(text);
        }
    }

    pub(super) fn travel(&mut self, back: bool) {
        let (text, cursor) = (self.draft.text(), self.cursor);
        match if back { self.history.undo(text, cursor) } else { self.history.redo(text, cursor) } {
            Some((text, cursor)) => {
                (self.cursor, self.anchor, self.chosen) = (cursor, None, None);
                self.load(&text);
            }
            None => self.message = format!("nothing to {}", if back { "undo" } else { "redo" }),
        }
    }

    pub(super) fn selection(&self) -> Span {
        Span::between(self.anchor.unwrap_or(self.cursor), self.cursor)
    }

    /// Writes letters, and grows the map in whichever direction they lie outside it.
    pub(super) fn write(&mut self, letters: Block) -> Result<()> {
        let map = &self.draft.level().map;
        let marks = || letters.iter().filter(|mark| mark.1 != ' ').map(|mark| mark.0);
        let by =
            marks().fold((0, 0), |by: Cell, (column, row)| (by.0.max(-column), by.1.max(-row)));
        // A solid in the top row reaches up without end, which is not what a new ledge is meant to do.
        let on_top =
            by.1 > 0 && letters.iter().any(|&((_, row), letter)| letter == '#' && row == -by.1);
        let by = (by.0, by.1 + i32::from(on_top));
        let end = marks().fold((map.columns, map.rows), |end: Cell, (column, row)| {
            (end.0.max(column + 1), end.1.max(row + 1))
        });
        if (end.0 + by.0) as usize * (end.1 + by.1) as usize > MAX_TILES {
            bail!("that would take the map beyond the limit of 4,000,000 tiles");
        }
        if by == (0, 0) {
            self.change(&self.draft.with_letters(letters));
            return Ok(());
        }
        let grown = Draft::new(&self.draft.grown(by), "");
        self.change(&grown.with_letters(placed(&letters, by)));
        // Everything has new coordinates, and is to stay where it was on the screen.
        let shift = crate::geom::vec2(by.0 as f32, by.1 as f32) * TILE;
        self.cursor = (self.cursor.0 + by.0, self.cursor.1 + by.1);
        self.camera.iter_mut().for_each(|camera| camera.1 += shift);
        self.trail.borrow_mut().iter_mut().for_each(|point| *point += shift);
        Ok(())
    }

    /// Fills the selection, or the cursor's cell.
    pub(super) fn fill(&mut self, letter: char) -> Result<()> {
        let span = self.selection();
        self.anchor = None;
        if span.bounds().size().element_product() > MAX_TILES as f32 * TILE * TILE {
            bail!("the selection is beyond the limit of 4,000,000 tiles");
        }
        self.write(span.cells().map(|cell| (cell, letter)).collect())
    }

    pub(super) fn flood(&mut self) -> Result<()> {
        self.write(
            self.draft.flood(self.cursor).into_iter().map(|cell| (cell, self.brush)).collect(),
        )
    }

    /// The selected letters, counted from `origin`.
    fn selected(&self, origin: Cell) -> Block {
        let cells = self.selection().cells().take(MAX_TILES);
        cells
            .map(|cell| ((cell.0 - origin.0, cell.1 - origin.1), self.draft.letters.get(cell)))
            .collect()
    }

    pub(super) fn copy(&mut self, cut: bool) -> Result<()> {
        self.clipboard = self.selected(self.selection().first);
        self.message = "^V pastes, with the top left corner at the cursor".into();
        if cut {
            return self.fill(' ');
        }
        self.anchor = None;
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<()> {
        self.write(placed(&self.clipboard, self.cursor).collect())
    }

    pub(super) fn delete(&mut self) -> Result<()> {
        match self.draft.part_at(self.cursor).filter(|_| self.anchor.is_none()) {
            Some(part) => {
                self.change(&self.draft.without(part));
                self.chosen = part.stop.map(|_| part.object);
                Ok(())
            }
            None => self.fill(' '),
        }
    }

    /// Picks up the selection by the cell `at`, or else the object or stop or tile there.
    pub(super) fn lift(&mut self, at: Cell) {
        let (load, before) = match self.draft.part_at(at).filter(|_| self.anchor.is_none()) {
            Some(part) => {
                self.chosen = Some(part.object);
                (Load::Part(part), self.draft.clone())
            }
            None => {
                let mut block = self.selected(at);
                block.retain(|mark| mark.1 != ' ');
                let emptied =
                    self.draft.with_letters(placed(&block, at).map(|(cell, _)| (cell, ' ')));
                (Load::Tiles(block), Draft::new(&emptied, ""))
            }
        };
        (self.carried, self.anchor) = (Some(Carried { before, from: at, load }), None);
        (self.cursor, self.stroking) = (at, true);
    }

    pub(super) fn put_down(&mut self) {
        (self.carried, self.stroking, self.stroke_begun) = (None, false, false);
    }

    /// Moves the cursor, and with it whatever is carried. That stops at the map's left and top.
    pub(super) fn go_to(&mut self, cell: Cell) {
        const REACH: i32 = 16_000;
        let cell = (cell.0.clamp(-200, REACH), cell.1.clamp(-200, REACH));
        if cell.0 != self.cursor.0 {
            self.facing = (cell.0 - self.cursor.0).signum() as f32;
        }
        let text = match &self.carried {
            Some(Carried { load: Load::Tiles(block), .. })
                if placed(block, cell).any(|((column, row), _)| column < 0 || row < 0) =>
            {
                return;
            }
            Some(Carried { before, load: Load::Tiles(block), .. }) => {
                Some(before.with_letters(placed(block, cell)))
            }
            Some(Carried { before, from, load: Load::Part(part) }) => {
                Some(before.with_moved(*part, (cell.0 - from.0, cell.1 - from.1)))
            }
            None => None,
        };
        text.into_iter().for_each(|text| self.change(&text));
        self.cursor = cell;
    }

    pub(super) fn add(&mut self, kind: usize) {
        self.change(&self.draft.with_new(&KINDS[kind], self.cursor));
        self.chosen = self
            .draft
            .level()
            .objects
            .iter()
            .rposition(|object| object.kind.name == KINDS[kind].name);
    }

    pub(super) fn add_stop(&mut self) -> Result<()> {
        let travels =
            |&index: &usize| self.draft.object(index).is_some_and(|object| object.kind.travels);
        if let Some(here) = self.draft.part_at(self.cursor).map(|part| part.object).filter(travels)
        {
            (self.chosen, self.message) =
                (Some(here), "now go to its next stop, and press ^P there".into());
            return Ok(());
        }
        let object = self
            .chosen
            .filter(travels)
            .context("first press Ctrl+P on a platform, a saw or something else that can travel")?;
        self.change(&self.draft.with_stop(object, self.cursor));
        Ok(())
    }

    /// The keys of the object at the cursor, or of the level, with their values as written.
    fn fields(&self) -> Vec<(&'static str, Takes, String)> {
        let object =
            self.draft.part_at(self.cursor).and_then(|part| self.draft.object(part.object));
        let mut tables = Tables::of(self.draft.text());
        let field = |(key, form): (&'static str, Takes)| {
            let written = tables.as_mut().and_then(|tables| tables.get(object, key));
            (
                key,
                form,
                written
                    .map(|value| {
                        value.as_str().map_or_else(
                            || value.clone().decorated("", "").to_string(),
                            String::from,
                        )
                    })
                    .unwrap_or_default(),
            )
        };
        object
            .map_or(LEVEL_FIELDS.to_vec(), |object| {
                object.kind.fields().map(|f| (f.key, f.takes)).collect()
            })
            .into_iter()
            .map(field)
            .collect()
    }

    pub(super) fn show_properties(&mut self) {
        let title = self
            .draft
            .part_at(self.cursor)
            .and_then(|part| self.draft.object(part.object))
            .map_or("level", |object| object.kind.name);
        let row = |(key, form, written): (&'static str, Takes, String)| {
            let shown = match form {
                Takes::Number(_, usual) if written.is_empty() && key != "par" => {
                    format!("({usual})")
                }
                Takes::Flag if written.is_empty() => "(false)".into(),
                _ => written,
            };
            (pad(key, 12) + &pad(&shown, 36), Command::Ask(key))
        };
        self.choices = Some(Choices::new(title, self.fields().into_iter().map(row)));
    }

    pub(super) fn ask(&mut self, key: &'static str) {
        self.prompt = self
            .fields()
            .into_iter()
            .find(|field| field.0 == key)
            .map(|(key, _, text)| Prompt { key, text });
    }

    /// Sets what was typed, unless it is wrong.
    pub(super) fn answer(&mut self, Prompt { key, text }: &Prompt) -> Result<()> {
        let is_text = self
            .fields()
            .iter()
            .any(|field| field.0 == *key && matches!(field.1, Takes::Text | Takes::Color));
        let value = Some(text.trim()).filter(|text| !text.is_empty());
        let value = value.map(|text| {
            text.parse::<Value>().ok().filter(|_| !is_text).unwrap_or_else(|| text.into())
        });
        let changed = self.draft.with_value(
            self.draft.part_at(self.cursor).map(|part| part.object),
            key,
            value,
        );
        let known = |error: &&crate::level::Problem| {
            self.draft.errors.iter().any(|old| old.message == error.message)
        };
        if let Some(error) = Draft::new(&changed, "").errors.iter().find(|error| !known(error)) {
            bail!("{}", error.message);
        }
        self.change(&changed);
        Ok(())
    }
}

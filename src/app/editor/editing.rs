//! The commands that change the level.

use anyhow::{Context, Result, bail, ensure};

use super::Editor;
use super::draft::{Draft, TileBlock, TileRect};
use super::mode::{Drag, Dragged, Mode};
use super::palette;
use crate::app::document::MapText;
use crate::app::widgets::Viewport;
use crate::geom::{Transform, vec2};
use crate::level::{MAX_TILES, TILE};
use crate::object::Kind;
use crate::util::units::MAX_COORDINATE;
use crate::util::units::TilePos;

fn placed(block: &TileBlock, at: TilePos) -> impl Iterator<Item = (TilePos, char)> {
    block.iter().map(move |&((column, row), letter)| ((at.0 + column, at.1 + row), letter))
}

impl Editor {
    /// Shows `text`, without a step in the history.
    pub(super) fn load(&mut self, text: &str) {
        self.draft = Draft::new(text, &self.file.path);
        self.search = None;
        self.note_change();
    }

    /// Makes `text` the level, as one step that can be undone. A stroke of the mouse is one step.
    pub(super) fn change(&mut self, text: &str) {
        if text != self.draft.text() {
            self.history.remember(self.draft.text(), self.cursor);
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

    pub(super) fn selection(&self) -> TileRect {
        TileRect::between(self.anchor.unwrap_or(self.cursor), self.cursor)
    }

    /// Writes letters, and grows the map in whichever direction they lie outside it.
    pub(super) fn write(&mut self, mut letters: TileBlock) -> Result<()> {
        if letters.iter().all(|mark| mark.1 != '@')
            && letters.extract_if(.., |mark| self.draft.letters.get(mark.0) == '@').count() > 0
        {
            self.message = "the start stays; type @ somewhere else to move it".into();
        }
        let map = &self.draft.level().map;
        let marks = || letters.iter().filter(|mark| mark.1 != ' ').map(|mark| mark.0);
        let by =
            marks().fold((0, 0), |by: TilePos, (column, row)| (by.0.max(-column), by.1.max(-row)));
        // A solid in the top row reaches up without end, which is not what a new ledge is meant to do.
        let on_top =
            by.1 > 0 && letters.iter().any(|&((_, row), letter)| letter == '#' && row == -by.1);
        let by = (by.0, by.1 + i32::from(on_top));
        let end = marks().fold((map.columns, map.rows), |end: TilePos, (column, row)| {
            (end.0.max(column + 1), end.1.max(row + 1))
        });
        if (end.0 + by.0).max(end.1 + by.1) as f32 * TILE > MAX_COORDINATE {
            bail!("that would take the map beyond the limit of 16,384 tiles a side");
        }
        if (end.0 + by.0) as usize * (end.1 + by.1) as usize > MAX_TILES {
            bail!("that would take the map beyond the limit of 4,000,000 tiles");
        }
        if by == (0, 0) {
            self.change(&self.draft.with_letters(letters));
            return Ok(());
        }
        let grown = Draft::new(&self.draft.grown(by), &self.file.path);
        self.change(&grown.with_letters(placed(&letters, by)));
        // Everything has new coordinates, and is to stay where it was on the screen.
        let shift = vec2(by.0 as f32, by.1 as f32) * TILE;
        self.cursor = (self.cursor.0 + by.0, self.cursor.1 + by.1);
        if let Some(Viewport { camera, .. }) = &mut self.viewport {
            *camera = Transform::IDENTITY.offset(-shift).then(*camera);
        }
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
    fn selected(&self, origin: TilePos) -> TileBlock {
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

    pub(super) fn paste_tiles(&mut self) -> Result<()> {
        self.write(placed(&self.clipboard, self.cursor).collect())
    }

    /// Writes text from the terminal as tiles. Of a whole level, that is its map.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        let text = Vec::from_iter(text.lines().filter(|line| !line.starts_with("```"))).join("\n");
        let mut block = TileBlock::new();
        for (cell, typed) in MapText::of(&text).cells().take(MAX_TILES + 1) {
            let Some((letter, _)) = palette::letter(typed) else {
                bail!(
                    "nothing was pasted: `{}`, in row {}, is not a tile",
                    typed.escape_debug(),
                    cell.1 + 1
                )
            };
            block.push((cell, letter));
        }
        ensure!(!block.is_empty(), "nothing was pasted: that text has no tiles");
        self.put_down();
        self.anchor = None;
        self.write(placed(&block, self.cursor).collect())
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
    pub(super) fn lift(&mut self, at: TilePos) {
        let (load, before) = match self.draft.part_at(at).filter(|_| self.anchor.is_none()) {
            Some(part) => {
                self.chosen = Some(part.object);
                (Dragged::Handle(part), self.draft.clone())
            }
            None => {
                let mut block = self.selected(at);
                block.retain(|mark| mark.1 != ' ');
                let emptied =
                    self.draft.with_letters(placed(&block, at).map(|(cell, _)| (cell, ' ')));
                (Dragged::Tiles(block), Draft::new(&emptied, &self.file.path))
            }
        };
        self.mode = Mode::Carrying(Box::new(Drag { before, from: at, load }));
        (self.cursor, self.anchor) = (at, None);
        self.history.begin_stroke();
    }

    pub(super) fn put_down(&mut self) {
        if self.carried().is_some() {
            self.mode = Mode::Editing;
        }
        self.history.end_stroke();
    }

    pub(super) fn carried(&self) -> Option<&Drag> {
        if let Mode::Carrying(carried) = &self.mode { Some(carried) } else { None }
    }

    /// Moves the cursor, and with it whatever is carried. That stops at the map's left and top.
    pub(super) fn go_to(&mut self, cell: TilePos) {
        const REACH: i32 = 16_000;
        let cell = (cell.0.clamp(-200, REACH), cell.1.clamp(-200, REACH));
        if cell.0 != self.cursor.0 {
            self.facing = (cell.0 - self.cursor.0).signum() as f32;
        }
        let text = match self.carried() {
            Some(Drag { load: Dragged::Tiles(block), .. })
                if placed(block, cell).any(|((column, row), _)| column < 0 || row < 0) =>
            {
                return;
            }
            Some(Drag { before, load: Dragged::Tiles(block), .. }) => {
                Some(before.with_letters(placed(block, cell)))
            }
            Some(Drag { before, from, load: Dragged::Handle(part) }) => {
                Some(before.with_moved(*part, (cell.0 - from.0, cell.1 - from.1)))
            }
            None => None,
        };
        text.into_iter().for_each(|text| self.change(&text));
        self.cursor = cell;
    }

    pub(super) fn add(&mut self, kind: Kind) {
        // With nothing selected, a box is wide enough to stand on.
        let width = if kind.is_box && self.anchor.is_none() { 3 } else { 0 };
        let TileRect { first, last } = self.selection();
        self.change(
            &self.draft.with_new(kind, TileRect { first, last: (last.0 + width, last.1) }.bounds()),
        );
        self.chosen = self.draft.level().objects.iter().rposition(|object| object.kind == kind);
        self.anchor = None;
    }

    pub(super) fn add_stop(&mut self) -> Result<()> {
        let travels = |&index: &usize| {
            self.draft.object(index).is_some_and(|object| object.kind.can_have_path)
        };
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
}

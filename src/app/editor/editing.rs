//! The commands that change the level.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, TileBlock, TileRect};
use super::history::History;
use super::mode::{Drag, Dragged, Mode};
use super::{Editor, palette};
use crate::app::document::MapText;
use crate::app::widgets::Viewport;
use crate::geom::{Transform, vec2};
use crate::level::{MAX_TILES, TILE};
use crate::object::Kind;
use crate::util::units::{MAX_COORDINATE, TilePos};

fn offset_by(block: &TileBlock, at: TilePos) -> impl Iterator<Item = (TilePos, char)> {
    block.iter().map(move |&((column, row), letter)| ((at.0 + column, at.1 + row), letter))
}

impl Editor {
    /// Shows `text`, without a step in the history.
    pub(super) fn load(&mut self, text: &str) {
        self.draft = Draft::new(text, &self.file.path);
        self.search = None;
        self.changed_at.get_or_insert_with(Instant::now);
    }

    /// Makes `text` the level, as one step that can be undone. A stroke of the mouse is one step.
    pub(super) fn change(&mut self, text: &str) {
        if text != self.draft.text() {
            self.history.record(self.draft.text(), self.cursor);
            self.load(text);
        }
    }

    pub(super) fn undo_or_redo(&mut self, is_undo: bool) {
        let (text, cursor) = (self.draft.text(), self.cursor);
        let step = if is_undo { History::undo } else { History::redo };
        match step(&mut self.history, text, cursor) {
            Some((text, cursor)) => {
                (self.cursor, self.anchor, self.path_object) = (cursor, None, None);
                self.load(&text);
            }
            None => self.message = format!("nothing to {}", if is_undo { "undo" } else { "redo" }),
        }
    }

    pub(super) fn selection(&self) -> TileRect {
        TileRect::between(self.anchor.unwrap_or(self.cursor), self.cursor)
    }

    /// Writes letters, and grows the map in whichever direction they lie outside it.
    pub(super) fn write(&mut self, mut letters: TileBlock) -> Result<()> {
        if letters.iter().all(|tile| tile.1 != '@')
            && letters.extract_if(.., |tile| self.draft.letters.get(tile.0) == '@').count() > 0
        {
            self.message = "the start stays; type @ somewhere else to move it".into();
        }
        let map = &self.draft.level().map;
        let filled = || letters.iter().filter(|tile| tile.1 != ' ').map(|tile| tile.0);
        let by = filled().fold((0, 0), |by: TilePos, (x, y)| (by.0.max(-x), by.1.max(-y)));
        // A solid tile in the top row extends upwards forever, so leave a row free above a new ledge.
        let on_top = by.1 > 0 && letters.iter().any(|&((_, y), tile)| tile == '#' && y == -by.1);
        let by = (by.0, by.1 + i32::from(on_top));
        let size = (map.columns, map.rows);
        let end = filled().fold(size, |end: TilePos, (x, y)| (end.0.max(x + 1), end.1.max(y + 1)));
        let (columns, rows) = (end.0 + by.0, end.1 + by.1);
        if columns.max(rows) as f32 * TILE > MAX_COORDINATE {
            bail!("that would take the map beyond the limit of 16,384 tiles a side");
        }
        if columns as usize * rows as usize > MAX_TILES {
            bail!("that would take the map beyond the limit of 4,000,000 tiles");
        }
        if by == (0, 0) {
            self.change(&self.draft.with_letters(letters));
            return Ok(());
        }
        let grown = Draft::new(&self.draft.grown(by), &self.file.path);
        self.change(&grown.with_letters(offset_by(&letters, by)));
        // All coordinates have shifted; keep everything where it was on the screen.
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
        let selection = self.selection();
        self.anchor = None;
        if selection.bounds().size().element_product() > MAX_TILES as f32 * TILE * TILE {
            bail!("the selection is beyond the limit of 4,000,000 tiles");
        }
        self.paint(selection.cells(), letter)
    }

    pub(super) fn paint(&mut self, cells: impl Iterator<Item = TilePos>, tile: char) -> Result<()> {
        self.write(cells.map(|cell| (cell, tile)).collect())
    }

    /// The selected letters, counted from `origin`.
    fn selected(&self, origin: TilePos) -> TileBlock {
        let cells = self.selection().cells().take(MAX_TILES);
        cells.map(|(x, y)| ((x - origin.0, y - origin.1), self.draft.letters.get((x, y)))).collect()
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
        self.write(offset_by(&self.clipboard, self.cursor).collect())
    }

    /// Writes pasted text as tiles. Given a whole level, it takes the map.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        let text = Vec::from_iter(text.lines().filter(|line| !line.starts_with("```"))).join("\n");
        let mut block = TileBlock::new();
        for (cell, typed) in MapText::of(&text).cells().take(MAX_TILES + 1) {
            let Some(letter) = palette::letter(typed) else {
                let (typed, row) = (typed.escape_debug(), cell.1 + 1);
                bail!("nothing was pasted: `{typed}`, in row {row}, is not a tile")
            };
            block.push((cell, letter));
        }
        ensure!(!block.is_empty(), "nothing was pasted: that text has no tiles");
        self.end_drag();
        self.anchor = None;
        self.write(offset_by(&block, self.cursor).collect())
    }

    pub(super) fn delete(&mut self) -> Result<()> {
        let handle = self.draft.handle_at(self.cursor).filter(|_| self.anchor.is_none());
        let Some(handle) = handle else { return self.fill(' ') };
        self.change(&self.draft.without(handle));
        self.path_object = handle.waypoint.map(|_| handle.object);
        Ok(())
    }

    /// Starts dragging the selection by the cell `at`, or else the object, waypoint or tile there.
    pub(super) fn start_drag(&mut self, at: TilePos) {
        let (payload, before) = match self.draft.handle_at(at).filter(|_| self.anchor.is_none()) {
            Some(handle) => {
                self.path_object = Some(handle.object);
                (Dragged::Handle(handle), self.draft.clone())
            }
            None => {
                let mut block = self.selected(at);
                block.retain(|tile| tile.1 != ' ');
                let emptied =
                    self.draft.with_letters(offset_by(&block, at).map(|(cell, _)| (cell, ' ')));
                (Dragged::Tiles(block), Draft::new(&emptied, &self.file.path))
            }
        };
        self.mode = Mode::Dragging(Box::new(Drag { before, from: at, payload }));
        (self.cursor, self.anchor) = (at, None);
        self.history.begin_stroke();
    }

    pub(super) fn end_drag(&mut self) {
        if self.drag().is_some() {
            self.mode = Mode::Editing;
        }
        self.history.end_stroke();
    }

    pub(super) fn drag(&self) -> Option<&Drag> {
        if let Mode::Dragging(drag) = &self.mode { Some(drag) } else { None }
    }

    /// Moves the cursor and whatever is dragged. Dragged tiles stop at the left and top edges.
    pub(super) fn move_cursor(&mut self, cell: TilePos) {
        const MAX_CURSOR: i32 = 16_000;
        let cell = (cell.0.clamp(-200, MAX_CURSOR), cell.1.clamp(-200, MAX_CURSOR));
        if cell.0 != self.cursor.0 {
            self.facing = (cell.0 - self.cursor.0).signum() as f32;
        }
        let text = match self.drag() {
            Some(Drag { before, payload: Dragged::Tiles(block), .. }) => {
                if offset_by(block, cell).any(|((column, row), _)| column < 0 || row < 0) {
                    return;
                }
                Some(before.with_letters(offset_by(block, cell)))
            }
            Some(Drag { before, from, payload: Dragged::Handle(handle) }) => {
                Some(before.with_moved(*handle, (cell.0 - from.0, cell.1 - from.1)))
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
        let rect = TileRect { first, last: (last.0 + width, last.1) }.bounds();
        self.change(&self.draft.with_new(kind, rect));
        self.path_object =
            self.draft.level().objects.iter().rposition(|object| object.kind == kind);
        self.anchor = None;
    }

    pub(super) fn add_waypoint(&mut self) -> Result<()> {
        let can_have_path = |&index: &usize| {
            self.draft.object(index).is_some_and(|object| object.kind.can_have_path)
        };
        let here =
            self.draft.handle_at(self.cursor).map(|handle| handle.object).filter(can_have_path);
        if here.is_some() {
            self.path_object = here;
            self.message = "now go to its next stop, and press ^P there".into();
            return Ok(());
        }
        let hint = "first press Ctrl+P on a platform, a saw or something else that can travel";
        let object = self.path_object.filter(can_have_path).context(hint)?;
        self.change(&self.draft.with_waypoint(object, self.cursor));
        Ok(())
    }
}

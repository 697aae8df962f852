use std::collections::VecDeque;

use crate::util::units::TilePos;

/// Undo keeps at most this much text.
const HISTORY_BYTES: usize = 64 << 20;

/// Earlier and later texts, each with the cursor's place.
#[derive(Default)]
pub(super) struct History {
    past: VecDeque<(String, TilePos)>,
    future: Vec<(String, TilePos)>,
    /// While changes run together into one step: whether that step has been made.
    stroke: Option<bool>,
}

impl History {
    pub fn begin_stroke(&mut self) {
        self.stroke.get_or_insert(false);
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// `text` is about to be changed.
    pub fn remember(&mut self, text: &str, cursor: TilePos) {
        if self.stroke.as_mut().is_some_and(|made| std::mem::replace(made, true)) {
            return;
        }
        self.future.clear();
        self.past.push_back((text.into(), cursor));
        while self.past.len() > 1
            && self.past.iter().map(|past| past.0.len()).sum::<usize>() > HISTORY_BYTES
        {
            self.past.pop_front();
        }
    }

    pub fn undo(&mut self, text: &str, cursor: TilePos) -> Option<(String, TilePos)> {
        self.past.pop_back().inspect(|_| self.future.push((text.into(), cursor)))
    }

    pub fn redo(&mut self, text: &str, cursor: TilePos) -> Option<(String, TilePos)> {
        self.future.pop().inspect(|_| self.past.push_back((text.into(), cursor)))
    }
}

use std::collections::VecDeque;

use crate::util::units::TilePos;

/// Undo keeps at most this much text.
const MAX_BYTES: usize = 64 << 20;

/// The undo and redo stacks: texts, each with its cursor position.
#[derive(Default)]
pub(super) struct History {
    past: VecDeque<(String, TilePos)>,
    future: Vec<(String, TilePos)>,
    /// During a stroke, whose changes merge into one undo step: whether that step is recorded yet.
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

    /// Records `text` before a change.
    pub fn record(&mut self, text: &str, cursor: TilePos) {
        if self.stroke.as_mut().is_some_and(|recorded| std::mem::replace(recorded, true)) {
            return;
        }
        self.future.clear();
        self.past.push_back((text.into(), cursor));
        while self.past.len() > 1
            && self.past.iter().map(|past| past.0.len()).sum::<usize>() > MAX_BYTES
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

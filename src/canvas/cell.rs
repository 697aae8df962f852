//! One terminal cell of a canvas, and what each ink does to it.

use super::ink::BlendMode;
use super::{Ink, PackedColor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Cell {
    pub color: PackedColor,
    /// Bit `2 * y + x` is the dot at `(x, y)`.
    pub dots: u8,
    pub bold: bool,
    pub(super) priority: u8,
    is_exclusive: bool,
    pub background: PackedColor,
}

impl Cell {
    pub(super) const fn blank(background: PackedColor) -> Self {
        let color = PackedColor(0);
        Self { color, dots: 0, bold: false, priority: 0, is_exclusive: false, background }
    }

    /// Paints a run of cells that starts in `column`. It is kept apart, so that small fills stay cheap.
    #[inline(never)]
    pub(super) fn paint_all(cells: &mut [Self], column: usize, dots: [u8; 4], ink: Ink) {
        if ink.mode == BlendMode::Erase && dots == [0xff; 4] {
            // A fast path for silhouettes, which are the largest fills of a frame.
            let lesser = cells.iter_mut().filter(|cell| cell.priority <= ink.priority);
            lesser.for_each(|cell| *cell = Self::blank(cell.background));
        } else {
            (column..).zip(cells).for_each(|(x, cell)| cell.paint(dots[x % 4], ink));
        }
    }

    #[inline]
    pub(super) fn paint(&mut self, dots: u8, ink: Ink) {
        if dots == 0 || (ink.mode == BlendMode::Erase && self.dots == 0) {
            return;
        }
        if ink.priority < self.priority {
            if ink.priority > 0 && ink.mode != BlendMode::Erase && !self.is_exclusive {
                self.dots |= dots;
            }
        } else if ink.mode == BlendMode::Erase {
            self.dots &= !dots;
            if self.dots == 0 {
                *self = Self::blank(self.background);
            }
        } else {
            let replaces = self.priority < ink.priority
                && (self.priority == 0 || ink.mode == BlendMode::Exclude);
            self.dots = dots | if replaces { 0 } else { self.dots };
            self.set_ink(ink);
        }
    }

    #[inline]
    pub(super) fn set_ink(&mut self, ink: Ink) {
        (self.color, self.bold, self.priority) = (ink.color, ink.bold, ink.priority);
        self.is_exclusive = ink.mode == BlendMode::Exclude;
    }

    /// Whether any visible field differs. It uses `|`, since `||` would branch.
    #[inline]
    pub(super) fn looks_unlike(&self, other: &Self) -> bool {
        (self.color != other.color)
            | (self.background != other.background)
            | (self.dots != other.dots)
            | (self.bold != other.bold)
    }
}

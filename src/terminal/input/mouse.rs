//! Mouse events.

/// Something that the mouse did, and in which cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mouse {
    /// What it did.
    pub action: MouseAction,
    /// The column, from 0.
    pub column: u16,
    /// The row, from 0.
    pub row: u16,
}

impl Mouse {
    /// An event to give to a [`Rig`](crate::terminal::Rig).
    ///
    /// ```
    /// use dotdash::terminal::{Mouse, MouseAction};
    ///
    /// let click = Mouse::new(MouseAction::Press, 10, 3);
    /// assert_eq!(click.dot(), dotdash::geom::vec2(21.0, 14.0));
    /// ```
    pub const fn new(action: MouseAction, column: u16, row: u16) -> Self {
        Self { action, column, row }
    }

    /// The middle of its cell, in the dots of a canvas that fills the window.
    pub fn dot(self) -> glam::Vec2 {
        glam::vec2(f32::from(self.column) * 2.0 + 1.0, f32::from(self.row) * 4.0 + 2.0)
    }
}

/// What the mouse can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MouseAction {
    /// It moved with no button down.
    Move,
    /// The left button went down.
    Press,
    /// It moved with the left button down.
    Drag,
    /// A button came up.
    Release,
    /// The right button went down, or it moved with that button down.
    Secondary,
    /// The wheel turned up (-1) or down (1).
    Scroll(i8),
}

use super::commands::PropertyOwner;
use super::dialog::Dialog;
use super::draft::{Draft, Handle, TileBlock};
use crate::app::widgets::Prompt;
use crate::util::units::TilePos;

/// What the keys and the mouse currently control.
#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Editing,
    Dragging(Box<Drag>),
    Dialog(Dialog),
    /// The value of this key is being typed.
    Prompt(PropertyOwner, &'static str, Prompt),
}

/// An object, waypoint or block of tiles that follows the cursor.
pub(super) struct Drag {
    /// The level without this move.
    pub before: Draft,
    pub from: TilePos,
    pub payload: Dragged,
}

pub(super) enum Dragged {
    Handle(Handle),
    Tiles(TileBlock),
}

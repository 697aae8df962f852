use super::commands::PropertyOwner;
use super::dialog::Dialog;
use super::draft::{Draft, Handle, TileBlock};
use crate::app::widgets::Prompt;
use crate::util::units::TilePos;

/// What the keys and the mouse are doing at the moment.
#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Editing,
    Carrying(Box<Drag>),
    Choosing(Dialog),
    /// The value of this key is being typed.
    Typing(PropertyOwner, &'static str, Prompt),
}

/// Something that goes where the cursor goes.
pub(super) struct Drag {
    /// The level without this move.
    pub before: Draft,
    pub from: TilePos,
    pub load: Dragged,
}

pub(super) enum Dragged {
    Handle(Handle),
    Tiles(TileBlock),
}

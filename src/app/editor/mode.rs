use super::commands::Subject;
use super::dialog::Choices;
use super::draft::{Block, Draft, Part};
use crate::app::widgets::Prompt;
use crate::util::units::TilePos;

/// What the keys and the mouse are doing at the moment.
#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Editing,
    Carrying(Box<Carried>),
    Choosing(Choices),
    /// The value of this key is being typed.
    Typing(Subject, &'static str, Prompt),
}

/// Something that goes where the cursor goes.
pub(super) struct Carried {
    /// The level without this move.
    pub before: Draft,
    pub from: TilePos,
    pub load: Load,
}

pub(super) enum Load {
    Part(Part),
    Tiles(Block),
}

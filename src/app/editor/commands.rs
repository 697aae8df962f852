//! Everything that the editor can be asked to do. One table serves the keys, the menu, the buttons
//! and the help.

use crate::app::widgets::KeyMap;

/// What has settings. An object goes by its place in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PropertyOwner {
    Level,
    Physics,
    Object(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Playtest,
    Solve {
        coins: bool,
    },
    Save,
    Undo,
    Redo,
    Select,
    Flood,
    Copy,
    Cut,
    Paste,
    Lift,
    Delete,
    Objects,
    AddStop,
    /// The settings of what is at the cursor.
    Properties,
    Settings(PropertyOwner),
    Tiles,
    Arcs,
    Menu,
    Help,
    Back,
    Quit,
    /// Take a letter as the brush, and fill the selection with it.
    Brush(char),
    /// Add an object of the kind with this index.
    Add(usize),
    /// Type a value for this key of an object or of the level.
    Ask(PropertyOwner, &'static str),
    // The answers to the editor's questions.
    Overwrite,
    SaveCopy,
    Reload,
    Recover,
    ForgetRecovery,
    Leave {
        save: bool,
        quit: bool,
    },
    Cancel,
}

pub(super) const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("Enter", Command::Playtest)], "playtest from the cursor"),
    (&[("^R", Command::Solve { coins: false })], "solve, and draw the route; ^G takes every coin"),
    (&[("^G", Command::Solve { coins: true })], "solve, taking every coin"),
    (&[("^S", Command::Save)], "save"),
    (&[("^Z", Command::Undo)], "undo; ^Y redoes"),
    (&[("^Y", Command::Redo)], "redo"),
    (&[("^A", Command::Select)], "select; a tile then fills it"),
    (&[("^F", Command::Flood)], "flood fill with the last tile"),
    (&[("^D", Command::Copy)], "copy the selection; ^X cuts it"),
    (&[("^X", Command::Cut)], "cut the selection"),
    (&[("^V", Command::Paste)], "paste"),
    (&[("Tab", Command::Lift)], "move an object, a stop or the selection"),
    (&[("Del Backspace", Command::Delete)], "delete an object, a stop or tiles"),
    (&[("^O", Command::Objects)], "add an object; a box fills the selection"),
    (&[("^P", Command::AddStop)], "path of the last object: on to here"),
    (&[("^E", Command::Properties)], "settings of the object here"),
    (&[("^L", Command::Settings(PropertyOwner::Level))], "name, theme, par and physics"),
    (&[("^B", Command::Tiles)], "every tile, with its name"),
    (&[("^T", Command::Arcs)], "jump arcs on or off"),
    (&[("^N", Command::Menu)], "menu"),
    (&[("? F1", Command::Help)], "help"),
    (&[("Esc", Command::Back)], "back"),
    (&[("^Q ^C", Command::Quit)], "quit"),
]);

/// The way out of every question.
pub(super) const STAY: (&str, Command) = ("Keep editing", Command::Cancel);

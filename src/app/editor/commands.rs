//! Everything that the editor can be asked to do. One table serves the keys, the menu, the buttons
//! and the help.

use crate::app::widgets::KeyMap;

/// An object is identified by its index in the level.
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
    Move,
    Delete,
    Objects,
    AddWaypoint,
    /// Show the properties of the object at the cursor.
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
    /// Change the property with this key.
    EditProperty(PropertyOwner, &'static str),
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
    // Windows Terminal keeps Ctrl+V for itself.
    (&[("^V ^U", Command::Paste)], "paste"),
    (&[("Tab", Command::Move)], "move an object, a stop or the selection"),
    (&[("Del Backspace", Command::Delete)], "delete an object, a stop or tiles"),
    (&[("^O", Command::Objects)], "add an object; a box fills the selection"),
    (&[("^P", Command::AddWaypoint)], "path of the last object: on to here"),
    (&[("^E", Command::Properties)], "settings of the object here"),
    (&[("^L", Command::Settings(PropertyOwner::Level))], "name, theme, music, par, physics"),
    (&[("^B", Command::Tiles)], "every tile, with its name"),
    (&[("^T", Command::Arcs)], "jump arcs on or off"),
    (&[("^N", Command::Menu)], "menu"),
    (&[("? F1", Command::Help)], "help"),
    (&[("Esc", Command::Back)], "back"),
    (&[("^Q ^C", Command::Quit)], "quit"),
]);

/// The last row of a confirmation dialog.
pub(super) const CANCEL_ROW: (&str, Command) = ("Keep editing", Command::Cancel);

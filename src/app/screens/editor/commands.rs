//! Everything that the editor can be asked to do. One table serves the keys, the menu, the buttons
//! and the help.

use crate::app::widgets::KeyMap;
use crate::level::LEGEND;
use crate::object::KINDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Playtest,
    Solve,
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
    Properties,
    Arcs,
    Menu,
    Help,
    Back,
    Quit,
    /// Take a letter as the brush, and fill the selection with it.
    Brush(char),
    /// Add an object of the kind with this index.
    Add(usize),
    /// Type a value for this key of the chosen object, or of the level.
    Ask(&'static str),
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
    (&[("^R", Command::Solve)], "solve, and draw the route"),
    (&[("^S", Command::Save)], "save"),
    (&[("^Z", Command::Undo)], "undo"),
    (&[("^Y", Command::Redo)], "redo"),
    (&[("^A", Command::Select)], "select; a tile then fills it"),
    (&[("^F", Command::Flood)], "flood fill with the last tile"),
    (&[("^D", Command::Copy)], "copy the selection"),
    (&[("^X", Command::Cut)], "cut the selection"),
    (&[("^V", Command::Paste)], "paste"),
    (&[("Tab", Command::Lift)], "move an object, a stop or the selection"),
    (&[("Del Backspace", Command::Delete)], "delete an object, a stop or tiles"),
    (&[("^O", Command::Objects)], "add an object"),
    (&[("^P", Command::AddStop)], "path of the last object: on to here"),
    (&[("^E", Command::Properties)], "settings of the object here, or the level"),
    (&[("^T", Command::Arcs)], "jump arcs on or off"),
    (&[("^N", Command::Menu)], "menu"),
    (&[("? F1", Command::Help)], "help"),
    (&[("Esc", Command::Back)], "back"),
    (&[("^Q ^C", Command::Quit)], "quit"),
]);

/// Every letter that a map can hold but the markers, with its name.
pub(super) fn palette() -> impl Iterator<Item = (char, &'static str)> {
    let objects = KINDS.iter().filter_map(|kind| Some((kind.letter?, kind.name)));
    LEGEND.iter().map(|tile| (tile.1, tile.2)).chain([('@', "start")]).chain(objects)
}

/// The letter to write for a typed one, and its name.
pub(super) fn letter(typed: char) -> Option<(char, &'static str)> {
    match typed {
        '1'..='9' => Some((typed, "marker")),
        '.' => letter(' '),
        _ => palette().find(|entry| entry.0.eq_ignore_ascii_case(&typed)),
    }
}

/// The way out of every question.
pub(super) const STAY: (&str, Command) = ("Keep editing", Command::Cancel);

//! Everything that the editor can be asked to do. One table serves the keys, the menu, the buttons
//! and the help.

use crate::level::LEGEND;
use crate::object::KINDS;
use crate::terminal::{Key, KeyCode};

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

/// The key as it is shown, with `^` for Ctrl, and what the command does.
pub(super) const COMMANDS: [(Command, &str, &str); 20] = [
    (Command::Playtest, "Enter", "playtest from the cursor"),
    (Command::Solve, "^R", "solve, and draw the route"),
    (Command::Save, "^S", "save"),
    (Command::Undo, "^Z", "undo"),
    (Command::Redo, "^Y", "redo"),
    (Command::Select, "^A", "select; a tile then fills it"),
    (Command::Flood, "^F", "flood fill with the last tile"),
    (Command::Copy, "^D", "copy the selection"),
    (Command::Cut, "^X", "cut the selection"),
    (Command::Paste, "^V", "paste"),
    (Command::Lift, "Tab", "move an object, a stop or the selection"),
    (Command::Delete, "Del", "delete an object, a stop or tiles"),
    (Command::Objects, "^O", "add an object"),
    (Command::AddStop, "^P", "path of the last object: on to here"),
    (Command::Properties, "^E", "settings of the object here, or the level"),
    (Command::Arcs, "^T", "jump arcs on or off"),
    (Command::Menu, "^N", "menu"),
    (Command::Help, "?", "help"),
    (Command::Back, "Esc", "back"),
    (Command::Quit, "^Q", "quit"),
];

impl Command {
    pub fn for_key(key: Key) -> Option<Self> {
        let shown = match key.code {
            KeyCode::Char('c') if key.ctrl => "^Q".into(),
            KeyCode::Char(letter) if key.ctrl => format!("^{}", letter.to_ascii_uppercase()),
            KeyCode::Delete | KeyCode::Backspace => "Del".into(),
            KeyCode::F(1) => "?".into(),
            KeyCode::Enter => "Enter".into(),
            code => code.to_string(),
        };
        COMMANDS.iter().find(|command| command.1 == shown).map(|command| command.0)
    }

    pub fn key(self) -> &'static str {
        COMMANDS.iter().find(|command| command.0 == self).map_or("", |command| command.1)
    }
}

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

//! The level editor, and the sandbox that is built on it.

mod bars;
mod commands;
mod dialog;
mod draft;
mod editing;
mod file;
mod history;
mod input;
mod mode;
mod palette;
mod playtest;
mod properties;
mod sandbox;
mod saving;
mod search;
mod view;

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use ratatui::buffer::Buffer;

use crate::app::context::Context;
use crate::app::document::LevelToml;
use crate::app::file_type;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::library::{self, STARTER};
use crate::app::store::{BrokenFile, Home, LevelEntry, standalone_text};
use crate::app::widgets::{self, Buttons, Viewport, pad};
use crate::level::{Level, LevelError, Tile};
use crate::object::KINDS;
use crate::terminal::{Frame, Key, Mouse, MouseAction};
use crate::util::text::fit;
use crate::util::units::TilePos;
use commands::{Command, KEYS};
use dialog::Dialog;
use draft::{Draft, TileBlock};
use file::OpenFile;
use history::History;
use mode::Mode;
use playtest::{Playtest, Trail};
pub use sandbox::Sandbox;
use search::Search;

pub struct Editor {
    file: OpenFile,
    draft: Draft,
    history: History,
    /// The time of the oldest change that has no recovery copy yet.
    changed_at: Option<Instant>,
    backup_fails: bool,
    /// Unsaved text from an earlier session, until the user accepts or discards it.
    recovered: Option<String>,

    cursor: TilePos,
    /// The other corner of the selection.
    anchor: Option<TilePos>,
    brush: char,
    clipboard: TileBlock,
    mode: Mode,
    /// The object to whose path ^P adds waypoints.
    path_object: Option<usize>,

    message: String,
    search: Option<Search>,
    trail: Trail,
    show_arcs: bool,
    /// The direction of the jump arcs: the sign of the last horizontal cursor move.
    facing: f32,
    using_mouse: bool,
    viewport: Option<Viewport>,
    buttons: Buttons<Command>,
}

impl Editor {
    /// Edits a file, which need not exist yet.
    pub fn open(home: &Home, path: &Path) -> Result<Self> {
        Self::new(OpenFile::open(home, path, STARTER.as_bytes())?)
    }

    /// Edits a level's file, or a copy if it has none.
    pub fn for_entry(home: &Home, entry: &LevelEntry) -> Result<Self> {
        match entry.editable_path() {
            Some(path) => Self::open(home, path),
            None => {
                let text = entry.load().map(|level| standalone_text(&level).into_bytes());
                Self::for_copy(home, &entry.short_name(), &text.or_else(|_| entry.contents())?)
            }
        }
    }

    /// Edits a new level in the user's own folder.
    pub fn for_copy(home: &Home, name: &str, contents: &[u8]) -> Result<Self> {
        let editor =
            Self::new(OpenFile::open(home, &library::unused_level_path(home, name)?, contents)?)?;
        Ok(Self { message: "a copy: ^S saves it among your own levels".into(), ..editor })
    }

    /// Fails only on errors that leave nothing to show, or nothing safe to change.
    fn parse_draft(file: &OpenFile) -> Result<Draft> {
        let (text, name) = (&file.source.text, file.path.display().to_string());
        let draft = Draft::new(text, &file.path);
        if draft.errors.is_empty() {
            return Ok(draft);
        }
        let mut problems = LevelError { errors: draft.errors.clone(), warnings: Vec::new() };
        let bytes = file.bytes.as_deref().unwrap_or_default();
        let is_foreign = file_type::add_hint(bytes, &mut problems).is_some();
        let has_no_map = draft.level().map.rows == 0 && !text.trim().is_empty();
        if is_foreign || has_no_map || LevelToml::of(text).is_none() {
            bail!(BrokenFile { file: name, problems });
        }
        Ok(draft)
    }

    fn file_name(&self) -> String {
        fit(&self.file.path.file_name().unwrap_or_default().to_string_lossy(), 20)
    }

    fn new(file: OpenFile) -> Result<Self> {
        let draft = Self::parse_draft(&file)?;
        let body = draft.world.body();
        let mut editor = Self {
            cursor: (Tile::index(body.center().x), Tile::index(body.max.y - 1.0)),
            file,
            draft,
            history: History::default(),
            changed_at: None,
            backup_fails: false,
            recovered: None,
            anchor: None,
            brush: '#',
            clipboard: TileBlock::new(),
            mode: Mode::Editing,
            path_object: None,
            message: String::new(),
            search: None,
            trail: Trail::default(),
            show_arcs: true,
            facing: 1.0,
            using_mouse: false,
            viewport: None,
            buttons: Buttons::default(),
        };
        editor.offer_recovery();
        Ok(editor)
    }

    fn show(&mut self, dialog: Dialog) {
        self.mode = Mode::Dialog(dialog);
    }

    fn run(&mut self, command: Command, cx: &mut Context) -> Result<Next> {
        if let Mode::Dragging(_) = std::mem::take(&mut self.mode) {
            self.end_drag();
            if matches!(command, Command::Move | Command::Playtest | Command::Back) {
                return Ok(Next::Stay);
            }
        }
        match command {
            Command::Playtest => {
                let mut level = Level::clone(self.draft.level());
                level.start = level.standing_in(Tile::bounds(self.cursor.0, self.cursor.1)).min;
                // The editor is not polled during a playtest.
                self.back_up(true, cx);
                return Ok(Next::open(Playtest::new(level, Trail::clone(&self.trail), cx)));
            }
            Command::Solve { coins } => {
                ensure!(self.draft.level().has_goal(), "there is no goal to reach; place an F");
                let errors = &self.draft.errors;
                ensure!(errors.is_empty(), "first mend this: {}", errors[0].message);
                self.search = Some(Search::start(self.draft.level().clone(), coins)?);
            }
            Command::Undo | Command::Redo => self.undo_or_redo(command == Command::Undo),
            Command::Select => self.anchor = self.anchor.xor(Some(self.cursor)),
            Command::Brush(letter) => {
                self.message = format!("click to paint, or type {}", palette::shown(letter));
                self.brush = letter;
                self.anchor.map(|_| self.fill(letter)).transpose()?;
            }
            Command::Flood => self.paint(self.draft.flood(self.cursor).into_iter(), self.brush)?,
            Command::Copy | Command::Cut => self.copy(command == Command::Cut)?,
            Command::Paste => self.paste_tiles()?,
            Command::Move => self.start_drag(self.cursor),
            Command::Delete => self.delete()?,
            Command::Objects => {
                let rows =
                    KINDS.iter().zip(0..).map(|(kind, index)| (kind.name, Command::Add(index)));
                let dialog = Dialog::new("Add at the cursor", rows);
                self.show(dialog.with_notes(|kind| KINDS[kind].about));
            }
            Command::Tiles => {
                let row = |(letter, name)| {
                    (format!("     {name:12}{}", palette::shown(letter)), Command::Brush(letter))
                };
                let dialog = Dialog::new("Tiles", palette::all().map(row));
                self.show(dialog.starting_at(Command::Brush(self.brush)));
            }
            Command::Add(kind) => self.add(KINDS[kind]),
            Command::AddWaypoint => self.add_waypoint()?,
            Command::Properties => {
                let subject = self.owner_at_cursor();
                self.show_properties(subject, "");
            }
            Command::Settings(subject) => self.show_properties(subject, ""),
            Command::EditProperty(subject, key) => self.edit_property(subject, key)?,
            Command::Arcs => self.show_arcs ^= true,
            Command::Menu => {
                let commands = KEYS.0.iter().map(|&(keys, text)| (keys[0].1, text));
                let row = |(command, text)| (pad(KEYS.key_for(command), 7) + text, command);
                self.show(Dialog::new("Menu", commands.map(row)));
            }
            Command::Help => cx.wants_help = true,
            Command::Save => drop(self.save()?),
            Command::Overwrite => self.write_with(OpenFile::save)?,
            Command::SaveCopy => self.write_with(OpenFile::save_beside)?,
            Command::Reload => self.reload(&cx.home)?,
            Command::Recover | Command::ForgetRecovery => {
                self.answer_recovery(command == Command::Recover)
            }
            Command::Back if self.anchor.is_some() => self.anchor = None,
            Command::Back | Command::Quit => return Ok(self.ask_to_leave(command == Command::Quit)),
            Command::Leave { save, quit } => return self.leave(save, quit),
            Command::Cancel => {}
        }
        Ok(Next::Stay)
    }
}

fn report_error<T: Default>(result: Result<T>, cx: &mut Context) -> T {
    result.inspect_err(|error| cx.notify(format!("{error:#}"))).unwrap_or_default()
}

impl Screen for Editor {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { mouse: true, all_keys: true, min_size: (60, 16), ..Default::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        self.message.clear();
        self.using_mouse = false;
        report_error(self.handle_key(key, cx), cx)
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        if matches!(mouse.action, MouseAction::Press | MouseAction::Secondary) {
            self.message.clear();
            self.using_mouse = true;
        }
        report_error(self.handle_mouse(mouse, cx), cx)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) {
        self.message.clear();
        match &mut self.mode {
            Mode::Prompt(.., prompt) => prompt.insert(text),
            Mode::Dialog(_) => {}
            Mode::Editing | Mode::Dragging(_) => report_error(self.paste_text(text), cx),
        }
    }

    fn poll(&mut self, cx: &mut Context) {
        self.back_up(false, cx);
        cx.needs_redraw |= self.search.is_some();
        if self.search.as_mut().is_some_and(Search::poll) {
            report_error(self.save_proof(), cx);
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.draft.text() != self.file.source.text
    }

    fn close(&mut self, cx: &mut Context) {
        self.shut_down(cx);
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame, cx: &mut Context) {
        self.draw_all(buffer, cx);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let remarks = [
            ("", "Type a tile from the palette, or 1-9, to place it. ^ is Ctrl."),
            ("arrows", "move; Shift selects; Ctrl strides; past an edge the map grows"),
            ("mouse", "left paints, or drags an object; right selects; wheel scrolls"),
        ];
        let shown = |line: &(String, String)| {
            !["?", "Esc", "^N", "^Y", "^X", "^G"].contains(&line.0.as_str())
        };
        widgets::help_rows(&remarks)
            .into_iter()
            .chain(KEYS.help().into_iter().filter(shown))
            .collect()
    }
}

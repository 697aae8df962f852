//! The sandbox: a play session on the editor's draft. Every change is an edit of the level's text, which
//! the session then reloads, so a saved room plays as it did here.

mod bars;
mod feel;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::draft::{TileRect, tile_at};
use super::file::OpenFile;
use super::{Editor, report_error};
use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::document::MapText;
use crate::app::notices::Topic;
use crate::app::overlay::pushes::comparison;
use crate::app::session::{Phase, Session, TICKS_AFTER_WIN};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::{error_summary, files, library};
use crate::app::widgets::{self, Buttons, KeyMap, Viewport};
use crate::geom::Vec2;
use crate::level::TILE;
use crate::physics::{Contact, Rule};
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};
use crate::util::units::{DT, TilePos};
use feel::SLIDERS;
use tools::{ERASER, TOOLS};

const ROOM: &str = include_str!("room.toml");
/// Where the cursor can go: the room, but for its top row, where rock would reach up without end.
const CURSOR_RANGE: TileRect = TileRect { first: (0, 1), last: (39, 19) };
const FLOOR_ROW: i32 = 17;
const AUTOSAVE_AFTER: Duration = Duration::from_secs(1);
/// In dots a second: a throw by key, and the least that a flick of the mouse has to be.
const THROW_SPEED: f32 = 130.0;
const FLICK_SPEED: f32 = 50.0;
/// A flick is the mouse's movement over this many ticks.
const FLICK_TICKS: u32 = 6;
/// For how many ticks the jump's arc shows after a change of the physics.
const ARC_TICKS: u32 = 240;

/// What the arrows move.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Hero,
    Cursor,
    Sliders,
}

const MODES: [(Mode, &str); 3] =
    [(Mode::Hero, "play"), (Mode::Cursor, "build"), (Mode::Sliders, "physics")];

#[derive(Clone, Copy, PartialEq)]
enum Command {
    /// These two go on by so many.
    NextMode(usize),
    NextTool(usize),
    Mode(Mode),
    Tool(usize),
    /// A slider, and a place along it from 0 to 1.
    Slider(usize, f32),
    Scene(usize),
    Place,
    Erase,
    Grab,
    Turn(f32),
    Wire,
    Feel,
    Resolver,
    Undo(bool),
    NewRoom,
    Save,
    Leave,
    Quit,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("Tab", Command::NextMode(1))], "the arrows play, build, or set the physics"),
    (&[("BackTab", Command::NextMode(MODES.len() - 1))], ""),
    (&[("[", Command::NextTool(TOOLS.len() - 1)), ("]", Command::NextTool(1))], "choose a tool"),
    (&[("Enter", Command::Place)], "place it, as a click does; Shift+arrows paint"),
    (&[("Del Backspace", Command::Erase)], "erase, as a right click does"),
    (&[("g", Command::Grab)], "grab, then throw; or drag with the mouse"),
    (&[("t", Command::Turn(45.0))], "turn a laser, as the wheel does"),
    (&[("e", Command::Wire)], "wire a thing to the newest switch; set a switch"),
    (&[("f", Command::Feel)], "another feel: floaty, tight, icy, the moon"),
    (&[("v", Command::Resolver)], "our resolver, or the textbook's"),
    (&[("u ^Z", Command::Undo(true)), ("^Y", Command::Undo(false))], "undo, redo"),
    (&[("^S", Command::Save), ("^N", Command::NewRoom)], "save as a level, empty the room"),
    (&[("1-7", Command::Scene(0))], "a scene that explains the maths"),
    (&[("Esc", Command::Leave), ("^C", Command::Quit)], ""),
]);

pub struct Sandbox {
    editor: Editor,
    session: Session,
    /// The names of the playground's tabs, of which this is the first, and the way to another.
    tabs: &'static [&'static str],
    open_tab: fn(usize) -> Next,
    mode: Mode,
    tool: usize,
    slider: usize,
    /// The object that follows the cursor.
    held: Option<usize>,
    /// The direction of a throw by key.
    aim: Vec2,
    /// While a button is down: where the mouse has been, each with its tick.
    drag: Vec<(Vec2, u32)>,
    arc_until: u32,
    /// The text that was last saved as a level, and where.
    saved: Option<(String, PathBuf)>,
    viewport: Viewport,
    buttons: Buttons<Command>,
}

/// The first room, with only its floor and its physics.
fn bare_room() -> String {
    let head = ROOM.split("[[").next().unwrap_or(ROOM);
    let mut letters = MapText::of(head);
    for (cell @ (_, row), _) in letters.clone().cells().filter(|cell| cell.1 != '@') {
        letters.set(cell, if row < FLOOR_ROW { ' ' } else { '#' });
    }
    letters.write(head)
}

impl Sandbox {
    /// Opens the room as it was left.
    pub fn open(
        tabs: &'static [&'static str],
        open_tab: fn(usize) -> Next,
        cx: &mut Context,
    ) -> Result<Self> {
        let path = cx.home.data.as_ref().map(|data| data.join("sandbox.toml")).unwrap_or_default();
        let open = |path: &_| Editor::new(OpenFile::open(&cx.home, path, ROOM.as_bytes())?);
        let (editor, failure) = match open(&path) {
            Ok(editor) => (editor, None),
            Err(error) => (open(&files::unused_name(&path))?, Some(error)),
        };
        failure.inspect(|error| cx.notify(format!("This is a new room: {}", error_summary(error))));
        let mut sandbox = Self {
            session: Session::start(Arc::clone(editor.draft.level()), cx),
            editor,
            tabs,
            open_tab,
            mode: Mode::Hero,
            tool: 0,
            slider: 0,
            held: None,
            aim: Vec2::X,
            drag: Vec::new(),
            arc_until: 0,
            saved: None,
            viewport: Viewport::default(),
            buttons: Buttons::default(),
        };
        sandbox.restart(cx);
        Ok(sandbox)
    }

    /// Starts the room again, as its file would.
    fn restart(&mut self, cx: &mut Context) {
        self.session.restart(cx);
        (self.session.phase, self.session.timeline.is_sandbox) = (Phase::Playing, true);
        self.arc_until = 0;
        self.follow_hero();
    }

    fn run(&mut self, command: Command, cx: &mut Context) -> Result<Next> {
        match command {
            Command::NextMode(by) => {
                self.set_mode(MODES[(self.mode as usize + by) % MODES.len()].0, cx)
            }
            Command::Mode(mode) => self.set_mode(mode, cx),
            Command::NextTool(by) => self.tool = (self.tool + by) % TOOLS.len(),
            Command::Tool(tool) => self.tool = tool,
            Command::Slider(slider, share) => {
                self.slider = slider;
                self.set_physics([(slider, SLIDERS[slider].at(share))]);
            }
            Command::Scene(0) => {}
            Command::Scene(tab) => return Ok((self.open_tab)(tab)),
            Command::Place | Command::Leave if self.held.is_some() => self.release(Vec2::ZERO),
            Command::Place => self.place(self.tool)?,
            Command::Erase => self.place(ERASER)?,
            Command::Grab if self.held.is_some() => {
                let lift = Vec2::NEG_Y * self.aim.x.abs() * 0.6;
                self.release((self.aim + lift).normalize_or_zero() * THROW_SPEED);
            }
            Command::Grab => self.grab(),
            Command::Turn(degrees) => self.turn(degrees),
            Command::Wire => self.wire()?,
            Command::Feel => self.next_feel(cx),
            Command::Resolver => self.swap_resolver(cx),
            Command::Undo(is_undo) => {
                self.release(Vec2::ZERO);
                self.editor.undo_or_redo(is_undo);
            }
            Command::NewRoom => {
                self.release(Vec2::ZERO);
                let bare = bare_room();
                let is_bare = self.editor.draft.text() == bare;
                self.editor.change(if is_bare { ROOM } else { &bare });
                self.reload(cx);
                self.restart(cx);
                let text =
                    if is_bare { "A new room." } else { "An empty room. ^N again fills it." };
                cx.notices.show(Some(Topic::Sandbox), format!("{text} u brings yours back."));
            }
            Command::Save => self.save_as_level(cx)?,
            Command::Leave if self.mode != Mode::Hero => self.set_mode(Mode::Hero, cx),
            Command::Leave => return Ok(Next::Back),
            Command::Quit => return Ok(Next::Quit),
        }
        Ok(Next::Stay)
    }

    fn set_mode(&mut self, mode: Mode, cx: &mut Context) {
        self.mode = mode;
        cx.controller.release_all();
    }

    /// Has the session take up the editor's changes.
    fn reload(&mut self, cx: &mut Context) {
        if !Arc::ptr_eq(&self.session.level, self.editor.draft.level()) {
            self.session.phase = Phase::Playing;
            self.session.reload(Arc::clone(self.editor.draft.level()), cx);
            self.session.view.glint = None;
        }
    }

    /// One cell of a stroke. The next cell has to find the session up to date.
    fn paint(&mut self, cx: &mut Context) -> Result<()> {
        self.place(self.tool).inspect(|()| self.reload(cx))
    }

    /// While the hero is played, the cursor is just ahead of them and above.
    fn follow_hero(&mut self) {
        let world = self.session.world();
        self.aim = Vec2::X * world.player().facing;
        self.move_cursor(tile_at(world.body().center() + (3.0 * self.aim - 2.0 * Vec2::Y) * TILE));
    }

    fn move_cursor(&mut self, (column, row): TilePos) {
        let TileRect { first, last } = CURSOR_RANGE;
        let cell = (column.clamp(first.0, last.0), row.clamp(first.1, last.1));
        if std::mem::replace(&mut self.editor.cursor, cell) != cell {
            self.carry();
        }
    }

    /// A key that would steer the hero, in another mode.
    fn arrow(&mut self, way: Vec2, key: Key, cx: &mut Context) -> Result<()> {
        if self.mode == Mode::Sliders {
            self.slider =
                (self.slider as i32 + way.y as i32).rem_euclid(SLIDERS.len() as i32) as usize;
            let slider = &SLIDERS[self.slider];
            let value = slider.stepped(slider.value(&self.session.level.tuning), way.x);
            self.set_physics((way.x != 0.0).then_some((self.slider, value)));
            return Ok(());
        }
        let paints = key.shift && self.held.is_none() && TOOLS[self.tool].paints();
        paints.then(|| self.paint(cx)).transpose()?;
        self.aim = way;
        self.move_cursor((
            self.editor.cursor.0 + way.x as i32,
            self.editor.cursor.1 + way.y as i32,
        ));
        paints.then(|| self.paint(cx)).transpose().map(drop)
    }

    fn handle_key(&mut self, key: Key, cx: &mut Context) -> Result<Next> {
        let action = cx.settings.bindings.action(key.code).filter(|_| !key.ctrl);
        let way = match action {
            Some(Action::Left) => Some(Vec2::NEG_X),
            Some(Action::Right) => Some(Vec2::X),
            Some(Action::Up) => Some(Vec2::NEG_Y),
            Some(Action::Down) => Some(Vec2::Y),
            _ => None,
        };
        match (action, way, KEYS.find(key), key.code) {
            (Some(Action::Restart), ..) => self.restart(cx),
            (_, Some(way), ..) if self.mode != Mode::Hero => self.arrow(way, key, cx)?,
            (Some(Action::Jump), ..) if self.mode == Mode::Cursor => {
                return self.run(Command::Place, cx);
            }
            (None, _, Some(Command::Scene(_)), KeyCode::Char(digit)) => {
                return self.run(Command::Scene(digit as usize - '0' as usize), cx);
            }
            (None, _, Some(command), _) => {
                cx.controller.interrupt_repeats();
                return self.run(command, cx);
            }
            _ => {
                // With no bounds to step through, a key for the hero means to play on.
                self.session.timeline.frozen &= action.is_none() || cx.debug;
                self.session.key(key, cx);
            }
        }
        Ok(Next::Stay)
    }

    fn handle_mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Result<Next> {
        let (point, tick) = (self.viewport.world_point(mouse), self.session.world().tick());
        let (from, is_stroke) = (self.editor.cursor, !self.drag.is_empty());
        match (mouse.action, self.buttons.hit_test(mouse)) {
            (MouseAction::Press, Some(command))
            | (MouseAction::Drag, Some(command @ Command::Slider(..)))
                if !is_stroke =>
            {
                return self.run(command, cx);
            }
            (MouseAction::Release, _) => {
                let recent = self.drag.iter().find(|it| it.1 + FLICK_TICKS >= tick);
                let velocity =
                    recent.map_or(Vec2::ZERO, |it| (point - it.0) / (FLICK_TICKS as f32 * DT));
                self.release(if velocity.length() > FLICK_SPEED { velocity } else { Vec2::ZERO });
                self.drag.clear();
                self.editor.history.end_stroke();
            }
            (MouseAction::Drag, _) if is_stroke => {
                self.drag.push((point, tick));
                let paints = self.held.is_none() && TOOLS[self.tool].paints();
                for cell in TileRect::line(from, tile_at(point)).filter(|_| paints) {
                    self.move_cursor(cell);
                    self.paint(cx)?;
                }
                self.move_cursor(tile_at(point));
            }
            _ if !self.viewport.contains(mouse) => {}
            (MouseAction::Move | MouseAction::Drag, _) if self.mode == Mode::Hero => {}
            (action, _) => {
                self.move_cursor(tile_at(point));
                match action {
                    MouseAction::Press => {
                        self.drag = vec![(point, tick)];
                        self.editor.history.begin_stroke();
                        self.press()?;
                    }
                    MouseAction::Secondary => self.place(ERASER)?,
                    MouseAction::Scroll(way) => self.turn(15.0 * f32::from(way)),
                    _ => {}
                }
            }
        }
        Ok(Next::Stay)
    }

    /// Saves a copy among the user's levels, under a new name unless nothing has changed.
    fn save_as_level(&mut self, cx: &mut Context) -> Result<()> {
        let level = self.editor.draft.level();
        let path =
            match self.saved.take().filter(|(text, path)| *text == level.text && path.exists()) {
                Some((_, path)) => path,
                None => library::copy_for_user(&cx.home, "sandbox", level)?,
            };
        let name = path.file_stem().unwrap_or_default().display();
        let text = format!("Saved under Levels; or: dotdash play {name}\n{}", path.display());
        cx.notices.show(Some(Topic::Sandbox), text);
        self.saved = Some((level.text.clone(), path));
        Ok(())
    }

    /// Keeps the room for the next visit, beside the file if another sandbox has changed that.
    fn autosave(&mut self) -> Result<()> {
        let Editor { file, draft, .. } = &mut self.editor;
        match file.has_changed()? {
            _ if file.path.parent().is_none() || draft.text() == file.source.text => Ok(()),
            true => file.save_beside(draft.text()),
            false => file.save(draft.text()),
        }
    }

    /// Says so when the textbook resolver has just gone wrong.
    fn report_resolver(&self, cx: &mut Context) {
        let contacts = self.session.view.contacts.at(self.session.world().tick());
        for logged in contacts {
            let Contact { push, rejected, rule, .. } = logged.contact;
            let what = match rule {
                Rule::Snagged => "Snagged on the seam between two tiles!",
                Rule::Tunnelled => "Tunnelled! The far side was the nearer.",
                _ => continue,
            };
            cx.notices
                .show(Some(Topic::Sandbox), format!("{what} {}", comparison([push, rejected])));
        }
    }
}

impl Screen for Sandbox {
    fn screen_options(&self) -> ScreenOptions {
        let options = self.session.screen_options();
        ScreenOptions { mouse: true, control_keys: true, min_size: (80, 20), ..options }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let next = report_error(self.handle_key(key, cx), cx);
        self.reload(cx);
        next
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        let next = report_error(self.handle_mouse(mouse, cx), cx);
        self.reload(cx);
        next
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if self.session.tick(keyboard, cx).is_some() {
            self.report_resolver(cx);
        }
        if matches!(self.session.phase, Phase::Finished(_))
            && self.session.state_age() >= TICKS_AFTER_WIN
        {
            self.restart(cx);
        }
        if self.mode == Mode::Hero && self.drag.is_empty() {
            self.follow_hero();
            self.reload(cx);
        }
        self.held.inspect(|&held| self.session.view.world.send_home(held));
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        cx.needs_redraw |= self.editor.changed_at.is_some();
        if self.editor.changed_at.take_if(|at| at.elapsed() > AUTOSAVE_AFTER).is_some()
            && let Err(error) = self.autosave()
        {
            cx.notices.show(Some(Topic::File), format!("The room is not being kept: {error:#}"));
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        cx.controller.release_all();
    }

    fn close(&mut self, cx: &mut Context) {
        cx.notices.clear(Topic::Sandbox);
        if let Err(error) = self.autosave() {
            cx.report_failure(&error.context("the sandbox could not be kept"));
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.draw_all(buffer, frame, cx);
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let time = [
            ("<", "rewind"),
            ("p", "freeze, or go on; . and , then step by a tick"),
            ("o", "slow motion"),
            ("n", "run to the next contact"),
        ];
        [KEYS.help(), widgets::help_rows(&time), cx.controller.help(&cx.settings.bindings)].concat()
    }
}

//! Playing a level, or a list of them: a session with a pause menu, results, records and live reload.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, Result};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::ending::Ending;
use super::settings::SettingsMenu;
use super::trace_writer::TraceWriter;
use super::{results, save_run};
use crate::app::audio::{SoundEffect, Soundtrack};
use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::editor::Editor;
use crate::app::file_type::FileType;
use crate::app::modes::{GameMode, NextLevel, Playlist};
use crate::app::notices::Topic;
use crate::app::session::{Phase, Results, Session, TICKS_AFTER_WIN};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::save::Record;
use crate::app::store::watch::Watch;
use crate::app::store::{
    LevelEntry, OutputFile, Overwrite, Recorder, RunSubject, Unlocks, error_summary, library,
    standalone_text,
};
use crate::app::widgets::{self, PauseItem, PauseMenu};
use crate::app::{changes, text_editor};
use crate::level::Level;
use crate::replay::Run;
use crate::sim::{Event, Script, World};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

/// Ticks from the flag to the results.
const RESULTS_AFTER: u32 = 30;

/// After this many deaths with no new checkpoint, "Show me" is offered, once in a level.
const DEATHS_BEFORE_OFFER: u32 = 5;

const RELOADED: &str = "the level changed during the run, so it was not recorded; restart with r";

const PAUSE_MENU: &[(PauseItem, &str)] = &[
    (PauseItem::Resume, "Resume"),
    (PauseItem::Restart, "Restart"),
    (PauseItem::Retry, "Back to the checkpoint"),
    (PauseItem::ShowMe, "Show me"),
    (PauseItem::Edit, "Edit this level"),
    (PauseItem::EditText, "Edit its text (E)"),
    (PauseItem::Settings, "Settings"),
    (PauseItem::Leave, "Leave the level"),
    (PauseItem::Quit, "Quit"),
];

pub struct Play {
    session: Session,
    mode: Box<dyn GameMode>,
    /// Where the level came from. One that came out of a run has none.
    entry: Option<LevelEntry>,
    watch: Watch,
    /// What `--trace` and `--record` asked for.
    trace: Option<TraceWriter>,
    recorder: Recorder,
    has_offered_guide: bool,
    /// The pack's lines for this level, until the player's first move.
    story: Vec<String>,
}

impl Play {
    pub fn new(mode: Box<dyn GameMode>, cx: &mut Context) -> Result<Self> {
        // Shown while the first level is being generated.
        let floor = Level::parse_lenient(&format!("  @\n{0}\n{0}\n{0}", "#".repeat(40)), "").0;
        let mut play = Self { mode, ..Self::resume_from(World::new(floor), Script::default()) };
        match play.mode.next_level()? {
            NextLevel::Level(entry) => play.enter(entry, cx)?,
            NextLevel::Ghost(run) => play.race(*run, cx),
            _ => play.session.phase = Phase::Loading,
        }
        Ok(play)
    }

    /// Goes on from where `script` has brought `world`.
    pub fn resume_from(world: World, script: Script) -> Self {
        Self {
            session: Session::resume(world, script),
            mode: Box::new(Playlist::default()),
            entry: None,
            watch: Watch::default(),
            trace: None,
            recorder: Recorder::default(),
            has_offered_guide: false,
            story: Vec::new(),
        }
    }

    pub fn with_ghost(mut self, ghost: Run) -> Self {
        (self.session.ghost, self.session.is_race) = (Some(ghost), true);
        self
    }

    /// Writes what `--trace` and `--record` ask for.
    pub fn with_outputs(
        mut self,
        trace: Option<&Path>,
        record: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let own = self.watch.paths().chain(self.entry.iter().filter_map(LevelEntry::container));
        let inputs = Vec::from_iter(own.chain(self.mode.input_files()));
        if let Some(path) = record {
            let level = Arc::clone(&self.session.level);
            let subject =
                |entry: &LevelEntry| RunSubject::level(level, path, Some(&entry.proof_path()));
            self.recorder = Recorder::new(path, self.entry.as_ref().map(subject), force, &inputs)?;
        }
        if let Some(path) = trace {
            let target = OutputFile::from_argument(
                path,
                Overwrite::Export(FileType::Trace),
                force,
                &inputs,
            )?;
            self.trace = Some(TraceWriter::Waiting(target.distinct_from(self.recorder.path())?));
        }
        Ok(self)
    }

    fn enter(&mut self, entry: LevelEntry, cx: &mut Context) -> Result<()> {
        let mut watch = Watch::default();
        let level = Arc::new(entry.load_watched(&mut watch)?);
        self.story = entry.story();
        // The recording is of the level that was asked for; the trace goes on.
        if self.entry.replace(entry).is_some() {
            self.recorder = Recorder::default();
        }
        (self.watch, self.has_offered_guide) = (watch, false);
        cx.notices.clear(Topic::File);
        cx.save.adopt_old_records(&level).into_iter().for_each(|notice| cx.notify(notice));
        self.session = Session::start(level, cx);
        self.session.ghost = cx.save.ghost(&self.session.level);
        self.warn(cx);
        Ok(())
    }

    /// Starts a run's level, against its ghost.
    fn race(&mut self, run: Run, cx: &mut Context) {
        let Some(level) = run.level() else { return };
        self.session = Session::start(level.clone().into(), cx);
        (self.entry, self.session.ghost, self.session.is_race) = (None, Some(run), true);
    }

    fn warn(&self, cx: &mut Context) {
        let warnings = World::new(Arc::clone(&self.session.level)).warnings();
        cx.notices.clear(Topic::FileWarning);
        if let Some((entry, warning)) = self.entry.as_ref().zip(warnings.first()) {
            let more = Some(warnings.len() - 1)
                .filter(|&more| more > 0)
                .map(|more| format!(" (and {more} more)"));
            let text = format!("warning: {}:{warning}{}", entry.label(), more.unwrap_or_default());
            cx.notices.show(Some(Topic::FileWarning), text);
        }
    }

    fn record(&mut self, cx: &mut Context) {
        let is_finished = matches!(self.session.phase, Phase::Finished(_));
        cx.record(&mut self.recorder, is_finished, || self.session.run().context(RELOADED));
    }

    /// Saves the result of a level that has just been finished.
    fn finish(&mut self, cx: &mut Context) {
        self.record(cx);
        if !self.mode.keeps_records() {
            return;
        }
        let (session, assisted) = (&self.session, self.session.is_assisted());
        let world = session.world();
        let result = Record {
            name: session.level.name().into(),
            ticks: (!assisted).then_some(world.state_since),
            assisted_ticks: assisted.then_some(world.state_since),
            coins: world.coins(),
            deaths: world.deaths(),
            secrets: world.secrets(),
        };
        let run = session.run().filter(|_| !assisted);
        self.mode.keep_run(run.as_ref());
        let error = cx.save.finish_level(&session.level, result, run);
        let unlock =
            Unlocks::update_scarves(&library::campaign(&cx.home), &mut cx.save, &mut cx.settings);
        error.into_iter().chain(unlock).for_each(|notice| cx.notify(notice));
    }

    /// The results once they show, and for how long they have been counting up.
    fn results(&self, cx: &Context) -> Option<(Results, u32)> {
        let Phase::Finished(results) = self.session.phase else { return None };
        let age = self.session.state_age().checked_sub(RESULTS_AFTER)?;
        Some((results, if cx.settings.reduced_motion { TICKS_AFTER_WIN } else { age }))
    }

    fn stars(&self, cx: &Context) -> Option<u32> {
        self.results(cx).and_then(|(results, age)| results.stars(self.session.world(), age))
    }

    fn restart(&mut self, cx: &mut Context) {
        self.mode.restart(self.session.world(), cx);
        self.session.restart(cx);
        if self.entry.is_some() {
            self.session.ghost = cx.save.ghost(&self.session.level);
        }
        self.check_game_over();
    }

    fn check_game_over(&mut self) {
        if self.mode.is_game_over() {
            self.session.phase = Phase::GameOver;
        }
    }

    fn next_level(&mut self, cx: &mut Context) -> Next {
        loop {
            match self.mode.next_level() {
                Ok(NextLevel::Level(entry)) => match self.enter(entry, cx) {
                    Ok(()) => return Next::Stay,
                    Err(error) => cx.notify(format!("Skipped {}", error_summary(&error))),
                },
                Ok(NextLevel::Ghost(run)) => {
                    self.race(*run, cx);
                    return Next::Stay;
                }
                Ok(NextLevel::Wait) => {
                    self.session.phase = Phase::Loading;
                    return Next::Stay;
                }
                Ok(NextLevel::Ending(pack)) => return Next::swap(Ending::new(&pack, cx)),
                Ok(NextLevel::Back) => return Next::Back,
                Err(error) => {
                    cx.report_failure(&error);
                    return Next::Back;
                }
            }
        }
    }

    fn pause(&mut self, cx: &mut Context) {
        cx.controller.release_all();
        let mut menu = PauseMenu::new(PAUSE_MENU);
        let path = self.entry.as_ref().and_then(LevelEntry::path);
        menu.note = match (path, &self.entry) {
            (Some(path), _) => path.display().to_string(),
            (None, Some(entry)) => format!("{}: E edits a copy", entry.label()),
            (None, None) => "From a run: E edits a copy".into(),
        };
        self.session.phase = Phase::Paused(menu);
    }

    fn choose(&mut self, item: PauseItem, cx: &mut Context) -> Next {
        match item {
            PauseItem::Resume => self.session.unpause(),
            PauseItem::Restart => self.restart(cx),
            PauseItem::Retry => self.session.retry(),
            PauseItem::ShowMe if !self.session.level.has_goal() => {
                cx.notify("This level has no flag to find a way to.")
            }
            PauseItem::ShowMe => {
                let proof = self.entry.as_ref().and_then(|entry| entry.proof()?.ok());
                self.session.show_me(proof, cx);
            }
            PauseItem::Edit => return self.edit(cx),
            PauseItem::EditText => self.edit_text(cx),
            PauseItem::Settings => return Next::open(SettingsMenu::new(cx)),
            PauseItem::Leave => return Next::Back,
            PauseItem::Quit => return Next::Quit,
        }
        Next::Stay
    }

    /// Opens the level's file in the user's text editor, at the player's row. A level that has no file
    /// of its own is copied to the user's folder, and the copy is played from then on.
    fn edit_text(&mut self, cx: &mut Context) {
        let level = Arc::clone(&self.session.level);
        if self.entry.as_ref().and_then(LevelEntry::path).is_none() {
            let stem = self.entry.as_ref().map_or("my-level".into(), LevelEntry::short_name);
            let copy = library::copy_for_user(&cx.home, &stem, &level).and_then(|path| {
                let entry = self.entry.insert(LevelEntry::on_disk(&path));
                entry
                    .load_watched(&mut self.watch)
                    .map(|_| format!("Now playing your copy, {}", path.display()))
            });
            cx.notify(copy.unwrap_or_else(|error| error_summary(&error)));
        }
        let Some((entry, path)) = self.entry.as_ref().and_then(|it| Some((it, it.path()?))) else {
            return;
        };
        // The rows of an imported map are not lines of its file.
        let row = self.session.world().feet_tile().1.min(level.map.rows - 1).max(0);
        let line = entry.editable_path().and_then(|_| level.line_of_row(row));
        cx.command = Some(text_editor::command(path, line));
        if let Phase::Paused(_) = self.session.phase {
            self.session.unpause();
        }
    }

    /// Opens the editor: on the file, or on a copy of a level that has none.
    fn edit(&self, cx: &mut Context) -> Next {
        let editor = match &self.entry {
            Some(entry) => Editor::for_entry(&cx.home, entry),
            None => Editor::for_copy(
                &cx.home,
                "my-level",
                standalone_text(&self.session.level).as_bytes(),
            ),
        };
        editor.map(Next::open).unwrap_or_else(|error| {
            cx.notify(error_summary(&error));
            Next::Stay
        })
    }
}

/// Draws lines of the story in a card at the top, or at the bottom if the player is in the way.
fn draw_story(buffer: &mut Buffer, story: &[String], cx: &Context) {
    let Some((area, player)) = cx.notices.keep_clear.filter(|_| !story.is_empty()) else { return };
    let height = (story.len() as u16 + 2).min(area.height);
    let y = if player.y > area.y + height + 1 { area.y + 1 } else { area.bottom() - height };
    let lines = Vec::from_iter(story.iter().map(|line| Line::from(line.as_str()).centered()));
    widgets::card(buffer, Rect { y, height, ..area }.intersection(area), "", &lines);
}

impl Screen for Play {
    fn screen_options(&self) -> ScreenOptions {
        self.session.screen_options()
    }

    fn soundtrack(&self) -> Soundtrack {
        self.session.soundtrack()
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let is_restart =
            !key.ctrl && cx.settings.bindings.action(key.code) == Some(Action::Restart);
        match (&mut self.session.phase, key.code) {
            (Phase::Loading | Phase::Finished(_) | Phase::GameOver, KeyCode::Esc) => {
                return Next::Back;
            }
            (Phase::Finished(_) | Phase::GameOver, KeyCode::Enter) => return self.next_level(cx),
            (Phase::Loading | Phase::GameOver, _) => {}
            (Phase::Showing(_), KeyCode::Enter | KeyCode::Esc) => self.session.stop_showing(),
            (_, KeyCode::Char('e')) if key.shift && !key.ctrl => self.edit_text(cx),
            _ if is_restart => self.restart(cx),
            (Phase::Paused(menu), _) => {
                return menu.key(key).map_or(Next::Stay, |item| self.choose(item, cx));
            }
            (Phase::Showing(_), _) => {}
            (Phase::Finished(_), _) => save_run::key(key, self.session.level.name(), cx, || {
                self.session.run().context(RELOADED)
            }),
            (Phase::Ready | Phase::Playing, KeyCode::Esc) => self.pause(cx),
            (Phase::Ready | Phase::Playing, _) => self.session.key(key, cx),
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if let Phase::Loading = self.session.phase {
            return self.next_level(cx);
        }
        let stars_before = self.stars(cx);
        // A script that reads the trace may never press a key.
        if self.trace.is_some()
            && matches!(self.session.phase, Phase::Ready)
            && self.session.world().tick() == 0
        {
            self.session.phase = Phase::Playing;
        }
        let Some(events) = self.session.tick(keyboard, cx) else { return Next::Stay };
        self.story.clear();
        if let Some(stars @ 1..) = self.stars(cx).filter(|&stars| Some(stars) != stars_before) {
            cx.play_sounds([SoundEffect::Star(stars - 1)]);
        }
        self.trace = self.trace.take().and_then(|tracer| {
            tracer.write(self.session.world()).inspect_err(|error| cx.report_failure(error)).ok()
        });
        if events.contains(&Event::Won) {
            self.finish(cx);
        }
        let is_stuck =
            self.session.deaths_here >= DEATHS_BEFORE_OFFER && self.session.level.has_goal();
        if is_stuck && !std::mem::replace(&mut self.has_offered_guide, true) {
            cx.notify("Stuck? Press Esc and choose \"Show me\": a ghost goes the way.");
        }
        self.mode.observe(self.session.world(), &events, self.session.is_assisted(), cx);
        self.check_game_over();
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        self.session.poll(cx);
        let Some(entry) = self.entry.as_ref().filter(|_| self.watch.changed()) else { return };
        self.watch = Watch::default();
        match entry.load_watched(&mut self.watch) {
            Ok(level) => {
                let mut changes =
                    cx.settings.bindings.name_keys(&changes::describe(&self.session.level, &level));
                let story = entry.story();
                if self.session.world().tick() == 0 && story != self.story {
                    (self.story, changes) = (story, format!("the story; {changes}"));
                }
                cx.notices.show(Some(Topic::File), format!("Reloaded: {changes}"));
                self.session.ghost = cx.save.ghost(&level);
                self.session.reload(level.into(), cx);
                self.warn(cx);
            }
            Err(error) => {
                let text =
                    format!("{}\nThe last good version is still running.", error_summary(&error));
                cx.notices.pin(Topic::File, text);
                cx.notices.clear(Topic::FileWarning);
            }
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        cx.controller.release_all();
        // A frozen picture is there to be looked at.
        if self.screen_options().is_steering && !self.session.timeline.frozen {
            self.pause(cx);
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.session.update_assist(cx);
    }

    fn close(&mut self, cx: &mut Context) {
        self.mode.close(cx);
        cx.notices.clear(Topic::File);
        if !matches!(self.session.phase, Phase::Loading | Phase::Finished(_)) {
            self.record(cx);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.session.view.scene.stars = self.stars(cx);
        self.session.draw(buffer, frame, cx, self.mode.status(self.session.world()));
        let mode = self.mode.as_ref();
        match (&self.session.phase, self.results(cx)) {
            (_, Some((results, age))) => results.draw(buffer, self.session.world(), age, mode),
            (Phase::Loading, _) => {
                _ = widgets::card(
                    buffer,
                    buffer.area,
                    "",
                    &["Making a level, and proving it…".into()],
                )
            }
            (Phase::Paused(menu), _) => menu.draw(buffer),
            (Phase::Ready, _) if !cx.debug => draw_story(buffer, &self.story, cx),
            (Phase::GameOver, _) if !self.screen_options().is_running => {
                results::draw_loss(buffer, mode)
            }
            _ => {}
        }
        let keys = match self.session.phase {
            Phase::Ready | Phase::Playing | Phase::Showing(_) => return,
            Phase::Loading => vec![("Esc", "back")],
            Phase::Paused(_) => PauseMenu::HINTS.into(),
            Phase::Finished(_) | Phase::GameOver => results::keys(mode),
        };
        widgets::game_footer(buffer, self.session.view.status_text(buffer.area.width), &keys);
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let edit = widgets::help_rows(&[("E", "open the level's file in your text editor")]);
        [Session::help(cx), edit, save_run::KEYS.help()].concat()
    }
}

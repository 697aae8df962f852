//! Playing a level, or a list of them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, Result};
use ratatui::buffer::Buffer;

use super::editor::Editor;
use super::ending::Ending;
use super::keepsake;
use super::results::{self, Results};
use super::settings::SettingsMenu;
use super::timeline::{DEBUG_KEYS, Timeline};
use super::tracer::Tracer;
use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::courses::{Course, Onward, Playlist};
use crate::app::cues::Cue;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::save::Record;
use crate::app::store::watch::Watch;
use crate::app::store::{Entry, Over, Recorder, Subject, Target, Wardrobe, library, summary};
use crate::app::views::LevelView;
use crate::app::widgets::{self, Pause, PauseItem};
use crate::contents::Contents;
use crate::level::Level;
use crate::replay::Run;
use crate::sim::{Event, Script, State, World};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

/// How long the flag is celebrated before the results, and before all comes to rest.
const RESULTS_AFTER: u32 = 30;
const REST_AFTER: u32 = 100;
/// How much is shown of a death that ends a course.
const LAST_DEATH: u32 = 12;

const RELOADED: &str = "the level changed during the run, so it was not recorded; restart with r";

const PAUSE_MENU: &[(PauseItem, &str)] = &[
    (PauseItem::Resume, "Resume"),
    (PauseItem::Restart, "Restart"),
    (PauseItem::Edit, "Edit this level"),
    (PauseItem::Settings, "Settings"),
    (PauseItem::Leave, "Leave the level"),
    (PauseItem::Quit, "Quit"),
];

pub struct Play {
    course: Box<dyn Course>,
    /// Whether its next level is still being made.
    waiting: bool,
    /// A level that came out of a run has none.
    entry: Option<Entry>,
    level: Arc<Level>,
    view: LevelView,
    timeline: Timeline<World>,
    watch: Watch,
    /// What is wrong with the file, while the last good level runs on.
    trouble: Option<String>,
    /// Whether the level has changed under this run, so that its inputs no longer tell the story.
    reloaded: bool,
    ghost: Option<Run>,
    pause: Pause,
    results: Option<Results>,
    /// What `--trace` asked for.
    trace: Option<Tracer>,
    recorder: Recorder,
}

/// What is shown while the first level is being made.
fn waiting_room() -> World {
    World::new(Level::draft(&format!("  @\n{0}\n{0}\n{0}", "#".repeat(40)), "").0)
}

impl Play {
    pub fn new(course: Box<dyn Course>, cx: &mut Context) -> Result<Self> {
        let mut play = Self { course, ..Self::taking_over(waiting_room(), Script::default()) };
        match play.course.onward()? {
            Onward::Level(entry) => play.enter(entry, cx)?,
            _ => play.waiting = true,
        }
        Ok(play)
    }

    /// Writes what `--trace` and `--record` ask for.
    pub fn writing(
        mut self,
        trace: Option<&Path>,
        record: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        if let Some(path) = record {
            let subject = |entry: &Entry| {
                Subject::level(Arc::clone(&self.level), path, Some(&entry.proof_path()))
            };
            self.recorder = Recorder::new(path, self.entry.as_ref().map(subject), force)?;
        }
        let target = |path| {
            Target::named(path, Over::Export(Contents::Trace), force)?
                .apart_from(self.recorder.path())
        };
        self.trace = trace.map(target).transpose()?.map(Tracer::Waiting);
        Ok(self)
    }

    fn enter(&mut self, entry: Entry, cx: &mut Context) -> Result<()> {
        let mut watch = Watch::default();
        self.level = entry.load_under(&mut watch)?.into();
        // The recording is of the level that was asked for; the trace goes on.
        if self.entry.replace(entry).is_some() {
            self.recorder = Recorder::default();
        }
        (self.watch, self.trouble, self.waiting) = (watch, None, false);
        cx.save.adopt_old_records(&self.level).into_iter().for_each(|notice| cx.notify(notice));
        self.warn(cx);
        self.restart(cx);
        Ok(())
    }

    /// Goes on from where `script` has brought `world`.
    pub fn taking_over(world: World, script: Script) -> Self {
        Self {
            course: Box::new(Playlist::default()),
            waiting: false,
            entry: None,
            level: Arc::clone(&world.stage.level),
            view: LevelView::new(world),
            timeline: Timeline::new(script),
            watch: Watch::default(),
            trouble: None,
            reloaded: false,
            ghost: None,
            pause: Pause::new(PAUSE_MENU),
            results: None,
            trace: None,
            recorder: Recorder::default(),
        }
    }

    /// Races against `ghost`.
    pub fn racing(self, ghost: Run) -> Self {
        Self { ghost: Some(ghost), ..self }
    }

    fn warn(&self, cx: &mut Context) {
        if let Some(warning) = World::new(Arc::clone(&self.level)).warnings().first() {
            cx.notify(format!(
                "warning: {}:{warning}",
                self.entry.as_ref().map(Entry::label).unwrap_or_default()
            ));
        }
    }

    /// The level at its start, under the assists that are on.
    fn fresh_world(&self, cx: &Context) -> World {
        let mut level = Arc::clone(&self.level);
        if cx.settings.no_deaths() {
            Arc::make_mut(&mut level).tuning.invincible = true;
        }
        World::new(level)
    }

    fn restart(&mut self, cx: &mut Context) {
        (self.view, self.timeline) =
            (LevelView::new(self.fresh_world(cx)), Timeline::new(Script::default()));
        (self.results, self.reloaded) = (None, false);
        self.pause.close();
        if self.entry.is_some() {
            self.ghost = cx.save.ghost(&self.level);
        }
        cx.pilot.let_go();
    }

    /// Goes on in a level whose file has changed.
    fn carry_on(&mut self, cx: &mut Context) {
        if self.results.is_some() {
            return self.restart(cx);
        }
        let mut world = self.fresh_world(cx);
        world.carry_over(&self.view.world);
        self.view.world = world;
        self.timeline.forget();
        self.reloaded = true;
    }

    fn run(&self) -> Option<Run> {
        (!self.reloaded).then(|| {
            Run::record(Arc::clone(&self.view.world.stage.level), self.timeline.script.clone())
        })
    }

    fn record(&mut self, cx: &mut Context) {
        let mut recorder = std::mem::take(&mut self.recorder);
        cx.record(&mut recorder, self.results.is_some(), || self.run().context(RELOADED));
        self.recorder = recorder;
    }

    fn is_assisted(&self) -> bool {
        self.timeline.tampered
            || self.reloaded
            || self.view.world.level().tuning != self.level.tuning
    }

    fn finish(&mut self, cx: &mut Context) {
        let (run, world) = (self.run(), &self.view.world);
        let assisted = self.is_assisted();
        self.results = Some(Results {
            best_before: cx.save.record(&self.level).and_then(|record| record.ticks),
            assisted,
        });
        let time = Some(world.since);
        let (ticks, assisted_ticks) = if assisted { (None, time) } else { (time, None) };
        let result = Record {
            name: self.level.name().into(),
            ticks,
            assisted_ticks,
            coins: world.coins(),
            deaths: world.deaths(),
            secrets: world.secrets(),
        };
        self.record(cx);
        if self.course.keeps_records() {
            let trouble = cx.save.finish_level(&self.level, result, run.filter(|_| !assisted));
            let prize =
                Wardrobe::take_stock(&library::campaign(&cx.home), &mut cx.save, &mut cx.settings);
            trouble.into_iter().chain(prize).for_each(|notice| cx.notify(notice));
        }
    }

    /// For how long the results have been counting up, once they show.
    fn results_age(&self, cx: &Context) -> Option<u32> {
        let world = &self.view.world;
        let age =
            self.results.as_ref().and((world.tick() - world.since).checked_sub(RESULTS_AFTER))?;
        Some(if cx.settings.reduced_motion() { REST_AFTER } else { age })
    }

    fn stars(&self, cx: &Context) -> Option<u32> {
        self.results.as_ref()?.stars(&self.view.world, self.results_age(cx)?)
    }

    /// Whether the course is lost, and the last death has been seen.
    fn is_over(&self) -> bool {
        let world = &self.view.world;
        self.course.is_lost()
            && (world.state() != State::Dead || world.tick() >= world.since + LAST_DEATH)
    }

    fn try_again(&mut self, cx: &mut Context) {
        self.course.restart(&self.view.world, cx);
        self.restart(cx);
    }

    fn onward(&mut self, cx: &mut Context) -> Next {
        loop {
            match self.course.onward() {
                Ok(Onward::Level(entry)) => match self.enter(entry, cx) {
                    Ok(()) => return Next::Stay,
                    Err(error) => cx.notify(format!("Skipped {}", summary(&error))),
                },
                Ok(Onward::Wait) => {
                    self.waiting = true;
                    return Next::Stay;
                }
                Ok(Onward::Ending(pack)) => return Next::swap(Ending::new(&pack, cx)),
                Ok(Onward::Back) => return Next::Back,
                Err(error) => {
                    cx.fail(&error);
                    return Next::Back;
                }
            }
        }
    }

    fn choose(&mut self, item: PauseItem, cx: &mut Context) -> Next {
        match item {
            PauseItem::Resume => {}
            PauseItem::Restart => self.try_again(cx),
            PauseItem::Edit => return self.edit(cx),
            PauseItem::Settings => return Next::open(SettingsMenu::new(cx)),
            PauseItem::Leave => return Next::Back,
            PauseItem::Quit => return Next::Quit,
        }
        Next::Stay
    }

    /// Opens the editor: on the file, or on a copy of a level that has none.
    fn edit(&self, cx: &mut Context) -> Next {
        let editor = match &self.entry {
            Some(entry) => Editor::on(&cx.home, entry),
            None => Editor::on_copy(&cx.home, "my-level", self.level.text.as_bytes()),
        };
        editor.map(Next::open).unwrap_or_else(|error| {
            cx.notify(summary(&error));
            Next::Stay
        })
    }
}

impl Screen for Play {
    fn needs(&self) -> Needs {
        let world = &self.view.world;
        let resting = self.results.is_some() && world.tick() > world.since + REST_AFTER;
        let ticks = self.waiting
            || !(self.pause.is_open() || resting || self.is_over()) && self.timeline.is_running();
        Needs {
            ticks,
            steering: !self.pause.is_open() && self.results.is_none() && !self.is_over(),
            ..Needs::default()
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let action = cx.settings.bindings.action(key.code).filter(|_| !key.ctrl);
        match key.code {
            KeyCode::Esc if self.waiting || self.course.is_lost() => return Next::Back,
            _ if self.waiting => {}
            KeyCode::Enter if self.course.is_lost() => return self.onward(cx),
            _ if self.course.is_lost() => {}
            _ if action == Some(Action::Restart) => self.try_again(cx),
            _ if self.pause.is_open() => {
                return self.pause.key(key).map_or(Next::Stay, |item| self.choose(item, cx));
            }
            KeyCode::Enter if self.results.is_some() => return self.onward(cx),
            KeyCode::Esc if self.results.is_some() => return Next::Back,
            _ if self.results.is_some() => {
                keepsake::key(key, self.level.name(), cx, || self.run().context(RELOADED))
            }
            KeyCode::Esc => self.interrupt(cx),
            _ if action.is_none() && self.timeline.key(key, &mut self.view.world, cx) => {
                cx.pilot.other_key()
            }
            _ => cx.pilot.press(action, key),
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if self.waiting {
            return self.onward(cx);
        }
        if !self.timeline.is_running() || self.is_over() {
            return Next::Stay;
        }
        let input =
            cx.pilot.steer(&self.view.world, keyboard, &cx.settings.bindings, cx.settings.scheme());
        if self.view.world.state() != State::Won {
            self.timeline.record(&self.view.world, input);
            self.timeline.tampered |= cx.settings.speed() < 1.0;
        }
        let stars_before = self.stars(cx);
        let events = self.view.step(input);
        cx.sound(events.iter().filter_map(Cue::in_level));
        if let Some(stars @ 1..) = self.stars(cx).filter(|&stars| Some(stars) != stars_before) {
            cx.sound([Cue::Star(stars - 1)]);
        }
        cx.pilot.observe(&self.view.world, &events);
        if cx.pilot.has_overshot() && !std::mem::replace(&mut cx.hinted, true) {
            let down = cx.settings.bindings.label(Action::Down);
            cx.notify(format!(
                "Too far? {down} stops at once, and Shift with ← or → steps one tile."
            ));
        }
        self.trace = self.trace.take().and_then(|tracer| {
            tracer.write(&self.view.world).inspect_err(|error| cx.fail(error)).ok()
        });
        if events.contains(&Event::Won) {
            self.timeline.frozen = false;
            self.finish(cx);
        }
        self.course.observe(&self.view.world, &events, self.is_assisted(), cx);
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        self.timeline.frozen &= cx.debug;
        let Some(entry) = self.entry.as_ref().filter(|_| self.watch.changed()) else { return };
        self.watch = Watch::default();
        match entry.load_under(&mut self.watch) {
            Ok(level) => {
                (self.level, self.trouble) = (Arc::new(level), None);
                self.ghost = cx.save.ghost(&self.level);
                self.carry_on(cx);
                self.warn(cx);
            }
            Err(error) => {
                self.trouble =
                    Some(format!("{}\nThe last good version is still running.", summary(&error)))
            }
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        cx.pilot.let_go();
        if self.results.is_none()
            && !self.timeline.frozen
            && !self.waiting
            && !self.course.is_lost()
        {
            self.pause.open();
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        let invincible = cx.settings.no_deaths() || self.level.tuning.invincible;
        if self.view.world.level().tuning.invincible != invincible && self.results.is_none() {
            self.view.world.set_invincible(invincible);
            self.timeline.forget();
            self.reloaded = true;
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.course.close(cx);
        if self.results.is_none() && !self.waiting {
            self.record(cx);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let shown_for = self.results_age(cx);
        self.view.scene.heading = cx.pilot.heading();
        self.view.scene.stars = self.stars(cx);
        self.view.draw(buffer, frame, cx, self.ghost.as_ref().filter(|_| self.results.is_none()));
        if cx.debug {
            widgets::status(
                buffer,
                widgets::split_bottom(buffer.area, 1).1,
                self.view.facts(buffer.area.width),
                &self.timeline.hints(),
            );
        } else {
            self.view.draw_status(buffer, cx, self.course.status(&self.view.world));
        }
        let world = &self.view.world;
        if self.waiting {
            widgets::card(buffer, buffer.area, "", &["Making a level, and proving it…".into()]);
        } else if self.is_over() {
            results::draw_loss(buffer, self.course.as_ref());
        } else if let Some((results, age)) = self.results.as_ref().zip(shown_for) {
            results.draw(buffer, world, age, self.course.as_ref());
        }
        self.pause.draw(buffer);
        widgets::notices(buffer, self.trouble.iter().map(String::as_str));
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        [cx.pilot.help(&cx.settings.bindings), keepsake::KEYS.help(), DEBUG_KEYS.help()].concat()
    }
}

//! A level being played by hand. The game and the editor's playtest are both built on it.

mod guide;
mod timeline;

use std::sync::Arc;

use guide::{GUIDE_SPEED, Guide, Progress, Trail};
use ratatui::buffer::Buffer;
use ratatui::text::Span;
pub use timeline::{DEBUG_KEYS, Timeline};

use super::audio::{SoundEffect, Soundtrack};
use super::changes::Glint;
use super::context::Context;
use super::controls::Action;
use super::shell::ScreenOptions;
use super::views::LevelView;
use super::widgets::{self, PauseMenu};
use crate::level::Level;
use crate::replay::Run;
use crate::scene::draw_ghost;
use crate::sim::{Event, Input, Script, State, World};
use crate::terminal::{Frame, Key, Keyboard};

/// For how many ticks the world runs on after the flag, and after the last life is lost.
pub const TICKS_AFTER_WIN: u32 = 100;
const TICKS_AFTER_LOSS: u32 = 12;

pub enum Phase {
    /// The next level is still being generated.
    Loading,
    /// The world and its clock wait for the first key.
    Ready,
    Playing,
    Paused(PauseMenu),
    /// A ghost shows the way, while the player waits at the checkpoint.
    Showing(Box<Guide>),
    Finished(Results),
    GameOver,
}

/// How a finished level compares.
#[derive(Clone, Copy)]
pub struct Results {
    pub best_before: Option<u32>,
    pub assisted: bool,
}

pub struct Session {
    pub phase: Phase,
    /// The level as its file has it, with no assist.
    pub level: Arc<Level>,
    pub view: LevelView,
    pub timeline: Timeline<World>,
    pub ghost: Option<Run>,
    /// Whether the ghost was asked for, and so shows whatever the settings say.
    pub is_race: bool,
    /// Whether the level has changed during this attempt, so that its inputs no longer replay.
    has_changed: bool,
    /// Whether the next tick gives up this life.
    retries: bool,
    /// While the way is to be shown after the next respawn: the level's proof, if it has one.
    wanted_guide: Option<Option<Run>>,
    trail: Trail,
    /// The deaths since the last new checkpoint.
    pub deaths_here: u32,
}

impl Session {
    /// Goes on from where `script` has brought `world`.
    pub fn resume(world: World, script: Script) -> Self {
        Self {
            phase: Phase::Playing,
            level: Arc::clone(&world.statics.level),
            view: LevelView::new(world),
            timeline: Timeline::new(script),
            ghost: None,
            is_race: false,
            has_changed: false,
            retries: false,
            wanted_guide: None,
            trail: Trail::default(),
            deaths_here: 0,
        }
    }

    /// Starts a level, with the assists that are on. One with no goal has no clock, and so does not wait.
    pub fn start(level: Arc<Level>, cx: &mut Context) -> Self {
        cx.controller.release_all();
        let phase = if level.has_goal() { Phase::Ready } else { Phase::Playing };
        Self {
            phase,
            level: Arc::clone(&level),
            ..Self::resume(new_world(level, cx), Script::default())
        }
    }

    pub fn restart(&mut self, cx: &mut Context) {
        *self = Self {
            ghost: self.ghost.take(),
            is_race: self.is_race,
            ..Self::start(Arc::clone(&self.level), cx)
        };
    }

    /// Swaps in a new version of the level, and keeps the player where they are.
    pub fn reload(&mut self, level: Arc<Level>, cx: &mut Context) {
        self.stop_showing();
        self.trail = Trail::default();
        let glint = Glint::new(std::mem::replace(&mut self.level, Arc::clone(&level)), &level);
        if matches!((&self.phase, self.world().tick()), (Phase::Ready, 0) | (Phase::Finished(_), _))
        {
            self.restart(cx);
        } else {
            self.carry_over(cx);
            self.note_change();
        }
        self.view.glint = Some(glint);
    }

    fn carry_over(&mut self, cx: &Context) {
        let old = std::mem::replace(&mut self.view.world, new_world(Arc::clone(&self.level), cx));
        self.view.world.carry_over(&old);
    }

    /// Follows a change of the assist in the settings.
    pub fn update_assist(&mut self, cx: &Context) {
        let invincible = cx.settings.no_deaths || self.level.tuning.invincible;
        let is_finished = matches!(self.phase, Phase::Finished(_));
        if self.world().level().tuning.invincible != invincible && !is_finished {
            self.view.world.change_level(|level| level.tuning.invincible = invincible);
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        self.timeline.clear();
        // Before the first tick there is nothing that a replay could get wrong.
        self.has_changed = self.world().tick() > 0;
    }

    pub fn world(&self) -> &World {
        &self.view.world
    }

    /// This attempt so far, unless the level has changed during it.
    pub fn run(&self) -> Option<Run> {
        let level = Arc::clone(&self.world().statics.level);
        (!self.has_changed).then(|| Run::record(level, self.timeline.script.clone()))
    }

    pub fn is_assisted(&self) -> bool {
        self.timeline.assisted
            || self.has_changed
            || self.world().level().tuning != self.level.tuning
    }

    /// Ticks since the player died, came back or won.
    pub fn state_age(&self) -> u32 {
        self.world().tick() - self.world().state_since
    }

    pub fn screen_options(&self) -> ScreenOptions {
        let is_running = match self.phase {
            Phase::Loading | Phase::Showing(_) => true,
            Phase::Ready | Phase::Playing => self.timeline.is_running(),
            Phase::Paused(_) => false,
            Phase::Finished(_) => self.state_age() <= TICKS_AFTER_WIN,
            Phase::GameOver => {
                self.world().state() == State::Dead && self.state_age() < TICKS_AFTER_LOSS
            }
        };
        ScreenOptions {
            is_running,
            is_steering: matches!(self.phase, Phase::Ready | Phase::Playing),
            speed: if let Phase::Showing(_) = self.phase {
                GUIDE_SPEED
            } else {
                self.timeline.speed()
            },
            ..ScreenOptions::default()
        }
    }

    pub fn soundtrack(&self) -> Soundtrack {
        let is_paused = matches!(self.phase, Phase::Loading | Phase::Paused(_));
        Soundtrack::of_world(self.world()).unless_paused(is_paused || self.timeline.frozen)
    }

    /// Goes on after a pause.
    pub fn unpause(&mut self) {
        let waits = self.world().tick() == 0 && self.level.has_goal();
        self.phase = if waits { Phase::Ready } else { Phase::Playing };
    }

    /// Goes back to the checkpoint, at the cost of a death.
    pub fn retry(&mut self) {
        (self.phase, self.retries, self.timeline.frozen) = (Phase::Playing, true, false);
    }

    /// Shows the way from the checkpoint to the next, after going back there.
    pub fn show_me(&mut self, proof: Option<Run>, cx: &mut Context) {
        self.wanted_guide = Some(proof);
        let world = self.world();
        match world.state() == State::Alive && world.after_retry().body() == world.body() {
            true => self.start_guide(cx),
            false => self.retry(),
        }
    }

    fn start_guide(&mut self, cx: &mut Context) {
        match self.wanted_guide.take().map(|proof| Guide::new(self.world(), proof)) {
            Some(Ok(guide)) => self.phase = Phase::Showing(Box::new(guide)),
            Some(Err(error)) => cx.notify(format!("The search could not start: {error}")),
            None => {}
        }
    }

    /// Hands back to the player, with everything as it was at the ghost's first key.
    pub fn stop_showing(&mut self) {
        let Phase::Showing(guide) = &mut self.phase else { return };
        for _ in 0..guide.idle_start {
            self.timeline.record(&self.view.world, Input::NONE);
            self.view.step(Input::NONE);
        }
        (self.trail, self.phase) = (std::mem::take(&mut guide.trail), Phase::Ready);
    }

    fn tick_guide(&mut self, cx: &mut Context) {
        let Phase::Showing(guide) = &mut self.phase else { return };
        let progress = guide.tick();
        self.timeline.assisted |= !guide.trail.is_empty();
        let text = match progress {
            Progress::Going => return,
            Progress::Done => "Your turn: follow the dots. A ring is a jump, and a cross a dash.",
            Progress::NotFound => {
                "No way on was found from here. {restart} starts the level again."
            }
        };
        self.stop_showing();
        cx.notify(cx.settings.bindings.name_keys(text));
    }

    /// Takes a key that steers the player, or a debug key.
    pub fn key(&mut self, key: Key, cx: &mut Context) {
        let statics = Arc::clone(&self.world().statics);
        match cx.settings.bindings.action(key.code).filter(|_| !key.ctrl) {
            None if self.timeline.key(key, &mut self.view.world, cx) => {
                cx.controller.interrupt_repeats();
                if let Phase::Ready = self.phase {
                    self.phase = Phase::Playing;
                }
                // Rewinding past a change to the level does not undo the change.
                if !Arc::ptr_eq(&statics, &self.world().statics) {
                    self.carry_over(cx);
                }
            }
            action => cx.controller.press(action, key),
        }
    }

    /// Advances by a tick, unless time is stopped.
    pub fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Option<Vec<Event>> {
        if !self.screen_options().is_running {
            return None;
        } else if let Phase::Showing(_) = self.phase {
            self.tick_guide(cx);
            return None;
        }
        let input = cx.controller.next_input(
            &self.view.world,
            keyboard,
            &cx.settings.bindings,
            cx.settings.keys,
        );
        let input = if std::mem::take(&mut self.retries) { Input::RETRY } else { input };
        self.view.scene.look = cx.controller.look(self.world(), keyboard.now());
        if let Phase::Ready = self.phase {
            if input == Input::NONE {
                self.view.idle();
                return None;
            }
            self.phase = Phase::Playing;
        }
        if self.world().state() != State::Won {
            self.timeline.record(&self.view.world, input);
            self.timeline.assisted |= cx.settings.speed < 1.0;
        }
        let events = self.view.step(input);
        cx.play_sounds(events.iter().filter_map(SoundEffect::for_level_event));
        if self.view.contacts.last_new(self.world().tick()) == Some(self.world().tick())
            || events.contains(&Event::Died)
        {
            self.timeline.note_event();
        }
        cx.controller.observe(self.world(), &events);
        if cx.controller.has_ever_overshot()
            && !std::mem::replace(&mut cx.has_shown_stop_hint, true)
        {
            let down = cx.settings.bindings.label(Action::Down);
            cx.notify(format!(
                "Too far? {down} stops at once, and Shift with ← or → steps one tile."
            ));
        }
        self.deaths_here += u32::from(events.contains(&Event::Died));
        if events.iter().any(|event| matches!(event, Event::Checkpoint(_))) {
            (self.deaths_here, self.trail) = (0, Trail::default());
        } else if events.contains(&Event::Respawned) {
            self.start_guide(cx);
        }
        if events.contains(&Event::Won) {
            let best_before = cx.save.record(&self.level).and_then(|record| record.ticks);
            self.phase = Phase::Finished(Results { best_before, assisted: self.is_assisted() });
            self.timeline.release();
        }
        Some(events)
    }

    /// Hiding the debug bounds lets time run again.
    pub fn poll(&mut self, cx: &Context) {
        if !cx.debug {
            self.timeline.release();
        }
    }

    /// Tells the view what it cannot see in the world.
    pub fn prepare_view(&mut self, cx: &Context) {
        self.view.scene.heading = cx.controller.heading();
        self.view.is_full_speed = !self.timeline.frozen && self.timeline.speed() == 1.0;
    }

    /// Draws the level and the status line, with `status` after the clock.
    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        status: Span<'static>,
    ) {
        if let Phase::Showing(guide) = &mut self.phase {
            return guide.draw(buffer, frame, cx);
        }
        self.prepare_view(cx);
        let ghost = self.ghost.as_ref().filter(|_| !matches!(self.phase, Phase::Finished(_)));
        let (area, ghost) = (
            widgets::split_bottom(buffer.area, 1).0,
            ghost.filter(|_| cx.settings.ghost || self.is_race),
        );
        self.view.draw_in(buffer, area, frame, cx, |canvas, cx| {
            ghost.inspect(|ghost| draw_ghost(canvas, cx, |tick| ghost.position(tick)));
            self.trail.draw(canvas);
        });
        if cx.debug {
            let name = self.view.status_text(buffer.area.width * 3 / 4);
            widgets::game_footer(buffer, name, &self.timeline.hints("next hit"));
        } else {
            self.view.draw_status(buffer, cx, status);
        }
    }

    pub fn help(cx: &Context) -> widgets::Help {
        [cx.controller.help(&cx.settings.bindings), DEBUG_KEYS.help()].concat()
    }
}

fn new_world(mut level: Arc<Level>, cx: &Context) -> World {
    if cx.settings.no_deaths {
        Arc::make_mut(&mut level).tuning.invincible = true;
    }
    World::new(level)
}

//! Playing a round of slicing.

mod results;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;

use super::save_run;
use crate::app::audio::{SoundEffect, Soundtrack};
use crate::app::context::Context;
use crate::app::controls::{Action, BladeController};
use crate::app::session::{DEBUG_KEYS, Timeline};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::scores::{self, Leaderboard};
use crate::app::store::{Day, Recorder, RunSubject, Unlocks, random_seed};
use crate::app::views::RoundView;
use crate::app::widgets::{self, PauseItem, PauseMenu};
use crate::replay::{Run, Sim};
use crate::scene::palette::*;
use crate::sim::{Script, TICK_RATE};
use crate::slicer::{Arrows, Event, Mode, Round};
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};

/// The ticks from the end of a round until the results show, and until the picture stops.
const RESULTS_AFTER: u32 = 40;
const REST_AFTER: u32 = 120;

/// After a pause, 3, 2 and 1 each show for this long.
const COUNT_TICKS: u32 = TICK_RATE / 2;
const COUNTDOWN_TICKS: u32 = 3 * COUNT_TICKS;
/// A longer gap between ticks was a pause of another kind, such as the help or too small a window.
const MAX_TICK_GAP: Duration = Duration::from_millis(500);

/// No finger presses one key twice in this time, so it is the keyboard's repeat.
const MAX_REPEAT_GAP: Duration = Duration::from_millis(95);

const PAUSE_MENU: &[(PauseItem, &str)] = &[
    (PauseItem::Resume, "Resume"),
    (PauseItem::Restart, "Restart"),
    (PauseItem::Leave, "Leave the round"),
    (PauseItem::Quit, "Quit"),
];

/// Where the seed comes from, for this round and after a restart.
#[derive(Clone, Copy, PartialEq)]
pub enum SeedChoice {
    Any,
    Seed(u64),
    Daily(Day),
}

pub struct Slice {
    view: RoundView,
    timeline: Timeline<Round>,
    controller: BladeController,
    seed_choice: SeedChoice,
    pause: Option<PauseMenu>,
    /// The ticks until play goes on after a pause.
    countdown: u32,
    last_tick_at: Option<Duration>,
    last_key: Option<Key>,
    /// The tick at which the round ended, and the best score before it.
    ended: Option<(u32, u32)>,
    recorder: Recorder,
}

impl Slice {
    pub fn from_command_line(
        mode: Mode,
        seed_choice: SeedChoice,
        record: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let mut slice = Self::new(mode, seed_choice);
        if let Some(path) = record {
            slice.recorder = Recorder::new(
                path,
                Some(RunSubject::Round(mode, slice.view.round.seed)),
                force,
                &[],
            )?;
        }
        Ok(slice)
    }

    pub fn new(mode: Mode, seed_choice: SeedChoice) -> Self {
        let seed = match seed_choice {
            SeedChoice::Any => random_seed(),
            SeedChoice::Seed(seed) | SeedChoice::Daily(Day(seed)) => seed,
        };
        Self { seed_choice, ..Self::resume_from(Round::new(mode, seed), Script::default()) }
    }

    /// Goes on from where `script` has brought `round`.
    pub fn resume_from(round: Round, script: Script) -> Self {
        let mut slice = Self {
            seed_choice: SeedChoice::Seed(round.seed),
            view: RoundView::new(round),
            timeline: Timeline::new(script),
            controller: BladeController::default(),
            pause: None,
            countdown: 0,
            last_tick_at: None,
            last_key: None,
            ended: None,
            recorder: Recorder::default(),
        };
        slice.unpause();
        slice
    }

    fn restart(&mut self) {
        *self = Self {
            recorder: std::mem::take(&mut self.recorder),
            ..Self::new(self.view.round.mode, self.seed_choice)
        };
    }

    fn run(&self) -> Run {
        let Round { version, mode, seed, .. } = self.view.round;
        Run::record_from(
            Sim::Slicer(Round::with_rules(version, mode, seed)),
            self.timeline.script.clone(),
        )
    }

    fn record(&mut self, cx: &mut Context) {
        let mut recorder = std::mem::take(&mut self.recorder);
        cx.record(&mut recorder, self.view.round.over, || Ok(self.run()));
        self.recorder = recorder;
    }

    fn board(&self) -> Leaderboard {
        let day = if let SeedChoice::Daily(day) = self.seed_choice { Some(day) } else { None };
        Leaderboard { mode: self.view.round.mode, rules: self.view.round.version, day }
    }

    fn finish(&mut self, cx: &mut Context) {
        let (board, before) = (self.board(), Unlocks::blades(&cx.save));
        self.ended = Some((self.view.round.tick, board.best(&cx.save).unwrap_or(0)));
        self.timeline.release();
        self.record(cx);
        let save_error = board.enter(&mut cx.save, &self.view.round, self.timeline.assisted);
        let unlocked = Unlocks::blades(&cx.save).equip_new(&before, &mut cx.settings);
        save_error.into_iter().chain(unlocked).for_each(|notice| cx.notify(notice));
        self.share_line(cx).into_iter().for_each(|line| cx.print_at_exit("dotdash slice", line));
    }

    fn share_line(&self, cx: &Context) -> Option<String> {
        let board = self.board();
        let (day, best) = (board.day?, board.best(&cx.save)?);
        let (mode, streak) = (board.mode.name(), scores::streak(&cx.save, day));
        Some(format!(
            "dotdash slice {day} {mode} v{}: {best} points, day {streak} in a row",
            board.rules
        ))
    }

    fn ticks_since_end(&self) -> Option<u32> {
        self.ended.map(|(tick, _)| self.view.round.tick - tick)
    }

    /// Whether strokes are aimed. Each then takes a press of its own, and a held key does not repeat.
    fn is_aimed(&self) -> bool {
        self.view.round.rules.arrows == Arrows::Aimed
    }

    /// Whether to ignore a key as a repeat. Most terminals do not mark those.
    fn is_repeat(&mut self, key: Key) -> bool {
        let last = self.last_key.replace(key).filter(|last| last.code == key.code);
        let is_too_soon = last.is_some_and(|last| key.at <= last.at + MAX_REPEAT_GAP);
        key.repeat || is_too_soon && self.is_aimed()
    }

    /// Goes on after a pause. Presses and mouse positions from before it are dropped.
    fn unpause(&mut self) {
        let Round { practice, over, .. } = self.view.round;
        self.countdown = if practice.is_none() && !over { COUNTDOWN_TICKS } else { 0 };
        (self.pause, self.last_tick_at) = (None, None);
        self.controller = BladeController::default();
    }

    fn count_down(&mut self, cx: &mut Context) {
        cx.play_sounds(
            self.countdown.is_multiple_of(COUNT_TICKS).then_some(SoundEffect::Countdown),
        );
        self.countdown -= 1;
        self.controller = BladeController::default();
    }
}

impl Screen for Slice {
    fn screen_options(&self) -> ScreenOptions {
        let ticks = self.pause.is_none()
            && self.timeline.is_running()
            && self.ticks_since_end().is_none_or(|ticks| ticks < REST_AFTER);
        ScreenOptions {
            is_running: ticks,
            mouse: self.pause.is_none() && self.ended.is_none(),
            is_steering: ticks,
            speed: self.timeline.speed(),
            min_size: (40, 14),
            ..ScreenOptions::default()
        }
    }

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::shipped("slicer").unless_paused(self.pause.is_some() || self.timeline.frozen)
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let action = cx.settings.bindings.action(key.code);
        let is_repeat = self.is_repeat(key);
        let shows_results = self.ticks_since_end().is_some_and(|ticks| ticks >= RESULTS_AFTER);
        match key.code {
            _ if action == Some(Action::Restart) => self.restart(),
            _ if self.pause.is_some() => match self.pause.as_mut().and_then(|menu| menu.key(key)) {
                Some(PauseItem::Resume) => self.unpause(),
                Some(PauseItem::Restart) => self.restart(),
                Some(PauseItem::Leave) => return Next::Back,
                Some(PauseItem::Quit) => return Next::Quit,
                _ => {}
            },
            KeyCode::Enter if shows_results => self.restart(),
            KeyCode::Esc if shows_results => return Next::Back,
            _ if shows_results => {
                save_run::key(key, self.view.round.mode.name(), cx, || Ok(self.run()))
            }
            _ if self.ended.is_some() => {}
            KeyCode::Esc => self.interrupt(cx),
            _ => match action {
                Some(action) if !is_repeat => self.controller.press(action),
                Some(_) => {}
                None => drop(self.timeline.key(key, &mut self.view.round, cx)),
            },
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _cx: &mut Context) -> Next {
        if self.pause.is_none() && matches!(mouse.action, MouseAction::Press | MouseAction::Drag) {
            self.controller.point(self.view.under(mouse), mouse.action == MouseAction::Drag);
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        let now = keyboard.now();
        let gap = self
            .last_tick_at
            .replace(now)
            .map(|last| now.saturating_sub(last).mul_f32(self.timeline.speed()));
        if self.timeline.frozen {
            self.countdown = 0;
        } else if gap > Some(MAX_TICK_GAP) && self.pause.is_none() {
            self.unpause();
        }
        if self.countdown > 0 {
            self.count_down(cx);
        } else if self.timeline.is_running() {
            let repeats = !self.is_aimed();
            let input = self.controller.next_input(keyboard, &cx.settings.bindings, repeats);
            if self.ended.is_none() {
                self.timeline.record(&self.view.round, input);
                self.timeline.assisted |= cx.settings.speed < 1.0;
            }
            let events = self.view.step(input);
            cx.play_sounds(events.iter().map(SoundEffect::for_slicer_event));
            if events.iter().any(|event| matches!(event, Event::Cut { .. })) {
                self.timeline.note_event();
            }
            if self.view.round.over && self.ended.is_none() {
                self.finish(cx);
            }
        }
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        self.last_tick_at.take_if(|_| self.timeline.frozen);
        if !cx.debug {
            self.timeline.release();
        }
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        if self.ended.is_none() && !self.timeline.frozen {
            self.pause.get_or_insert_with(|| PauseMenu::new(PAUSE_MENU));
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if self.ended.is_none() {
            self.record(cx);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let is_counting = self.countdown > 0 && self.pause.is_none();
        self.view.set_countdown(is_counting.then(|| self.countdown.div_ceil(COUNT_TICKS)));
        self.view.draw(buffer, frame, cx);
        let (mut status, is_wide) = (self.view.status_text(), buffer.area.width >= 80);
        if is_wide && !cx.debug {
            status
                .push_span(format!("  best {}", self.board().best(&cx.save).unwrap_or(0)).fg(GREY));
        }
        let arrows = [Action::Left, Action::Up, Action::Down, Action::Right]
            .map(|action| cx.settings.bindings.label(action))
            .concat();
        let slash = cx.settings.bindings.label(Action::Jump);
        let shows_results = self.ticks_since_end() >= Some(RESULTS_AFTER);
        let keys = match &self.pause {
            _ if shows_results => vec![("Enter", "again"), ("Esc", "menu")],
            Some(_) => PauseMenu::HINTS.into(),
            None if cx.debug => self.timeline.hints("next cut").into(),
            None => vec![("?", "help"), (&*arrows, "swipe"), (&*slash, "slash"), ("Esc", "pause")],
        };
        widgets::game_footer(buffer, status, &keys);
        if let Some((_, best)) = self.ended.filter(|_| shows_results) {
            let best = (!self.timeline.assisted).then_some(best);
            results::draw(buffer, &self.view.round, best, self.share_line(cx));
        }
        self.pause.iter().for_each(|menu| menu.draw(buffer));
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let is_aimed = self.is_aimed();
        let keys = [
            ("arrows", if is_aimed { "cut the marked fruit" } else { "swipe" }),
            ("two at once", "cut diagonally"),
            ("Space", "slash the dotted line"),
            ("mouse drag", "swipe; then let go"),
            ("r", "start again"),
        ];
        let tips = [
            ("", "A stroke at nothing costs stamina."),
            ("", "Three quick cuts score double."),
            ("", "Gold arrow: triple. Red X: a bomb."),
        ];
        let tips = if is_aimed { &tips[..] } else { &[] };
        [widgets::help_rows(tips), widgets::help_rows(&keys), DEBUG_KEYS.help()].concat()
    }
}

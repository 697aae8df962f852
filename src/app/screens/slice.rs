//! Playing a round of slicing.

use std::path::Path;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::save_run;
use crate::app::audio::SoundEffect;
use crate::app::context::Context;
use crate::app::controls::{Action, BladeController};
use crate::app::session::{DEBUG_KEYS, Timeline};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::scores::{self, Leaderboard};
use crate::app::store::{Day, Recorder, RunSubject, Unlocks, random_seed};
use crate::app::views::RoundView;
use crate::app::widgets::{self, PauseItem, PauseMenu, labelled_value};
use crate::replay::{Run, Sim};
use crate::scene::palette::*;
use crate::sim::{Input, Script};
use crate::slicer::{Mode, Round, RoundStats};
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};

/// How long the last cut is left to be seen, before the results and before all comes to rest.
const RESULTS_AFTER: u32 = 40;
const REST_AFTER: u32 = 120;

const PAUSE_MENU: &[(PauseItem, &str)] = &[
    (PauseItem::Resume, "Resume"),
    (PauseItem::Restart, "Restart"),
    (PauseItem::Leave, "Leave the round"),
    (PauseItem::Quit, "Quit"),
];

/// Which fruit a round has, and the next one.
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
    /// The tick at which the round ended, and the best score before it.
    ended: Option<(u32, u32)>,
    recorder: Recorder,
}

impl Slice {
    pub fn from_command_line(
        mode: Mode,
        tosses: SeedChoice,
        record: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let mut slice = Self::new(mode, tosses);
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

    pub fn new(mode: Mode, tosses: SeedChoice) -> Self {
        let seed = match tosses {
            SeedChoice::Any => random_seed(),
            SeedChoice::Seed(seed) | SeedChoice::Daily(Day(seed)) => seed,
        };
        Self { seed_choice: tosses, ..Self::resume_from(Round::new(mode, seed), Script::default()) }
    }

    /// Goes on from where `script` has brought `round`.
    pub fn resume_from(round: Round, script: Script) -> Self {
        let (view, timeline, swipes) =
            (RoundView::new(round), Timeline::new(script), BladeController::default());
        Self {
            seed_choice: SeedChoice::Seed(view.round.seed),
            view,
            timeline,
            controller: swipes,
            pause: None,
            ended: None,
            recorder: Recorder::default(),
        }
    }

    fn restart(&mut self) {
        *self = Self {
            recorder: std::mem::take(&mut self.recorder),
            ..Self::new(self.view.round.mode, self.seed_choice)
        };
    }

    fn run(&self) -> Run {
        let Round { rules, mode, seed, .. } = self.view.round;
        Run::record_from(
            Sim::Slicer(Round::with_rules(rules, mode, seed)),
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
        Leaderboard { mode: self.view.round.mode, rules: self.view.round.rules, day }
    }

    fn finish(&mut self, cx: &mut Context) {
        let (board, before) = (self.board(), Unlocks::blades(&cx.save));
        self.ended = Some((self.view.round.tick, board.best(&cx.save).unwrap_or(0)));
        self.timeline.frozen = false;
        self.record(cx);
        let trouble = board.enter(&mut cx.save, &self.view.round, self.timeline.assisted);
        let prize = Unlocks::blades(&cx.save).equip_new(&before, &mut cx.settings);
        trouble.into_iter().chain(prize).for_each(|notice| cx.notify(notice));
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

    fn draw_results(&self, buffer: &mut Buffer, best: u32, cx: &Context) {
        let round = &self.view.round;
        let mut score = labelled_value("Score", 12, round.score.to_string(), GOLD);
        score.push_span(match round.score > best {
            _ if self.timeline.assisted => "  assisted".fg(CYAN),
            true => "  new best!".fg(GREEN),
            false => format!("  best {best}").fg(GREY),
        });
        let RoundStats { cut, missed, best_combo, criticals, .. } = round.stats;
        let accuracy =
            format!("{:.0}%  ({cut} of {})", 100.0 * round.stats.accuracy(), cut + missed);
        let mut lines = vec![Line::default(), score];
        lines.extend(
            round
                .bonuses()
                .map(|(name, points)| labelled_value(name, 12, format!("+{points}"), GREEN)),
        );
        lines.extend([
            labelled_value("Best combo", 12, best_combo.to_string(), WHITE),
            labelled_value("Criticals", 12, criticals.to_string(), WHITE),
            labelled_value("Accuracy", 12, accuracy, WHITE),
            labelled_value("Seed", 12, round.seed.to_string(), GREY),
            Line::default(),
        ]);
        lines.extend(
            self.share_line(cx)
                .into_iter()
                .flat_map(|line| [line.fg(CYAN).into(), Line::default()]),
        );
        lines.push(widgets::hints(&[("Enter", "again"), ("Esc", "menu"), ("q", "quit")], 60));
        lines.push(widgets::hints(&save_run::HINTS, 60));
        let title = match (round.ticks_left, round.lives) {
            (Some(_), _) => "Time!",
            (None, 0) => "Three missed",
            (None, _) => "That was a bomb",
        };
        widgets::card(buffer, buffer.area, title, &lines);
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
            ..ScreenOptions::default()
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let action = cx.settings.bindings.action(key.code);
        let shows_results = self.ticks_since_end().is_some_and(|ticks| ticks >= RESULTS_AFTER);
        match key.code {
            _ if action == Some(Action::Restart) => self.restart(),
            _ if self.pause.is_some() => match self.pause.as_mut().and_then(|menu| menu.key(key)) {
                Some(PauseItem::Resume) => self.pause = None,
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
                Some(action) if !key.repeat => self.controller.press(action),
                Some(_) => {}
                None => drop(self.timeline.key(key, &mut self.view.round, cx)),
            },
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _cx: &mut Context) -> Next {
        let button = match mouse.action {
            MouseAction::Press => Input::POINT,
            MouseAction::Drag => Input::DRAG,
            _ => return Next::Stay,
        };
        if self.pause.is_none() {
            self.controller.point(button.at(self.view.under(mouse)));
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if self.timeline.is_running() {
            let input = self.controller.next_input(keyboard, &cx.settings.bindings);
            if self.ended.is_none() {
                self.timeline.record(&self.view.round, input);
                self.timeline.assisted |= cx.settings.speed < 1.0;
            }
            cx.play_sounds(self.view.step(input).iter().map(SoundEffect::for_slicer_event));
            if self.view.round.over && self.ended.is_none() {
                self.finish(cx);
            }
        }
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        self.timeline.frozen &= cx.debug;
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
        self.view.draw(buffer, frame, cx);
        let mut facts = self.view.status_text();
        facts.push_span(format!("  best {}", self.board().best(&cx.save).unwrap_or(0)).fg(GREY));
        let arrows = [Action::Left, Action::Up, Action::Down, Action::Right]
            .map(|action| cx.settings.bindings.label(action))
            .concat();
        let slash = cx.settings.bindings.label(Action::Jump);
        let keys = if cx.debug {
            self.timeline.hints()
        } else {
            [(&*arrows, "swipe"), (&*slash, "slash"), ("?", "help"), ("Esc", "pause")]
        };
        widgets::status_line(buffer, widgets::split_bottom(buffer.area, 1).1, facts, &keys);
        if let Some((_, best)) =
            self.ended.filter(|_| self.ticks_since_end() >= Some(RESULTS_AFTER))
        {
            self.draw_results(buffer, best, cx);
        }
        self.pause.iter().for_each(|menu| menu.draw(buffer));
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let own = widgets::help_rows(&[
            ("", "Only a moving blade cuts. Leave the spiked bombs alone."),
            ("", "Three in a stroke score double; a cut through the middle, triple."),
            ("arrows, wasd, hjkl", "swipe; hold to keep going"),
            ("two at once", "swipe diagonally"),
            ("one after another", "bend the stroke"),
            ("Space", "slash along the dotted line; it takes 6 s to recharge"),
            ("mouse drag", "swipe"),
            ("r", "start again"),
        ]);
        [own, DEBUG_KEYS.help()].concat()
    }
}

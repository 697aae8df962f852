//! Playing a round of slicing.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::round_view::RoundView;
use super::timeline::{DEBUG_HELP, Timeline};
use crate::app::controls::{Action, Swipes};
use crate::app::shell::{Context, Needs, Next, Screen};
use crate::app::store::files;
use crate::app::ui::{self, Menu, fact};
use crate::replay::{Run, Sim};
use crate::scene::palette::*;
use crate::sim::slicer::{Mode, Round};
use crate::sim::{Input, Script};
use crate::terminal::{Frame, Key, KeyCode, Keyboard, Mouse, MouseAction};

/// How long the last cut is left to be seen, before the results and before all comes to rest.
const RESULTS_AFTER: u32 = 40;
const REST_AFTER: u32 = 120;

const PAUSE_MENU: [&str; 4] = ["Resume", "Restart", "Leave the round", "Quit"];

pub struct Slice {
    view: RoundView,
    timeline: Timeline<Round>,
    swipes: Swipes,
    /// Whether another round has the same fruit.
    keeps_seed: bool,
    pause: Option<Menu>,
    /// The tick at which the round ended, and the best score before it.
    ended: Option<(u32, u32)>,
    record: Option<PathBuf>,
    /// Whether a finished round has been saved. An unfinished one never replaces it.
    recorded: bool,
}

fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl Slice {
    pub fn from_command_line(
        mode: Mode,
        seed: Option<u64>,
        record: Option<PathBuf>,
    ) -> Result<Self> {
        record.as_deref().map(files::check_run_target).transpose()?;
        Ok(Self { record, ..Self::new(mode, seed) })
    }

    pub fn new(mode: Mode, seed: Option<u64>) -> Self {
        let round = Round::new(mode, seed.unwrap_or_else(any_seed));
        Self { keeps_seed: seed.is_some(), ..Self::taking_over(round, Script::default()) }
    }

    /// Goes on from where `script` has brought `round`.
    pub fn taking_over(round: Round, script: Script) -> Self {
        let (view, timeline, swipes) =
            (RoundView::new(round), Timeline::new(script), Swipes::default());
        Self {
            view,
            timeline,
            swipes,
            keeps_seed: true,
            pause: None,
            ended: None,
            record: None,
            recorded: false,
        }
    }

    fn restart(&mut self) {
        let Round { mode, seed, .. } = self.view.round;
        *self = Self {
            record: self.record.take(),
            recorded: self.recorded,
            ..Self::new(mode, self.keeps_seed.then_some(seed))
        };
    }

    fn save_run(&mut self, cx: &mut Context) {
        let (Some(path), Round { mode, seed, .. }) = (&self.record, &self.view.round) else {
            return;
        };
        let run = Run::of(Sim::Slicer(Round::new(*mode, *seed)), self.timeline.script.clone());
        self.recorded = files::write(path, run.to_string().as_bytes())
            .inspect_err(|error| cx.fail(error))
            .is_ok();
    }

    fn finish(&mut self, cx: &mut Context) {
        let Round { mode, score, tick, .. } = self.view.round;
        (self.ended, self.timeline.frozen) = (Some((tick, cx.save.best_score(mode))), false);
        self.save_run(cx);
        if let Some(notice) = cx.save.finish_round(mode, score, self.timeline.tampered) {
            cx.notify(notice);
        }
    }

    fn ticks_since_end(&self) -> Option<u32> {
        self.ended.map(|(tick, _)| self.view.round.tick - tick)
    }

    fn draw_results(&self, buffer: &mut Buffer, best: u32) {
        let round = &self.view.round;
        let mut score = fact("Score", 12, round.score.to_string(), GOLD);
        score.push_span(match round.score > best {
            _ if self.timeline.tampered => "  assisted".fg(CYAN),
            true => "  new best!".fg(GREEN),
            false => format!("  best {best}").fg(GREY),
        });
        let accuracy = format!(
            "{:.0}%  ({} of {})",
            100.0 * round.accuracy(),
            round.cut,
            round.cut + round.missed
        );
        let lines = [
            Line::default(),
            score,
            fact("Best combo", 12, round.best_combo.to_string(), WHITE),
            fact("Accuracy", 12, accuracy, WHITE),
            fact("Seed", 12, round.seed.to_string(), GREY),
            Line::default(),
            ui::hints(&[("Enter", "again"), ("Esc", "menu"), ("q", "quit")], 60),
        ];
        let title = match (round.ticks_left, round.lives) {
            (Some(_), _) => "Time!",
            (None, 0) => "Three missed",
            (None, _) => "That was a bomb",
        };
        ui::card(buffer, buffer.area, title, &lines);
    }
}

impl Screen for Slice {
    fn needs(&self) -> Needs {
        let ticks = self.pause.is_none()
            && self.timeline.is_running()
            && self.ticks_since_end().is_none_or(|ticks| ticks < REST_AFTER);
        Needs { ticks, mouse: true, steering: ticks, ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let action = cx.settings.bindings.action(key.code);
        let shows_results = self.ticks_since_end().is_some_and(|ticks| ticks >= RESULTS_AFTER);
        match (key.code, &mut self.pause) {
            _ if action == Some(Action::Restart) => self.restart(),
            (KeyCode::Esc, Some(_)) => self.pause = None,
            (code, Some(menu)) => {
                match menu.key(code, PAUSE_MENU.len()).map(|item| PAUSE_MENU[item]) {
                    Some("Resume") => self.pause = None,
                    Some("Restart") => self.restart(),
                    Some("Leave the round") => return Next::Back,
                    Some(_) => return Next::Quit,
                    None => {}
                }
            }
            (KeyCode::Enter | KeyCode::Char(' '), _) if shows_results => self.restart(),
            (KeyCode::Esc, _) if shows_results => return Next::Back,
            _ if self.ended.is_some() => {}
            (KeyCode::Esc, _) => self.interrupt(cx),
            (code, _) => match action {
                Some(action) if !key.repeat => self.swipes.press(action),
                Some(_) => {}
                None => drop(self.timeline.key(code, key.repeat, &mut self.view.round, cx)),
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
            self.swipes.point(button.at(self.view.under(mouse)));
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if self.timeline.is_running() {
            let input = self.swipes.next(keyboard, &cx.settings.bindings);
            if self.ended.is_none() {
                self.timeline.record(&self.view.round, input);
                self.timeline.tampered |= cx.settings.speed() < 1.0;
            }
            self.view.step(input);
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
            self.pause.get_or_insert_default();
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if !self.recorded && self.ended.is_none() {
            self.save_run(cx);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.view.draw(buffer, frame, cx);
        let mut facts = self.view.facts();
        facts.push_span(format!("  best {}", cx.save.best_score(self.view.round.mode)).fg(GREY));
        let arrows = [Action::Left, Action::Up, Action::Down, Action::Right]
            .map(|action| cx.settings.bindings.label(action))
            .concat();
        let keys = if cx.debug {
            self.timeline.hints()
        } else {
            [(&*arrows, "swipe"), ("?", "help"), ("Esc", "pause"), ("b", "bounds")]
        };
        ui::status(buffer, ui::split_bottom(buffer.area, 1).1, facts, &keys);
        if let Some((_, best)) =
            self.ended.filter(|_| self.ticks_since_end() >= Some(RESULTS_AFTER))
        {
            self.draw_results(buffer, best);
        }
        if let Some(menu) = self.pause {
            ui::card(buffer, buffer.area, "Paused", &menu.lines(PAUSE_MENU, PAUSE_MENU.len()));
        }
    }

    fn help(&self, _cx: &Context) -> Vec<(String, String)> {
        ui::pairs(&[
            ("", "Only a moving blade cuts. Leave the spiked bombs alone."),
            ("", "Three or more in one stroke score double."),
            ("arrows, wasd, hjkl", "swipe; hold to keep going"),
            ("two at once", "swipe diagonally"),
            ("one after another", "bend the stroke"),
            ("mouse drag", "swipe"),
            ("r", "start again"),
            DEBUG_HELP,
        ])
    }
}

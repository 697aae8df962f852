//! Playing a round of slicing.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::timeline::{DEBUG_KEYS, Timeline};
use crate::app::context::Context;
use crate::app::controls::{Action, Swipes};
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::Recorder;
use crate::app::views::RoundView;
use crate::app::widgets::{self, Pause, PauseItem, fact};
use crate::replay::{Run, Sim};
use crate::scene::palette::*;
use crate::sim::slicer::{Mode, Round};
use crate::sim::{Input, Script};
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

pub struct Slice {
    view: RoundView,
    timeline: Timeline<Round>,
    swipes: Swipes,
    /// Whether another round has the same fruit.
    keeps_seed: bool,
    pause: Pause,
    /// The tick at which the round ended, and the best score before it.
    ended: Option<(u32, u32)>,
    recorder: Recorder,
}

fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl Slice {
    pub fn from_command_line(mode: Mode, seed: Option<u64>, record: Option<&Path>) -> Result<Self> {
        Ok(Self { recorder: Recorder::new(record)?, ..Self::new(mode, seed) })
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
            pause: Pause::new(PAUSE_MENU),
            ended: None,
            recorder: Recorder::default(),
        }
    }

    fn restart(&mut self) {
        let Round { mode, seed, .. } = self.view.round;
        *self = Self {
            recorder: std::mem::take(&mut self.recorder),
            ..Self::new(mode, self.keeps_seed.then_some(seed))
        };
    }

    fn record(&mut self, cx: &mut Context) {
        let Round { mode, seed, over, .. } = self.view.round;
        let run = || Ok(Run::of(Sim::Slicer(Round::new(mode, seed)), self.timeline.script.clone()));
        cx.record(&mut self.recorder, over, run);
    }

    fn finish(&mut self, cx: &mut Context) {
        let Round { mode, score, tick, .. } = self.view.round;
        (self.ended, self.timeline.frozen) = (Some((tick, cx.save.best_score(mode))), false);
        self.record(cx);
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
            widgets::hints(&[("Enter", "again"), ("Esc", "menu"), ("q", "quit")], 60),
        ];
        let title = match (round.ticks_left, round.lives) {
            (Some(_), _) => "Time!",
            (None, 0) => "Three missed",
            (None, _) => "That was a bomb",
        };
        widgets::card(buffer, buffer.area, title, &lines);
    }
}

impl Screen for Slice {
    fn needs(&self) -> Needs {
        let ticks = !self.pause.is_open()
            && self.timeline.is_running()
            && self.ticks_since_end().is_none_or(|ticks| ticks < REST_AFTER);
        Needs { ticks, mouse: true, steering: ticks, ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let action = cx.settings.bindings.action(key.code);
        let shows_results = self.ticks_since_end().is_some_and(|ticks| ticks >= RESULTS_AFTER);
        match key.code {
            _ if action == Some(Action::Restart) => self.restart(),
            _ if self.pause.is_open() => match self.pause.key(key) {
                Some(PauseItem::Restart) => self.restart(),
                Some(PauseItem::Leave) => return Next::Back,
                Some(PauseItem::Quit) => return Next::Quit,
                _ => {}
            },
            KeyCode::Enter | KeyCode::Char(' ') if shows_results => self.restart(),
            KeyCode::Esc if shows_results => return Next::Back,
            _ if self.ended.is_some() => {}
            KeyCode::Esc => self.interrupt(cx),
            _ => match action {
                Some(action) if !key.repeat => self.swipes.press(action),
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
        if !self.pause.is_open() {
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
            self.pause.open();
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if self.ended.is_none() {
            self.record(cx);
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
        widgets::status(buffer, widgets::split_bottom(buffer.area, 1).1, facts, &keys);
        if let Some((_, best)) =
            self.ended.filter(|_| self.ticks_since_end() >= Some(RESULTS_AFTER))
        {
            self.draw_results(buffer, best);
        }
        self.pause.draw(buffer);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let own = widgets::pairs(&[
            ("", "Only a moving blade cuts. Leave the spiked bombs alone."),
            ("", "Three or more in one stroke score double."),
            ("arrows, wasd, hjkl", "swipe; hold to keep going"),
            ("two at once", "swipe diagonally"),
            ("one after another", "bend the stroke"),
            ("mouse drag", "swipe"),
            ("r", "start again"),
        ]);
        [own, DEBUG_KEYS.help()].concat()
    }
}

//! Playing a round of slicing.

use std::path::Path;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::keepsake;
use crate::app::audio::Cue;
use crate::app::context::Context;
use crate::app::controls::{Action, BladeController};
use crate::app::session::{DEBUG_KEYS, Timeline};
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::scores::{self, Board};
use crate::app::store::{Day, Recorder, Subject, Wardrobe, any_seed};
use crate::app::views::RoundView;
use crate::app::widgets::{self, Pause, PauseItem, fact};
use crate::replay::{Run, Sim};
use crate::scene::palette::*;
use crate::sim::{Input, Script};
use crate::slicer::{Mode, Round, Tally};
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
pub enum Tosses {
    Any,
    Seed(u64),
    Daily(Day),
}

pub struct Slice {
    view: RoundView,
    timeline: Timeline<Round>,
    swipes: BladeController,
    tosses: Tosses,
    pause: Option<Pause>,
    /// The tick at which the round ended, and the best score before it.
    ended: Option<(u32, u32)>,
    recorder: Recorder,
}

impl Slice {
    pub fn from_command_line(
        mode: Mode,
        tosses: Tosses,
        record: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let mut slice = Self::new(mode, tosses);
        if let Some(path) = record {
            slice.recorder =
                Recorder::new(path, Some(Subject::Round(mode, slice.view.round.seed)), force, &[])?;
        }
        Ok(slice)
    }

    pub fn new(mode: Mode, tosses: Tosses) -> Self {
        let seed = match tosses {
            Tosses::Any => any_seed(),
            Tosses::Seed(seed) | Tosses::Daily(Day(seed)) => seed,
        };
        Self { tosses, ..Self::taking_over(Round::new(mode, seed), Script::default()) }
    }

    /// Goes on from where `script` has brought `round`.
    pub fn taking_over(round: Round, script: Script) -> Self {
        let (view, timeline, swipes) =
            (RoundView::new(round), Timeline::new(script), BladeController::default());
        Self {
            tosses: Tosses::Seed(view.round.seed),
            view,
            timeline,
            swipes,
            pause: None,
            ended: None,
            recorder: Recorder::default(),
        }
    }

    fn restart(&mut self) {
        *self = Self {
            recorder: std::mem::take(&mut self.recorder),
            ..Self::new(self.view.round.mode, self.tosses)
        };
    }

    fn run(&self) -> Run {
        let Round { rules, mode, seed, .. } = self.view.round;
        Run::of(Sim::Slicer(Round::under(rules, mode, seed)), self.timeline.script.clone())
    }

    fn record(&mut self, cx: &mut Context) {
        let mut recorder = std::mem::take(&mut self.recorder);
        cx.record(&mut recorder, self.view.round.over, || Ok(self.run()));
        self.recorder = recorder;
    }

    fn board(&self) -> Board {
        let day = if let Tosses::Daily(day) = self.tosses { Some(day) } else { None };
        Board { mode: self.view.round.mode, rules: self.view.round.rules, day }
    }

    fn finish(&mut self, cx: &mut Context) {
        let (board, before) = (self.board(), Wardrobe::of_blades(&cx.save));
        self.ended = Some((self.view.round.tick, board.best(&cx.save).unwrap_or(0)));
        self.timeline.frozen = false;
        self.record(cx);
        let trouble = board.enter(&mut cx.save, &self.view.round, self.timeline.tampered);
        let prize = Wardrobe::of_blades(&cx.save).try_on_news(&before, &mut cx.settings);
        trouble.into_iter().chain(prize).for_each(|notice| cx.notify(notice));
        self.share_line(cx).into_iter().for_each(|line| cx.share("dotdash slice", line));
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
        let mut score = fact("Score", 12, round.score.to_string(), GOLD);
        score.push_span(match round.score > best {
            _ if self.timeline.tampered => "  assisted".fg(CYAN),
            true => "  new best!".fg(GREEN),
            false => format!("  best {best}").fg(GREY),
        });
        let Tally { cut, missed, best_combo, criticals, .. } = round.tally;
        let accuracy =
            format!("{:.0}%  ({cut} of {})", 100.0 * round.tally.accuracy(), cut + missed);
        let mut lines = vec![Line::default(), score];
        lines.extend(
            round.bonuses().map(|(name, points)| fact(name, 12, format!("+{points}"), GREEN)),
        );
        lines.extend([
            fact("Best combo", 12, best_combo.to_string(), WHITE),
            fact("Criticals", 12, criticals.to_string(), WHITE),
            fact("Accuracy", 12, accuracy, WHITE),
            fact("Seed", 12, round.seed.to_string(), GREY),
            Line::default(),
        ]);
        lines.extend(
            self.share_line(cx)
                .into_iter()
                .flat_map(|line| [line.fg(CYAN).into(), Line::default()]),
        );
        lines.push(widgets::hints(&[("Enter", "again"), ("Esc", "menu"), ("q", "quit")], 60));
        lines.push(widgets::hints(&keepsake::HINTS, 60));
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
        let ticks = self.pause.is_none()
            && self.timeline.is_running()
            && self.ticks_since_end().is_none_or(|ticks| ticks < REST_AFTER);
        Needs {
            ticks,
            mouse: self.pause.is_none() && self.ended.is_none(),
            steering: ticks,
            ..Needs::default()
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
                keepsake::key(key, self.view.round.mode.name(), cx, || Ok(self.run()))
            }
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
        if self.pause.is_none() {
            self.swipes.point(button.at(self.view.under(mouse)));
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        if self.timeline.is_running() {
            let input = self.swipes.next_input(keyboard, &cx.settings.bindings);
            if self.ended.is_none() {
                self.timeline.record(&self.view.round, input);
                self.timeline.tampered |= cx.settings.speed < 1.0;
            }
            cx.sound(self.view.step(input).iter().map(Cue::in_round));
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
            self.pause.get_or_insert_with(|| Pause::new(PAUSE_MENU));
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
        widgets::status(buffer, widgets::split_bottom(buffer.area, 1).1, facts, &keys);
        if let Some((_, best)) =
            self.ended.filter(|_| self.ticks_since_end() >= Some(RESULTS_AFTER))
        {
            self.draw_results(buffer, best, cx);
        }
        self.pause.iter().for_each(|menu| menu.draw(buffer));
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        let own = widgets::pairs(&[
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

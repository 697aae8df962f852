//! Watching a run.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;

use super::play::Play;
use super::slice::Slice;
use crate::app::context::Context;
use crate::app::cues::Cue;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::views::{LevelView, RoundView};
use crate::app::widgets::{self, KeyMap};
use crate::replay::{Run, Sim};
use crate::scene::palette::{CYAN, ORANGE};
use crate::sim::{Input, State, TICK_RATE};
use crate::terminal::{Frame, Key, Keyboard};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SEEK: i32 = 2 * TICK_RATE as i32;
/// For how long the reason is shown when the rules leave the record.
const EXCUSE_TIME: u32 = 8 * TICK_RATE;
/// How long the picture goes on after the last input, for the sparks to settle.
const AFTERGLOW: u32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Pause,
    Faster,
    Slower,
    Seek(i32),
    Tenth,
    Step(i32),
    TakeOver,
    Back,
}

const KEYS: KeyMap<Wish> = KeyMap(&[
    (&[("Space p", Wish::Pause)], "pause"),
    (&[("↑ + =", Wish::Faster), ("↓ -", Wish::Slower)], "faster, slower"),
    (&[("←", Wish::Seek(-SEEK)), ("→", Wish::Seek(SEEK))], "two seconds back, forward"),
    (
        &[("0-9", Wish::Tenth), ("Home r", Wish::Seek(i32::MIN)), ("End", Wish::Seek(i32::MAX))],
        "jump to a tenth of the run",
    ),
    (&[(",", Wish::Step(-1)), (".", Wish::Step(1))], "one tick back, forward"),
    (&[("Enter t", Wish::TakeOver)], "take over from here, and race the run"),
    (&[("Esc", Wish::Back)], ""),
]);

enum View {
    Level(LevelView),
    Round(RoundView),
}

pub struct Replay {
    run: Run,
    view: View,
    tick: u32,
    /// From this tick on the rules disagree with the record, and the recorded path is shown.
    strays_at: Option<u32>,
    paused: bool,
    speed: usize,
    /// The part of a tick that is owed.
    owed: f32,
}

impl Replay {
    pub fn new(run: Run) -> Self {
        let strays_at = run.verify().err().map(|difference| difference.tick);
        Self {
            view: View::at_start(&run),
            run,
            tick: 0,
            strays_at,
            paused: false,
            speed: 2,
            owed: 0.0,
        }
    }

    fn has_strayed(&self) -> bool {
        self.strays_at.is_some_and(|tick| self.tick >= tick)
    }

    fn is_over(&self) -> bool {
        self.tick >= self.run.script().ticks() + AFTERGLOW
    }

    fn advance(&mut self) -> Vec<Cue> {
        let input = self.run.script().get(self.tick);
        self.tick += 1;
        let recorded = self.has_strayed().then(|| self.run.position(self.tick));
        match (&mut self.view, recorded) {
            (View::Level(view), Some(at)) => {
                view.world.puppet(at);
                view.scene.observe(&view.world, &[]);
                Vec::new()
            }
            // An unfinished run just stops; what would have come next is not part of it.
            (View::Level(view), None) if input.is_some() || view.world.state() == State::Won => {
                view.step(input.unwrap_or_default()).iter().filter_map(Cue::in_level).collect()
            }
            (View::Round(view), Some(at)) if input.is_some() => {
                view.step(Input::DRAG.at(at)).iter().map(Cue::in_round).collect()
            }
            (View::Round(view), _) if input.is_some() || view.round.over => {
                view.step(input.unwrap_or_default()).iter().map(Cue::in_round).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Going back is playing again from the start, which takes a moment even for an hour's run.
    fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.run.script().ticks());
        if tick < self.tick {
            (self.view, self.tick) = (View::at_start(&self.run), 0);
        }
        while self.tick < tick {
            self.advance();
        }
    }

    fn take_over(&mut self, cx: &mut Context) -> Next {
        // The last moment that the inputs still account for, short of the very end.
        let latest = self.strays_at.unwrap_or(self.run.script().ticks()).saturating_sub(1);
        self.seek(self.tick.min(latest));
        let mut script = self.run.script().clone();
        script.truncate(self.tick);
        self.paused = true;
        cx.pilot.let_go();
        match &self.view {
            View::Level(view) => {
                Next::open(Play::taking_over(view.world.clone(), script).racing(self.run.clone()))
            }
            View::Round(view) => Next::open(Slice::taking_over(view.round.clone(), script)),
        }
    }
}

impl View {
    fn at_start(run: &Run) -> Self {
        match run.start.clone() {
            Sim::Platformer(world) => Self::Level(LevelView::new(world)),
            Sim::Slicer(round) => Self::Round(RoundView::new(round)),
        }
    }
}

impl Screen for Replay {
    fn needs(&self) -> Needs {
        Needs { ticks: !self.paused && !self.is_over(), ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let now = self.tick.min(self.run.script().ticks());
        let Some(wish) = KEYS.find(key) else { return Next::Stay };
        match wish {
            Wish::Pause if self.is_over() => self.seek(0),
            Wish::Pause => self.paused ^= !key.repeat,
            Wish::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Wish::Slower => self.speed = self.speed.saturating_sub(1),
            Wish::Seek(ticks) => self.seek(now.saturating_add_signed(ticks)),
            Wish::Tenth => {
                let tenths = key.code.as_char().and_then(|digit| digit.to_digit(10));
                self.seek(self.run.script().ticks() * tenths.unwrap_or(0) / 10);
            }
            Wish::Step(ticks) => {
                self.paused = true;
                self.seek(now.saturating_add_signed(ticks));
            }
            Wish::TakeOver => return self.take_over(cx),
            Wish::Back if self.paused || self.is_over() => return Next::Back,
            Wish::Back => self.paused = true,
        }
        Next::Stay
    }

    fn tick(&mut self, _keyboard: &Keyboard, cx: &mut Context) -> Next {
        self.owed += SPEEDS[self.speed];
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            cx.sound(self.advance());
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let frame = &Frame {
            blend: if self.paused { 1.0 } else { (self.owed + SPEEDS[self.speed]).min(1.0) },
            ..*frame
        };
        let mut facts = match &mut self.view {
            View::Level(view) => {
                view.draw(buffer, frame, cx, None);
                view.facts(buffer.area.width * 3 / 4)
            }
            View::Round(view) => {
                view.draw(buffer, frame, cx);
                view.facts()
            }
        };
        let length = self.run.script().ticks().max(1);
        let pace = if self.paused { "paused".into() } else { format!("{}x", SPEEDS[self.speed]) };
        facts.push_span(format!(" {}% {pace}", self.tick.min(length) * 100 / length).fg(CYAN));
        if self.has_strayed() {
            facts.push_span(" recorded path".fg(ORANGE));
        }
        if self.strays_at.is_some_and(|tick| (tick..tick + EXCUSE_TIME).contains(&self.tick)) {
            widgets::notices(buffer, [self.run.excuse().as_str()].into_iter());
        }
        let keys = [
            ("?", "help"),
            ("Enter", "take over"),
            ("Space", if self.is_over() { "again" } else { "pause" }),
            ("←→", "seek"),
            ("↑↓", "speed"),
        ];
        widgets::status(buffer, widgets::split_bottom(buffer.area, 1).1, facts, &keys);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        KEYS.help()
    }
}

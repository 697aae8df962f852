//! Watching a run.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;

use super::play::Play;
use super::slice::Slice;
use crate::app::context::Context;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::views::{Playback, View};
use crate::app::widgets::{self, KeyMap};
use crate::replay::Run;
use crate::scene::palette::{CYAN, ORANGE};
use crate::sim::TICK_RATE;
use crate::terminal::{Frame, Key, Keyboard};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SEEK: i32 = 2 * TICK_RATE as i32;
/// For how long the reason is shown when the rules leave the record.
const EXCUSE_TIME: u32 = 8 * TICK_RATE;
/// How long the picture goes on after the last input, for the sparks to settle.
const AFTERGLOW: u32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Pause,
    Faster,
    Slower,
    Seek(i32),
    Tenth,
    Step(i32),
    TakeOver,
    Back,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("Space p", Command::Pause)], "pause"),
    (&[("↑ + =", Command::Faster), ("↓ -", Command::Slower)], "faster, slower"),
    (&[("←", Command::Seek(-SEEK)), ("→", Command::Seek(SEEK))], "two seconds back, forward"),
    (
        &[
            ("0-9", Command::Tenth),
            ("Home r", Command::Seek(i32::MIN)),
            ("End", Command::Seek(i32::MAX)),
        ],
        "jump to a tenth of the run",
    ),
    (&[(",", Command::Step(-1)), (".", Command::Step(1))], "one tick back, forward"),
    (&[("Enter t", Command::TakeOver)], "take over from here, and race the run"),
    (&[("Esc", Command::Back)], ""),
]);

pub struct Replay {
    playback: Playback,
    paused: bool,
    speed: usize,
    /// The part of a tick that is owed.
    owed: f32,
}

impl Replay {
    pub fn new(run: Run) -> Self {
        Self { playback: Playback::new(run), paused: false, speed: 2, owed: 0.0 }
    }

    fn is_over(&self) -> bool {
        self.playback.tick >= self.playback.run.script().ticks() + AFTERGLOW
    }

    fn take_over(&mut self, cx: &mut Context) -> Next {
        // The last moment that the inputs still account for, short of the very end.
        let latest = self
            .playback
            .desync_tick
            .unwrap_or(self.playback.run.script().ticks())
            .saturating_sub(1);
        self.playback.seek(self.playback.tick.min(latest));
        let mut script = self.playback.run.script().clone();
        script.truncate(self.playback.tick);
        self.paused = true;
        cx.controller.release_all();
        match &self.playback.view {
            View::Level(view) => Next::open(
                Play::resume_from(view.world.clone(), script).with_ghost(self.playback.run.clone()),
            ),
            View::Round(view) => Next::open(Slice::resume_from(view.round.clone(), script)),
        }
    }
}

impl Screen for Replay {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { is_running: !self.paused && !self.is_over(), ..ScreenOptions::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let now = self.playback.tick.min(self.playback.run.script().ticks());
        let Some(command) = KEYS.find(key) else { return Next::Stay };
        match command {
            Command::Pause if self.is_over() => self.playback.seek(0),
            Command::Pause => self.paused ^= !key.repeat,
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Seek(ticks) => self.playback.seek(now.saturating_add_signed(ticks)),
            Command::Tenth => {
                let tenths = key.code.as_char().and_then(|digit| digit.to_digit(10));
                self.playback.seek(self.playback.run.script().ticks() * tenths.unwrap_or(0) / 10);
            }
            Command::Step(ticks) => {
                self.paused = true;
                self.playback.seek(now.saturating_add_signed(ticks));
            }
            Command::TakeOver => return self.take_over(cx),
            Command::Back if self.paused || self.is_over() => return Next::Back,
            Command::Back => self.paused = true,
        }
        Next::Stay
    }

    fn tick(&mut self, _keyboard: &Keyboard, cx: &mut Context) -> Next {
        self.owed += SPEEDS[self.speed];
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            cx.play_sounds(self.playback.advance());
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let frame = &Frame {
            blend: if self.paused { 1.0 } else { (self.owed + SPEEDS[self.speed]).min(1.0) },
            ..*frame
        };
        let mut facts = self.playback.draw(buffer, frame, cx);
        let length = self.playback.run.script().ticks().max(1);
        let pace = if self.paused { "paused".into() } else { format!("{}x", SPEEDS[self.speed]) };
        facts.push_span(
            format!(" {}% {pace}", self.playback.tick.min(length) * 100 / length).fg(CYAN),
        );
        if self.playback.is_desynced() {
            facts.push_span(" recorded path".fg(ORANGE));
        }
        if self
            .playback
            .desync_tick
            .is_some_and(|tick| (tick..tick + EXCUSE_TIME).contains(&self.playback.tick))
        {
            widgets::notices(buffer, [self.playback.run.mismatch_reason().as_str()].into_iter());
        }
        let keys = [
            ("?", "help"),
            ("Enter", "take over"),
            ("Space", if self.is_over() { "again" } else { "pause" }),
            ("←→", "seek"),
            ("↑↓", "speed"),
        ];
        widgets::status_line(buffer, widgets::split_bottom(buffer.area, 1).1, facts, &keys);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        KEYS.help()
    }
}

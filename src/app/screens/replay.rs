//! Watching a run.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;

use super::play::Play;
use super::slice::Slice;
use crate::app::audio::Soundtrack;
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
/// Ticks played after the last input, for particles to settle.
const TAIL_TICKS: u32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Pause,
    Faster,
    Slower,
    Seek(i32),
    SeekToTenth,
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
            ("0-9", Command::SeekToTenth),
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
    /// Whether the reason for a desync has been given.
    has_explained: bool,
    speed: usize,
    /// The fraction of a tick that has built up.
    accumulator: f32,
}

impl Replay {
    pub fn new(run: Run) -> Self {
        Self {
            playback: Playback::new(run),
            paused: false,
            has_explained: false,
            speed: 2,
            accumulator: 0.0,
        }
    }

    /// In ticks.
    fn length(&self) -> u32 {
        self.playback.run.script().ticks()
    }

    fn is_over(&self) -> bool {
        self.playback.tick >= self.length() + TAIL_TICKS
    }

    fn take_over(&mut self, cx: &mut Context) -> Next {
        // The last tick that the inputs still reproduce, short of the very end.
        let latest = self.playback.desync_tick.unwrap_or(self.length()).saturating_sub(1);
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

    fn soundtrack(&self) -> Soundtrack {
        self.playback.soundtrack().unless_paused(!self.screen_options().is_running)
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let tick = self.playback.tick.min(self.length());
        let Some(command) = KEYS.find(key) else { return Next::Stay };
        match command {
            Command::Pause if self.is_over() => self.playback.seek(0),
            Command::Pause => self.paused ^= !key.repeat,
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Seek(ticks) => self.playback.seek(tick.saturating_add_signed(ticks)),
            Command::SeekToTenth => {
                let tenths = key.code.as_char().and_then(|digit| digit.to_digit(10));
                self.playback.seek(self.length() * tenths.unwrap_or(0) / 10);
            }
            Command::Step(ticks) => {
                self.paused = true;
                self.playback.seek(tick.saturating_add_signed(ticks));
            }
            Command::TakeOver => return self.take_over(cx),
            Command::Back if self.paused || self.is_over() => return Next::Back,
            Command::Back => self.paused = true,
        }
        Next::Stay
    }

    fn tick(&mut self, _keyboard: &Keyboard, cx: &mut Context) -> Next {
        self.accumulator += SPEEDS[self.speed];
        while self.accumulator >= 1.0 {
            self.accumulator -= 1.0;
            cx.play_sounds(self.playback.advance());
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let blend =
            if self.paused { 1.0 } else { (self.accumulator + SPEEDS[self.speed]).min(1.0) };
        if let View::Level(view) = &mut self.playback.view {
            view.is_full_speed = !self.paused && SPEEDS[self.speed] >= 1.0;
        }
        let mut status = self.playback.draw(buffer, &Frame { blend, ..*frame }, cx);
        let length = self.length().max(1);
        let pace = if self.paused { "paused".into() } else { format!("{}x", SPEEDS[self.speed]) };
        let tick = self.playback.tick;
        status.push_span(format!(" {}% {pace}", tick.min(length) * 100 / length).fg(CYAN));
        if self.playback.is_desynced() {
            status.push_span(" recorded path".fg(ORANGE));
            if !std::mem::replace(&mut self.has_explained, true) {
                cx.notify(self.playback.run.mismatch_reason());
            }
        }
        let keys = [
            ("?", "help"),
            ("Enter", "take over"),
            ("Space", if self.is_over() { "again" } else { "pause" }),
            ("←→", "seek"),
            ("↑↓", "speed"),
        ];
        widgets::game_footer(buffer, status, &keys);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        KEYS.help()
    }
}

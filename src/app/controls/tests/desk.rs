//! Fingers, a keyboard, a terminal and the game, with no clock.

use std::time::Duration;

use crate::app::controls::{Bindings, Pilot, Scheme};
use crate::sim::World;
use crate::terminal::{InputEvent, Keyboard, Parser, ReleaseSource};

const REPEAT_PERIOD: u32 = 40;

/// Keys are named by what an xterm sends for them.
pub type Key = &'static str;
pub const LEFT: Key = "\x1b[D";
pub const RIGHT: Key = "\x1b[C";
pub const UP: Key = "\x1b[A";
pub const DOWN: Key = "\x1b[B";
pub const SHIFT_LEFT: Key = "\x1b[1;2D";
pub const SHIFT_RIGHT: Key = "\x1b[1;2C";
pub const SPACE: Key = " ";
pub const HOP: Key = "c";
pub const DASH: Key = "x";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    Kitty,
    /// It reports no releases, and repeats the last key after so many milliseconds.
    Xterm(u32),
}

#[derive(Clone)]
pub struct Desk {
    pub world: World,
    pub pilot: Pilot,
    pub scheme: Option<Scheme>,
    terminal: Terminal,
    keyboard: Keyboard,
    /// The key that will repeat, and when.
    repeating: Option<(Key, u32)>,
}

impl Desk {
    pub fn new(world: World, terminal: Terminal) -> Self {
        let mut keyboard = Keyboard::default();
        if terminal == Terminal::Kitty {
            keyboard.expect_releases(ReleaseSource::Terminal);
        }
        Self { world, pilot: Pilot::default(), scheme: None, terminal, keyboard, repeating: None }
    }

    /// The millisecond of the next tick.
    pub fn now(&self) -> u32 {
        self.world.tick() * 1000 / 60
    }

    /// A finger goes down or comes up, no later than now.
    pub fn finger(&mut self, millis: u32, key: Key, down: bool) {
        self.repeat_until(millis);
        let delay = if let Terminal::Xterm(delay) = self.terminal { delay } else { 660 };
        self.repeating = match down {
            true => Some((key, millis + delay)),
            false => self.repeating.filter(|repeating| repeating.0 != key),
        };
        self.report(millis, key, if down { 1 } else { 3 });
    }

    fn repeat_until(&mut self, millis: u32) {
        while let Some((key, due)) = self.repeating.filter(|repeating| repeating.1 <= millis) {
            self.repeating = Some((key, due + REPEAT_PERIOD));
            self.report(due, key, 2);
        }
    }

    /// `motion` is kitty's number for a press, a repeat or a release.
    fn report(&mut self, millis: u32, key: Key, motion: u8) {
        let bytes = match (self.terminal, key.as_bytes()) {
            (Terminal::Xterm(_), _) if motion == 3 => return,
            (Terminal::Xterm(_), _) => key.into(),
            (Terminal::Kitty, [letter]) => format!("\x1b[{letter};1:{motion}u"),
            (Terminal::Kitty, bytes) => {
                let modifiers = if bytes.len() > 3 { 2 } else { 1 };
                format!("\x1b[1;{modifiers}:{motion}{}", &key[key.len() - 1..])
            }
        };
        self.receive(millis, bytes.as_bytes());
    }

    pub fn receive(&mut self, millis: u32, bytes: &[u8]) {
        for report in Parser::default().feed(bytes) {
            match report {
                InputEvent::Key(event) => {
                    let at = Duration::from_millis(millis.into());
                    if let Some(key) = self.keyboard.handle(event, at) {
                        self.pilot.press(bindings().action_of(key), key);
                    }
                }
                InputEvent::FocusLost => {
                    self.keyboard.release_all();
                    self.pilot.let_go();
                }
                _ => {}
            }
        }
    }

    pub fn tick(&mut self) {
        self.repeat_until(self.now());
        self.keyboard.set_time(Duration::from_millis(self.now().into()));
        let input = self.pilot.steer(&self.world, &self.keyboard, bindings(), self.scheme);
        let events = self.world.step(input);
        self.pilot.observe(&self.world, &events);
    }
}

fn bindings() -> &'static Bindings {
    static USUAL: std::sync::LazyLock<Bindings> = std::sync::LazyLock::new(Bindings::default);
    &USUAL
}

//! A simulated keyboard and terminal, wired to the controller and the game.

use std::sync::LazyLock;
use std::time::Duration;

use crate::app::controls::{Bindings, Controller, Scheme};
use crate::sim::World;
use crate::terminal::{InputEvent, Keyboard, Parser};

const REPEAT_PERIOD: u32 = 40;
static BINDINGS: LazyLock<Bindings> = LazyLock::new(Bindings::default);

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
pub struct Harness {
    pub world: World,
    pub controller: Controller,
    pub scheme: Option<Scheme>,
    terminal: Terminal,
    keyboard: Keyboard,
    /// The key that will repeat, and when.
    repeating: Option<(Key, u32)>,
}

impl Harness {
    pub fn new(world: World, terminal: Terminal) -> Self {
        let mut keyboard = Keyboard::default();
        if terminal == Terminal::Kitty {
            keyboard.expect_releases();
        }
        let controller = Controller::default();
        Self { world, controller, scheme: None, terminal, keyboard, repeating: None }
    }

    /// The millisecond of the next tick.
    pub fn now(&self) -> u32 {
        self.world.tick() * 1000 / 60
    }

    /// A key goes down or comes up, no later than now.
    pub fn set_key(&mut self, millis: u32, key: Key, down: bool) {
        self.repeat_until(millis);
        let delay = if let Terminal::Xterm(delay) = self.terminal { delay } else { 660 };
        self.repeating = match down {
            true => Some((key, millis + delay)),
            false => self.repeating.filter(|repeating| repeating.0 != key),
        };
        self.send(millis, key, if down { 1 } else { 3 });
    }

    fn repeat_until(&mut self, millis: u32) {
        while let Some((key, due)) = self.repeating.filter(|repeating| repeating.1 <= millis) {
            self.repeating = Some((key, due + REPEAT_PERIOD));
            self.send(due, key, 2);
        }
    }

    /// `kind` is kitty's number for a press, a repeat or a release.
    fn send(&mut self, millis: u32, key: Key, kind: u8) {
        let bytes = match (self.terminal, key.as_bytes()) {
            (Terminal::Xterm(_), _) if kind == 3 => return,
            (Terminal::Xterm(_), _) => key.into(),
            (Terminal::Kitty, [letter]) => format!("\x1b[{letter};1:{kind}u"),
            (Terminal::Kitty, bytes) => {
                let modifiers = if bytes.len() > 3 { 2 } else { 1 };
                format!("\x1b[1;{modifiers}:{kind}{}", &key[key.len() - 1..])
            }
        };
        self.receive(millis, bytes.as_bytes());
    }

    pub fn receive(&mut self, millis: u32, bytes: &[u8]) {
        for event in Parser::default().feed(bytes) {
            match event {
                InputEvent::Key(event) => {
                    let at = Duration::from_millis(millis.into());
                    if let Some(key) = self.keyboard.handle(event, at) {
                        self.controller.press(BINDINGS.action_of(key), key);
                    }
                }
                InputEvent::FocusLost => {
                    self.keyboard.release_all();
                    self.controller.release_all();
                }
                _ => {}
            }
        }
    }

    pub fn tick(&mut self) {
        self.repeat_until(self.now());
        self.keyboard.set_time(Duration::from_millis(self.now().into()));
        let input = self.controller.next_input(&self.world, &self.keyboard, &BINDINGS, self.scheme);
        let events = self.world.step(input);
        self.controller.observe(&self.world, &events);
    }
}

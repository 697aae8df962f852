//! What all screens share: the stack that they are on, the keys that work everywhere, and notices.

mod screen;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
pub use screen::{Needs, Next, Screen};

use super::audio::Cue;
use super::context::Context;
use super::output::tell;
use super::widgets::{self, KeyMap};
use crate::terminal::{
    self, Exit, Frame, Game, Key, KeyCode, Keyboard, Mouse, MouseAction, Options, Status,
};

#[derive(Clone, Copy, PartialEq)]
enum Global {
    Help,
    Bounds,
    Mute,
    /// These are passed on to the screen, unless they repeat.
    Back,
    Go,
    Quit,
}

const KEYS: KeyMap<Global> = KeyMap(&[
    (&[("b", Global::Bounds), ("F3", Global::Bounds)], "debug bounds"),
    (&[("m", Global::Mute)], "mute"),
    (&[("Esc", Global::Back)], "pause, or back"),
    (&[("q", Global::Quit), ("Ctrl+C", Global::Quit)], "quit"),
    (&[("? / F1", Global::Help), ("Enter", Global::Go)], ""),
]);

/// Makes the screen that is there when all others have gone.
type Root = fn(&Context) -> Box<dyn Screen>;

/// For this long after one of its neighbours, `q` is taken for a slip of the finger.
const SLIP_TIME: Duration = Duration::from_secs(2);

pub(super) struct Shell {
    stack: Vec<Box<dyn Screen>>,
    root: Root,
    cx: Context,
    helping: bool,
    last_neighbour_of_q: Option<Duration>,
}

/// Runs `first`, and whatever it leads to.
pub(super) fn run(first: Box<dyn Screen>, root: Root, cx: Context) -> Result<ExitCode> {
    let mut shell = Shell::new(first, root, cx);
    let exit = terminal::run(&mut shell)?;
    shell.cx.collect_chores(true);
    shell.cx.parting.iter().for_each(|(message, _)| tell(message));
    Ok(match exit {
        Exit::Signal(number) => ExitCode::from(128 + number as u8),
        Exit::HungUp => ExitCode::from(129),
        _ => ExitCode::from(u8::from(shell.cx.parting.iter().any(|(_, failed)| *failed))),
    })
}

fn menu_cue(key: Key, in_menu: bool) -> Option<Cue> {
    use KeyCode::*;
    match key.code {
        Esc => Some(Cue::Back),
        _ if !in_menu => None,
        Enter | Char(' ') => Some(Cue::Pick),
        Up | Down | Left | Right | Tab | Char('w' | 'a' | 's' | 'd' | 'h' | 'j' | 'k' | 'l') => {
            Some(Cue::Move)
        }
        _ => None,
    }
}

impl Shell {
    pub fn new(first: Box<dyn Screen>, root: Root, cx: Context) -> Self {
        Self { stack: vec![first], root, cx, helping: false, last_neighbour_of_q: None }
    }

    fn needs(&self) -> Needs {
        self.stack.last().map_or_else(Needs::default, |screen| screen.needs())
    }

    fn with_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let Some(top) = self.stack.last_mut() else { return };
        match act(top.as_mut(), &mut self.cx) {
            Next::Stay => {}
            Next::Open(screen) => self.stack.push(screen),
            Next::Swap(screen) => {
                self.pop();
                self.stack.push(screen);
            }
            Next::Back => {
                self.pop();
                match self.stack.last_mut() {
                    Some(screen) => screen.resume(&mut self.cx),
                    None => self.stack.push((self.root)(&self.cx)),
                }
            }
            Next::Quit => {
                while self.pop()
                    && !self.stack.last().is_some_and(|screen| screen.has_unsaved_work())
                {
                }
            }
        }
    }

    fn tell_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context)) {
        if let Some(top) = self.stack.last_mut() {
            act(top.as_mut(), &mut self.cx);
        }
    }

    fn pop(&mut self) -> bool {
        self.stack.pop().map(|mut screen| screen.close(&mut self.cx)).is_some()
    }
}

impl Game for Shell {
    fn key(&mut self, mut key: Key) {
        let needs = self.needs();
        let was_steering = needs.steering && !self.helping;
        if !needs.all_keys && self.cx.settings.bindings.action(key.code).is_none() {
            key.code = key.latin;
        }
        let is_bound = self.cx.settings.bindings.action(key.code).is_some();
        let slipped =
            needs.steering && self.last_neighbour_of_q.is_some_and(|at| key.at < at + SLIP_TIME);
        match KEYS.find(key).filter(|&global| global != Global::Mute || !is_bound) {
            Some(Global::Quit) if self.helping && !needs.all_keys => {
                self.with_top(|_, _| Next::Quit)
            }
            _ if self.helping && !key.ctrl => self.helping = key.repeat,
            _ if needs.all_keys => {
                self.helping = false;
                self.with_top(|screen, cx| screen.key(key, cx));
            }
            Some(_) if key.repeat || key.ctrl => {}
            Some(Global::Quit) if slipped => self.interrupt(),
            Some(Global::Quit) => self.with_top(|_, _| Next::Quit),
            Some(Global::Bounds) => {
                self.cx.debug = !self.cx.debug;
                self.cx.pilot.interrupt_repeats();
            }
            Some(Global::Mute) => {
                let state = self.cx.voice.toggle(&self.cx.settings);
                self.cx.announce(state);
                self.cx.pilot.interrupt_repeats();
            }
            Some(Global::Help) => self.cx.wants_help = true,
            Some(Global::Back | Global::Go) | None => {
                if matches!(key.code, KeyCode::Char('w' | 'a' | 's' | 'd')) {
                    self.last_neighbour_of_q = Some(key.at);
                }
                self.with_top(|screen, cx| screen.key(key, cx));
                // Afterwards, so that a new volume is heard at once.
                self.cx.sound(menu_cue(key, !needs.steering && !needs.mouse));
            }
        }
        if std::mem::take(&mut self.cx.wants_help) {
            self.helping = true;
            self.cx.pilot.release_all();
        }
        if !was_steering && self.needs().steering {
            self.cx.pilot.ignore_held(key);
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.with_top(|screen, cx| screen.tick(keyboard, cx));
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame) {
        let Some(top) = self.stack.last_mut() else { return };
        self.cx.frugal = frame.frugal;
        top.draw(buffer, frame, &mut self.cx);
        if self.helping {
            let mut keys = top.help(&self.cx);
            if !top.needs().all_keys {
                keys.extend(KEYS.help());
            }
            widgets::help(buffer, &keys);
        }
        widgets::notices(buffer, self.cx.notices());
        widgets::fold(buffer, self.cx.settings.glyphs(), self.cx.settings.charset());
    }

    fn status(&self) -> Status {
        match self.stack.last() {
            None => Status::Done,
            Some(top) if top.needs().ticks && !self.helping => Status::Running,
            Some(_) => Status::Idle,
        }
    }

    fn mouse(&mut self, mouse: Mouse) {
        if self.helping {
            self.helping = mouse.action != MouseAction::Press;
        } else {
            self.with_top(|screen, cx| screen.mouse(mouse, cx));
            self.helping = std::mem::take(&mut self.cx.wants_help);
        }
    }

    fn paste(&mut self, text: &str) {
        self.helping = false;
        self.tell_top(|screen, cx| screen.paste(text, cx));
    }

    fn poll(&mut self) {
        self.cx.collect_chores(false);
        self.tell_top(|screen, cx| screen.poll(cx));
    }

    /// It does not pause: a level is often watched from the editor window that is changing it.
    fn blur(&mut self) {
        self.cx.pilot.release_all();
    }

    fn interrupt(&mut self) {
        self.tell_top(|screen, cx| screen.interrupt(cx));
    }

    fn close(&mut self, _exit: Exit) {
        while self.pop() {}
    }

    fn options(&self) -> Options {
        let needs = self.needs();
        Options {
            color: self.cx.settings.color(),
            mouse: needs.mouse,
            speed: if needs.steering { self.cx.settings.speed } else { 1.0 },
            min_size: needs.min_size,
            control_keys: !needs.all_keys && !needs.control_keys,
            x11_keys: self.cx.settings.uses_x11_keys(),
        }
    }
}

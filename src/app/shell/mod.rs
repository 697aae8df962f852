//! What all screens share: the stack that they are on, the keys that work everywhere, and notices.

mod layout;
mod screen;

use std::process::{Command, ExitCode, ExitStatus};

use anyhow::Result;
use layout::Layout;
use ratatui::buffer::Buffer;
pub use screen::{Next, Screen, ScreenOptions};

use super::audio::{SoundEffect, Soundtrack};
use super::context::Context;
use super::notices::Topic;
use super::output::print_message;
use super::widgets::{self, KeyMap};
use crate::terminal::{
    self, Exit, Frame, Game, Key, KeyCode, Keyboard, Launcher, Mouse, MouseAction, Options, Status,
};

#[derive(Clone, Copy, PartialEq)]
enum GlobalKey {
    Help,
    Bounds,
    Mute,
    /// These are passed on to the screen, unless they repeat.
    Back,
    Confirm,
    Quit,
}

const KEYS: KeyMap<GlobalKey> = KeyMap(&[
    (&[("b", GlobalKey::Bounds), ("F3", GlobalKey::Bounds)], "debug bounds"),
    (&[("m", GlobalKey::Mute)], "mute"),
    (&[("Esc", GlobalKey::Back)], "pause, or back"),
    (&[("q", GlobalKey::Quit), ("Ctrl+C", GlobalKey::Quit)], "quit"),
    (&[("? / F1", GlobalKey::Help), ("Enter", GlobalKey::Confirm)], ""),
]);

/// Makes the screen to show when the stack is empty.
type RootFactory = fn(&Context) -> Box<dyn Screen>;

const PLACES_NOTE: &str = "w a s d and z mean the keys in those places on a US keyboard.";

pub(super) struct Shell {
    stack: Vec<Box<dyn Screen>>,
    root: RootFactory,
    cx: Context,
    /// The page of the help that is showing, and whether another follows.
    help: Option<(usize, bool)>,
    /// Whether the next interruption is only the return from a command.
    has_run_command: bool,
    layout: Layout,
}

/// Runs `first`, and whatever it leads to.
pub(super) fn run(first: Box<dyn Screen>, root: RootFactory, cx: Context) -> Result<ExitCode> {
    let mut shell = Shell::new(first, root, cx);
    let exit = terminal::run_with_commands(&mut shell)?;
    shell.cx.poll_jobs(true);
    shell.cx.exit_messages.iter().for_each(|(message, _)| print_message(message));
    Ok(match exit {
        Exit::Signal(number) => ExitCode::from(128 + number as u8),
        Exit::HungUp => ExitCode::from(129),
        _ => ExitCode::from(u8::from(shell.cx.exit_messages.iter().any(|(_, failed)| *failed))),
    })
}

fn menu_sound(key: Key, in_menu: bool) -> Option<SoundEffect> {
    use KeyCode::*;
    match key.code {
        Esc => Some(SoundEffect::Back),
        _ if !in_menu => None,
        Enter | Char(' ') => Some(SoundEffect::Pick),
        Up | Down | Left | Right | Tab | Char('w' | 'a' | 's' | 'd' | 'h' | 'j' | 'k' | 'l') => {
            Some(SoundEffect::Move)
        }
        _ => None,
    }
}

impl Shell {
    pub fn new(first: Box<dyn Screen>, root: RootFactory, cx: Context) -> Self {
        Self {
            stack: vec![first],
            root,
            cx,
            help: None,
            has_run_command: false,
            layout: Layout::default(),
        }
    }

    fn screen_options(&self) -> ScreenOptions {
        self.stack.last().map_or_else(ScreenOptions::default, |screen| screen.screen_options())
    }

    fn update_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let Some(top) = self.stack.last_mut() else { return };
        match call(top.as_mut(), &mut self.cx) {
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
                let is_unsaved = |stack: &[Box<dyn Screen>]| {
                    stack.last().is_some_and(|top| top.has_unsaved_work())
                };
                while self.pop() && !is_unsaved(&self.stack) {}
            }
        }
    }

    fn with_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context)) {
        if let Some(top) = self.stack.last_mut() {
            call(top.as_mut(), &mut self.cx);
        }
    }

    fn play_music(&mut self, is_paused: bool) {
        let wanted = || {
            let mut all = self.stack.iter().rev().map(|screen| screen.soundtrack());
            let own = all.find(|it| !matches!(it, Soundtrack::Inherited));
            own.unwrap_or_default().unless_paused(is_paused)
        };
        self.cx.audio.play_music(wanted, &self.cx.settings);
    }

    fn pop(&mut self) -> bool {
        self.stack.pop().map(|mut screen| screen.close(&mut self.cx)).is_some()
    }
}

impl Game for Shell {
    fn key(&mut self, mut key: Key) {
        let options = self.screen_options();
        let was_steering = options.is_steering && self.help.is_none();
        let was_azerty = self.layout.is_azerty();
        if !options.all_keys {
            key.code = self.layout.translate(key, &self.cx.settings.bindings, was_steering);
        }
        if self.layout.is_azerty() && !was_azerty {
            self.cx.notify("q goes left, as on AZERTY. To quit, press Esc and then q.");
        }
        let is_bound = self.cx.settings.bindings.action(key.code).is_some();
        let is_typo = options.is_steering && self.layout.is_slip(key.at);
        match KEYS.find(key).filter(|&global| global != GlobalKey::Mute || !is_bound) {
            Some(GlobalKey::Quit) if self.help.is_some() && !options.all_keys => {
                self.update_top(|_, _| Next::Quit)
            }
            _ if self.help.is_some() && key.repeat => {}
            _ if self.help.is_some() && !key.ctrl => {
                let turns = |&(_, has_more): &(usize, bool)| has_more && key.code != KeyCode::Esc;
                self.help = self.help.filter(turns).map(|(page, _)| (page + 1, false));
            }
            _ if options.all_keys => {
                self.help = None;
                self.update_top(|screen, cx| screen.key(key, cx));
            }
            Some(_) if key.repeat || key.ctrl => {}
            Some(GlobalKey::Quit) if is_typo => self.interrupt(),
            Some(GlobalKey::Quit) => self.update_top(|_, _| Next::Quit),
            Some(GlobalKey::Bounds) => {
                self.cx.debug = !self.cx.debug;
                self.cx.controller.interrupt_repeats();
            }
            Some(GlobalKey::Mute) => {
                let state = self.cx.audio.toggle_mute(&self.cx.settings);
                self.cx.notices.show(Some(Topic::Sound), state.into());
                self.cx.controller.interrupt_repeats();
            }
            Some(GlobalKey::Help) => self.cx.wants_help = true,
            Some(GlobalKey::Back | GlobalKey::Confirm) | None => {
                self.update_top(|screen, cx| screen.key(key, cx));
                // Afterwards, so that a new volume is heard at once.
                self.cx.play_sounds(menu_sound(key, !options.is_steering && !options.mouse));
            }
        }
        if std::mem::take(&mut self.cx.wants_help) {
            self.help = Some((0, false));
            self.cx.controller.release_all();
        }
        if !was_steering && self.screen_options().is_steering {
            self.cx.controller.ignore_held(key);
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.update_top(|screen, cx| screen.tick(keyboard, cx));
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame) {
        let Some(top) = self.stack.last_mut() else { return };
        self.cx.low_bandwidth = frame.frugal;
        top.draw(buffer, frame, &mut self.cx);
        if let Some((page, has_more)) = &mut self.help {
            let mut keys = top.help(&self.cx);
            if !top.screen_options().all_keys {
                keys.extend(KEYS.help());
                keys.extend(
                    self.layout.has_moved_keys.then(|| (String::new(), PLACES_NOTE.into())),
                );
            }
            *has_more = widgets::help(buffer, &keys, *page);
        } else {
            self.cx.notices.draw(buffer);
        }
        widgets::replace_symbols(buffer, self.cx.settings.glyphs(), self.cx.settings.charset());
    }

    fn status(&self) -> Status {
        match self.stack.last() {
            None => Status::Done,
            Some(top) if top.screen_options().is_running && self.help.is_none() => Status::Running,
            Some(_) => Status::Idle,
        }
    }

    fn mouse(&mut self, mouse: Mouse) {
        if self.help.is_some() {
            self.help.take_if(|_| mouse.action == MouseAction::Press);
        } else {
            self.update_top(|screen, cx| screen.mouse(mouse, cx));
            self.help = std::mem::take(&mut self.cx.wants_help).then_some((0, false));
        }
    }

    fn paste(&mut self, text: &str) {
        self.help = None;
        self.with_top(|screen, cx| screen.paste(text, cx));
    }

    fn poll(&mut self) {
        self.cx.poll_jobs(false);
        self.with_top(|screen, cx| screen.poll(cx));
        self.play_music(self.help.is_some());
    }

    fn needs_redraw(&mut self) -> bool {
        std::mem::take(&mut self.cx.needs_redraw) | self.cx.notices.take_change()
    }

    /// Losing focus does not pause: a level is often watched while it is changed in another window.
    fn blur(&mut self) {
        self.cx.controller.release_all();
    }

    fn interrupt(&mut self) {
        match std::mem::take(&mut self.has_run_command) {
            true => self.cx.controller.release_all(),
            false => self.with_top(|screen, cx| screen.interrupt(cx)),
        }
    }

    fn close(&mut self, _exit: Exit) {
        while self.pop() {}
    }

    fn options(&self) -> Options {
        let options = self.screen_options();
        Options {
            color: self.cx.settings.color(),
            mouse: options.mouse,
            speed: options.speed * if options.is_steering { self.cx.settings.speed } else { 1.0 },
            min_size: options.min_size,
            control_keys: !options.all_keys && !options.control_keys,
            x11_keys: self.cx.settings.uses_x11_keys(),
        }
    }
}

impl Launcher for Shell {
    fn take_command(&mut self) -> Option<Command> {
        // There are no polls while the command has the terminal.
        self.cx.command.take().inspect(|_| self.play_music(true))
    }

    fn command_finished(&mut self, result: std::io::Result<ExitStatus>) {
        self.has_run_command = true;
        match result {
            Ok(status) if status.success() => {}
            Ok(status) => self
                .cx
                .notify(format!("Your editor failed ({status}). $VISUAL or $EDITOR names it.")),
            Err(error) => self.cx.notify(format!(
                "Your editor did not start: {error}. $VISUAL or $EDITOR names it."
            )),
        }
    }
}

//! What all screens share: the stack that they are on, the keys that work everywhere, and notices.

#[cfg(test)]
mod tests;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::cli::Display;
use super::controls::Pilot;
use super::screens::Title;
use super::store::save::Save;
use super::store::settings::Settings;
use super::ui;
use crate::canvas::{Canvas, Glyphs};
use crate::scene::Look;
use crate::scene::palette::NIGHT;
use crate::terminal::{
    self, ColorDepth, Exit, Frame, Game, Key, KeyCode, Keyboard, Mouse, MouseAction, Options,
    Status,
};

const NOTICE_TIME: Duration = Duration::from_secs(6);
/// For this long after one of its neighbours, `q` is taken for a slip of the finger.
const SLIP_TIME: Duration = Duration::from_secs(2);

/// Where to go after a key or a tick.
pub(super) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    Swap(Box<dyn Screen>),
    Back,
    Quit,
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn swap(screen: impl Screen + 'static) -> Self {
        Self::Swap(Box::new(screen))
    }
}

/// What a screen needs from the shell at the moment.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// Whether time passes. If not, the program all but sleeps.
    pub ticks: bool,
    pub mouse: bool,
    /// Whether the player is steering, so that the assist speed applies and `q` may be a slip.
    pub steering: bool,
    /// Whether it wants the keys that otherwise work everywhere.
    pub all_keys: bool,
    pub min_size: (u16, u16),
}

impl Default for Needs {
    fn default() -> Self {
        Self { ticks: false, mouse: false, steering: false, all_keys: false, min_size: (40, 14) }
    }
}

pub(super) trait Screen {
    fn needs(&self) -> Needs;
    fn key(&mut self, key: Key, cx: &mut Context) -> Next;
    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context);
    /// Keys and what they do, for `?`.
    fn help(&self, cx: &Context) -> Vec<(String, String)>;

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        Next::Stay
    }
    fn mouse(&mut self, _mouse: Mouse, _cx: &mut Context) -> Next {
        Next::Stay
    }
    /// Whether quitting from a screen above it should come back here, to be asked about.
    fn has_unsaved_work(&self) -> bool {
        false
    }
    fn poll(&mut self, _cx: &mut Context) {}
    /// The player cannot be watching.
    fn interrupt(&mut self, _cx: &mut Context) {}
    /// The screen that was on top of this one has gone.
    fn resume(&mut self, _cx: &mut Context) {}
    /// The last chance to save.
    fn close(&mut self, _cx: &mut Context) {}
}

/// What outlives a screen.
pub(super) struct Context {
    pub settings: Settings,
    pub save: Save,
    pub pilot: Pilot,
    pub canvas: Canvas,
    pub debug: bool,
    /// Whether the last key was a request for help that a screen passed on.
    pub wants_help: bool,
    /// What to say once the terminal has been given back, and whether it is a failure.
    pub parting: Vec<(String, bool)>,
    notices: Vec<(String, Instant)>,
}

impl Context {
    pub fn new(display: &Display) -> Self {
        let ((settings, mistakes), (save, trouble)) = (Settings::load(display), Save::load());
        let mut cx = Self::with(settings, save);
        for notice in mistakes.into_iter().chain(trouble) {
            cx.parting.push((notice.clone(), false));
            cx.notify(notice);
        }
        cx
    }

    pub fn with(settings: Settings, save: Save) -> Self {
        let (pilot, canvas) = (Pilot::default(), Canvas::default());
        Self {
            settings,
            save,
            pilot,
            canvas,
            debug: false,
            wants_help: false,
            parting: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.notices.truncate(3);
        self.notices.push((message.into(), Instant::now()));
    }

    /// Shows that something which was asked for has failed, now and again at the exit.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.notify(format!("{error:#}"));
        self.parting.push((format!("error: {error:#}"), true));
    }

    /// Draws on the canvas, and puts it in `area`.
    pub fn paint<T>(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        draw: impl FnOnce(&mut Canvas, Look, &Settings) -> T,
    ) -> T {
        let (depth, glyphs) = (self.settings.color(), self.settings.glyphs());
        let look = Look {
            zoom: self.settings.zoom(),
            rich: depth >= ColorDepth::Ansi16 && matches!(glyphs, Glyphs::Braille | Glyphs::Octant),
            shaded: depth >= ColorDepth::Ansi256,
            calm: self.settings.reduced_motion(),
            debug: self.debug,
        };
        self.canvas.reset(area.width, area.height, NIGHT);
        self.canvas.set_glyphs(glyphs);
        let result = draw(&mut self.canvas, look, &self.settings);
        self.canvas.render(area, buffer);
        result
    }
}

pub(super) struct Shell {
    stack: Vec<Box<dyn Screen>>,
    cx: Context,
    helping: bool,
    last_neighbour_of_q: Option<Duration>,
}

/// Runs the screen that `first` makes, and whatever it leads to.
pub(super) fn run<S: Screen + 'static>(
    mut cx: Context,
    first: impl FnOnce(&mut Context) -> Result<S>,
) -> Result<ExitCode> {
    let first = first(&mut cx)?;
    let mut shell = Shell::new(Box::new(first), cx);
    let exit = terminal::run(&mut shell)?;
    shell.cx.parting.iter().for_each(|(message, _)| super::tell(message));
    Ok(match exit {
        Exit::Signal(number) => ExitCode::from(128 + number as u8),
        Exit::HungUp => ExitCode::from(129),
        _ => ExitCode::from(u8::from(shell.cx.parting.iter().any(|(_, failed)| *failed))),
    })
}

impl Shell {
    pub fn new(first: Box<dyn Screen>, cx: Context) -> Self {
        Self { stack: vec![first], cx, helping: false, last_neighbour_of_q: None }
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
                    None => self.stack.push(Box::new(Title::new(&self.cx))),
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
    fn key(&mut self, key: Key) {
        let needs = self.needs();
        let slipped =
            needs.steering && self.last_neighbour_of_q.is_some_and(|at| key.at < at + SLIP_TIME);
        match key.code {
            KeyCode::Char('q') if self.helping && !needs.all_keys => {
                self.with_top(|_, _| Next::Quit)
            }
            _ if self.helping && !key.ctrl => self.helping = key.repeat,
            _ if needs.all_keys => {
                self.helping = false;
                self.with_top(|screen, cx| screen.key(key, cx));
            }
            KeyCode::Char('q' | 'b' | '?' | '/')
            | KeyCode::F(1 | 3)
            | KeyCode::Esc
            | KeyCode::Enter
                if key.repeat || key.ctrl => {}
            KeyCode::Char('q') if slipped => self.interrupt(),
            KeyCode::Char('q') => self.with_top(|_, _| Next::Quit),
            KeyCode::Char('b') | KeyCode::F(3) => {
                self.cx.debug = !self.cx.debug;
                self.cx.pilot.other_key();
            }
            KeyCode::Char('?' | '/') | KeyCode::F(1) => self.cx.wants_help = true,
            code => {
                if matches!(code, KeyCode::Char('w' | 'a' | 's' | 'd')) {
                    self.last_neighbour_of_q = Some(key.at);
                }
                self.with_top(|screen, cx| screen.key(key, cx));
            }
        }
        if std::mem::take(&mut self.cx.wants_help) {
            self.helping = true;
            self.cx.pilot.let_go();
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.with_top(|screen, cx| screen.tick(keyboard, cx));
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame) {
        let Some(top) = self.stack.last_mut() else { return };
        top.draw(buffer, frame, &mut self.cx);
        if self.helping {
            let mut keys = top.help(&self.cx);
            if !top.needs().all_keys {
                keys.extend(ui::pairs(&[
                    ("b, F3", "debug bounds"),
                    ("Esc", "pause, or back"),
                    ("q, Ctrl+C", "quit"),
                ]));
            }
            ui::help(buffer, &keys);
        }
        self.cx.notices.retain(|(_, since)| since.elapsed() < NOTICE_TIME);
        ui::notices(buffer, self.cx.notices.iter().map(|(text, _)| text.as_str()));
        if self.cx.settings.glyphs() == Glyphs::Ascii {
            ui::fold_to_ascii(buffer);
        }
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

    fn poll(&mut self) {
        self.tell_top(|screen, cx| screen.poll(cx));
    }

    /// It does not pause: a level is often watched from the editor window that is changing it.
    fn blur(&mut self) {
        self.cx.pilot.let_go();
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
            speed: if needs.steering { self.cx.settings.speed() } else { 1.0 },
            min_size: needs.min_size,
            control_keys: !needs.all_keys,
        }
    }
}

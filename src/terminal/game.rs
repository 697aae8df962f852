//! The trait that a game implements, and the types in its methods.

use ratatui::buffer::Buffer;

use super::{ColorDepth, Key, Keyboard, Mouse};
use crate::canvas::Canvas;

/// What [`run`](super::run) drives.
pub trait Game {
    /// Advances by one tick, of which there are 60 in a second.
    fn tick(&mut self, keyboard: &Keyboard);

    /// Draws every cell of `buffer`, which still holds the previous frame. A canvas covers all of
    /// its area; under widgets that do not, such as a paragraph, call `buffer.reset()` first.
    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame);

    /// A game whose whole picture is a canvas that is ready can show it here, which is quicker. If it
    /// has the window's size, it is sent in place of what `draw` would draw.
    fn canvas(&self) -> Option<&Canvas> {
        None
    }

    /// Whether to tick, to wait or to stop.
    fn status(&self) -> Status;

    /// The window has this size: called before the first tick or frame, and whenever it changes.
    fn resize(&mut self, _columns: u16, _rows: u16) {}

    /// A key went down, or repeated.
    fn key(&mut self, _key: Key) {}

    /// The mouse moved or clicked, while [`Options::mouse`] is on.
    fn mouse(&mut self, _mouse: Mouse) {}

    /// Text was pasted. It may hold any character, and its lines end in `\n`.
    fn paste(&mut self, _text: &str) {}

    /// Called at least ten times a second, also while idle: the place to watch files.
    fn poll(&mut self) {}

    /// While idle and with no input, whether there is anything new to draw. A game that says when
    /// there is not uses next to no processor time in a pause.
    fn needs_redraw(&mut self) -> bool {
        true
    }

    /// The window lost focus. Keys that were down count as released.
    fn blur(&mut self) {}

    /// The player cannot be watching: the window is too small, or the program was suspended.
    fn interrupt(&mut self) {}

    /// The loop is about to end, for whatever reason: the place to save.
    fn close(&mut self, _exit: Exit) {}

    /// Called before every frame, so options can change while the game runs.
    fn options(&self) -> Options {
        Options::default()
    }
}

/// What a game wants from the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Tick and draw.
    Running,
    /// Do not tick; draw after input, and a few times a second if [`Game::needs_redraw`].
    Idle,
    /// End the loop.
    Done,
}

/// Why the loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The game said [`Status::Done`].
    Done,
    /// The player pressed Ctrl+C.
    Interrupted,
    /// The signal with this number arrived.
    Signal(i32),
    /// The terminal is gone.
    HungUp,
}

/// How a game wants to be run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The colours to use; by default, those that the terminal is found to have.
    pub color: ColorDepth,
    /// Whether to report the mouse.
    pub mouse: bool,
    /// The game's speed, where 1 is 60 ticks a second.
    pub speed: f32,
    /// In fewer columns or rows than these, the game waits and the screen says why.
    pub min_size: (u16, u16),
    /// Whether Ctrl+C quits and Ctrl+Z suspends. If not, they are keys like any other.
    pub control_keys: bool,
    /// Whether to ask a local X display when keys come up, if the terminal does not say. Only keys
    /// that the terminal has delivered are followed, and never over ssh. It is on by default.
    pub x11_keys: bool,
}

impl Default for Options {
    fn default() -> Self {
        let color = ColorDepth::detect();
        Self {
            color,
            mouse: false,
            speed: 1.0,
            min_size: (1, 1),
            control_keys: true,
            x11_keys: true,
        }
    }
}

/// What a game needs to know to draw a frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The interpolation factor: 0 draws things as they were before the last tick, 1 as they are
    /// now.
    #[doc(alias("alpha", "interpolation"))]
    pub blend: f32,
    /// The recent frame rate, in frames a second.
    pub rate: f32,
    /// The recent average size of a frame, in bytes.
    pub bytes: usize,
    /// Whether the connection is too slow for every frame, so that decoration should be left out.
    pub frugal: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self { blend: 1.0, rate: 0.0, bytes: 0, frugal: false }
    }
}

//! A game that is one closure.

use ratatui::buffer::Buffer;
use ratatui::widgets::Widget;

use crate::canvas::{Canvas, Color};
use crate::terminal::{self, Exit, Frame, Game, Key, KeyCode, Keyboard, Status, TerminalError};

/// A [`Game`] that calls a closure 60 times a second with a blank canvas that fills the window,
/// until Esc or Ctrl+C.
///
/// ```
/// # use dotdash::prelude::*;
/// let game = Sketch::new(|canvas, _keys| canvas.text(Vec2::ZERO, "hello", Color::Green));
/// // `game.run()` would take the terminal over. A rig needs none.
/// assert_eq!(Rig::new(game, 6, 1).step(1).text(), "hello ");
/// ```
pub struct Sketch<F> {
    tick: F,
    canvas: Canvas,
    size: (u16, u16),
    status: Status,
}

impl<F: FnMut(&mut Canvas, &Keyboard)> Sketch<F> {
    /// The game that `tick` moves and draws.
    pub fn new(tick: F) -> Self {
        Self { tick, canvas: Canvas::default(), size: (0, 0), status: Status::Running }
    }

    /// Runs it in the terminal, as [`terminal::run`] does.
    pub fn run(mut self) -> Result<Exit, TerminalError> {
        terminal::run(&mut self)
    }
}

impl<F: FnMut(&mut Canvas, &Keyboard)> Game for Sketch<F> {
    fn resize(&mut self, columns: u16, rows: u16) {
        self.size = (columns, rows);
    }

    fn key(&mut self, key: Key) {
        if key.code == KeyCode::Esc {
            self.status = Status::Done;
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.canvas.reset(self.size.0, self.size.1, Color::Black);
        (self.tick)(&mut self.canvas, keyboard);
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame) {
        self.canvas.render(buffer.area, buffer);
    }

    fn canvas(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }

    fn status(&self) -> Status {
        self.status
    }
}

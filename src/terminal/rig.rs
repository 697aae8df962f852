use std::time::Duration;

use crossterm::event::KeyEventKind;
use ratatui::buffer::{Buffer, Cell};

use super::driver::{Driver, FRAME, Request};
use super::input::{InputEvent, KeyEvent};
use super::{Exit, Game, Key, KeyCode, Mouse, Status};

/// The usual timing of key repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(660);
const REPEAT_PERIOD: Duration = Duration::from_millis(40);

/// A stand-in for the terminal and the clock, for tests. It runs the same loop as
/// [`run`](super::run), so it obeys [`Options`](super::Options). Ctrl+Z suspends and resumes at
/// once. After Ctrl+C or [`Status::Done`] the game is closed, and gets no more ticks or input.
///
/// ```
/// # use dotdash::prelude::*;
/// let mut x = 0.0;
/// let game = Sketch::new(|canvas, keys| {
///     x += keys.axis(KeyCode::Left, KeyCode::Right);
///     canvas.text(vec2(x, 0.0), "@", Color::White);
/// });
/// let mut rig = Rig::new(game, 5, 1);
/// let before = rig.step(1).frame().clone();
/// rig.press(KeyCode::Right).step(6).release(KeyCode::Right).step(60);
/// assert_ne!(rig.frame(), &before);
/// assert_eq!(rig.text(), "   @ ");
/// ```
#[doc(alias("headless", "test harness"))]
pub struct Rig<G> {
    /// The game, to look into or to set up.
    pub game: G,
    driver: Driver,
    closed: bool,
    now: Duration,
    /// Without releases: the key that is going to repeat, and when.
    repeating: Option<(KeyCode, Duration)>,
}

impl<G: Game> Rig<G> {
    /// Like a terminal of this size that reports key releases.
    pub fn new(game: G, columns: u16, rows: u16) -> Self {
        let mut rig = Self::without_releases(game, columns, rows);
        rig.driver.keyboard.never_doubt_releases();
        rig
    }

    /// Like one that does not, as most are over ssh. The last key that went down repeats after
    /// 660 ms, 25 times a second.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut held = 0;
    /// let game = Sketch::new(|_, keys| held += u32::from(keys.is_held(KeyCode::Up)));
    /// Rig::without_releases(game, 80, 24).press(KeyCode::Up).step(120);
    /// assert_eq!(held, 120);
    /// ```
    pub fn without_releases(game: G, columns: u16, rows: u16) -> Self {
        let (driver, now) = (Driver::new(game.options()), Duration::ZERO);
        let mut rig = Self { game, driver, now, closed: false, repeating: None };
        rig.resize(columns, rows);
        rig
    }

    /// The window takes another size.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// #[derive(Default)]
    /// struct Log(Vec<String>);
    ///
    /// impl Game for Log {
    ///     fn resize(&mut self, columns: u16, rows: u16) {
    ///         self.0.push(format!("{columns}x{rows}"));
    ///     }
    ///     fn key(&mut self, key: Key) {
    ///         self.0.push(format!("ctrl {}", key.ctrl));
    ///     }
    ///     fn mouse(&mut self, mouse: Mouse) {
    ///         self.0.push(format!("column {}", mouse.column));
    ///     }
    /// #   fn options(&self) -> Options { let mut all = Options::default(); all.mouse = true; all }
    /// #   fn tick(&mut self, _: &Keyboard) {}
    /// #   fn draw(&mut self, _: &mut Buffer, _: &Frame) {}
    /// #   fn status(&self) -> Status { Status::Running }
    ///     // ...
    /// }
    ///
    /// let mut save = Key::new(KeyCode::Char('s'), Default::default());
    /// save.ctrl = true;
    /// let mut rig = Rig::new(Log::default(), 80, 24);
    /// rig.resize(40, 12).key(save).mouse(Mouse::new(MouseAction::Press, 7, 0));
    /// assert_eq!(rig.game.0, ["80x24", "40x12", "ctrl true", "column 7"]);
    /// ```
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.driver.resize(&mut self.game, (columns, rows));
        self
    }

    /// A key goes down, and stays down.
    pub fn press(&mut self, code: KeyCode) -> &mut Self {
        self.repeating =
            (!self.driver.keyboard.reports_releases()).then_some((code, self.now + REPEAT_DELAY));
        self.send(InputEvent::press(code))
    }

    /// A key comes up.
    pub fn release(&mut self, code: KeyCode) -> &mut Self {
        self.repeating.take_if(|repeating| repeating.0 == code);
        if self.driver.keyboard.reports_releases() {
            let kind = KeyEventKind::Release;
            self.send(InputEvent::Key(KeyEvent { kind, ..KeyEvent::press(code) }));
        }
        self
    }

    /// A key goes down and comes up at once.
    pub fn tap(&mut self, code: KeyCode) -> &mut Self {
        self.key(Key::new(code, self.now))
    }

    /// The same, with the key's `shift` and `ctrl`.
    pub fn key(&mut self, Key { code, shift, ctrl, .. }: Key) -> &mut Self {
        self.repeating = None;
        self.send(InputEvent::Key(KeyEvent { shift, ctrl, ..KeyEvent::press(code) })).release(code)
    }

    /// Sends a mouse event, if the game's options ask for those.
    pub fn mouse(&mut self, mouse: Mouse) -> &mut Self {
        if self.game.options().mouse {
            self.send(InputEvent::Mouse(mouse));
        }
        self
    }

    /// Lets so many sixtieths of a second pass. A running game at full speed ticks once in each.
    pub fn step(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.now += FRAME;
            if let Some((code, due)) = self.repeating.filter(|repeating| repeating.1 <= self.now) {
                self.repeating = Some((code, due + REPEAT_PERIOD));
                self.send(InputEvent::press(code));
            }
            if !self.closed {
                self.driver.update(&mut self.game, self.now, false);
                self.close_if_done();
            }
        }
        self
    }

    /// Draws a frame. Frames compare with `==`, colours included.
    pub fn frame(&mut self) -> &Buffer {
        self.driver.draw(&mut self.game, false)
    }

    /// Draws a frame, and gives its characters, a line for each row.
    pub fn text(&mut self) -> String {
        let frame = self.frame();
        let rows = frame.content.chunks(usize::from(frame.area.width).max(1));
        let line = |row: &[Cell]| row.iter().map(|cell| cell.symbol()).collect();
        rows.map(line).collect::<Vec<String>>().join("\n")
    }

    fn send(&mut self, event: InputEvent) -> &mut Self {
        if !self.closed {
            match self.driver.handle(&mut self.game, event, self.now) {
                Some(Request::Quit) => self.close(Exit::Interrupted),
                Some(Request::Suspend) => self.driver.resume(&mut self.game),
                None => self.close_if_done(),
            }
        }
        self
    }

    fn close_if_done(&mut self) {
        if self.game.status() == Status::Done {
            self.close(Exit::Done);
        }
    }

    fn close(&mut self, exit: Exit) {
        self.closed = true;
        self.game.close(exit);
    }
}

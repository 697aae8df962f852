//! The fixed-timestep game loop: events and a time in, bytes out.
//!
//! A game always advances in ticks of 1/60 s, however fast frames are drawn. Each frame adds the
//! time that has passed, times the game's speed, to an accumulator, and runs one tick for each
//! whole tick in it. The fraction that is left over says how far to interpolate the drawing.
//!
//! There is no I/O here. A host (`run` or `Rig`) owns the clock and the terminal, and repeats:
//! [`Driver::handle`] for each event until [`Driver::deadline`], then [`Driver::update`], then
//! [`Driver::render`] if the terminal can take a frame.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::game::{Frame, Game, Options, Status};
use super::input::{InputEvent, Keyboard, Reply};
use super::output::Encoder;

/// The time between frames, and between ticks at full speed.
pub(super) const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The time between frames while the game is idle and no event comes.
const IDLE_FRAME: Duration = FRAME.saturating_mul(6);
/// The most frames to catch up on. The rest of a stall is dropped: nobody could play through it.
const MAX_CATCH_UP: u32 = 4;
/// Of a larger window, only this many columns and rows are used.
const MAX_SIZE: (u16, u16) = (2000, 1000);

/// What the player asked of the host, with Ctrl+C or Ctrl+Z.
pub(super) enum Request {
    Quit,
    Suspend,
}

/// The state of the loop. Every time that it is given counts from the loop's start.
pub(super) struct Driver {
    pub keyboard: Keyboard,
    /// The game's options, as of the last update.
    pub options: Options,
    /// Game time that no tick has used yet, in ticks.
    accumulator: f64,
    /// A multiple of [`FRAME`], so that jitter in waking up never makes a frame of 0 or 2 ticks.
    frame_start: Duration,
    running: bool,
    needs_redraw: bool,
    buffer: Buffer,
    encoder: Encoder,
    stats: FrameStats,
}

impl Driver {
    pub fn new(options: Options) -> Self {
        Self {
            keyboard: Keyboard::default(),
            options,
            accumulator: 0.0,
            frame_start: Duration::ZERO,
            running: false,
            needs_redraw: true,
            buffer: Buffer::default(),
            encoder: Encoder::new(options.color),
            stats: FrameStats::default(),
        }
    }

    /// Starts a frame: runs the ticks that are due at `now`. While the terminal is `stalled`, the
    /// player cannot see the game, so it waits.
    pub fn update(&mut self, game: &mut impl Game, now: Duration, stalled: bool) {
        let elapsed = now.saturating_sub(self.frame_start).div_duration_f64(FRAME) as u32;
        self.frame_start += FRAME * elapsed;
        // Time spent idle is not caught up on.
        let frames = elapsed.min(if self.running { MAX_CATCH_UP } else { 1 });

        game.poll();
        self.options = game.options();
        if !self.fits() {
            game.interrupt();
        }
        self.keyboard.set_time(now);
        // The frame in which a game stops is drawn too.
        self.needs_redraw |= self.running | game.needs_redraw();
        self.running = self.fits() && game.status() == Status::Running;
        self.needs_redraw |= self.running;
        if !self.running || stalled {
            return self.keyboard.clear_presses();
        }

        self.accumulator += f64::from(frames) * f64::from(self.options.speed);
        while self.accumulator >= 1.0 {
            self.accumulator -= 1.0;
            game.tick(&self.keyboard);
            self.keyboard.clear_presses();
        }
    }

    /// When to update next. An event can bring it forward.
    pub fn deadline(&self) -> Duration {
        self.frame_start + if self.running || self.needs_redraw { FRAME } else { IDLE_FRAME }
    }

    /// Passes on an event that arrived `at` this time.
    pub fn handle(
        &mut self,
        game: &mut impl Game,
        event: InputEvent,
        at: Duration,
    ) -> Option<Request> {
        self.needs_redraw = true;
        match event {
            InputEvent::Key(event) => {
                let key = self.keyboard.handle(event, at)?;
                match (key.ctrl && game.options().control_keys, key.code) {
                    (true, KeyCode::Char('c')) => return Some(Request::Quit),
                    (true, KeyCode::Char('z')) => return Some(Request::Suspend),
                    _ => game.key(key),
                }
            }
            InputEvent::Mouse(mouse) => game.mouse(mouse),
            InputEvent::Paste(text) => game.paste(&text.replace("\r\n", "\n").replace('\r', "\n")),
            InputEvent::FocusLost => {
                self.keyboard.release_all();
                game.blur();
            }
            InputEvent::Reply(Reply::KeyboardFlags { releases: true }) => {
                self.keyboard.expect_releases();
            }
            InputEvent::Reply(_) => {}
        }
        None
    }

    /// Draws the game, or the reason why it is waiting.
    pub fn draw(&mut self, game: &mut impl Game, frugal: bool) -> &Buffer {
        if self.fits() {
            // Interpolate to when this frame leaves the screen, so that full speed adds no lag.
            let ahead = self.accumulator as f32 + self.options.speed;
            let blend = if self.running { ahead.min(1.0) } else { 1.0 };
            game.draw(&mut self.buffer, &Frame { blend, frugal, ..self.stats.average });
        } else {
            let ((width, height), area) = (self.options.min_size, self.buffer.area);
            let text =
                format!("Too small: needs {width}x{height}, has {}x{}", area.width, area.height);
            self.buffer.reset();
            Paragraph::new(text).wrap(Wrap { trim: true }).render(area, &mut self.buffer);
        }
        &self.buffer
    }

    /// Draws a frame, and returns the bytes that bring the screen up to date.
    pub fn render(&mut self, game: &mut impl Game, frugal: bool) -> &[u8] {
        if self.encoder.depth() != self.options.color {
            self.invalidate();
        }
        if !std::mem::take(&mut self.needs_redraw) {
            return &[];
        }
        let window =
            (2 * i32::from(self.buffer.area.width), 4 * i32::from(self.buffer.area.height));
        let bytes =
            match game.canvas().filter(|it| self.fits() && (it.width(), it.height()) == window) {
                Some(canvas) => self.encoder.encode_canvas(canvas),
                None => {
                    self.draw(game, frugal);
                    self.encoder.encode(&self.buffer)
                }
            };
        self.stats.record(bytes.len(), self.frame_start, self.running);
        bytes
    }

    pub fn resize(&mut self, game: &mut impl Game, (columns, rows): (u16, u16)) {
        let area = Rect::new(0, 0, columns.min(MAX_SIZE.0), rows.min(MAX_SIZE.1));
        (self.buffer, self.needs_redraw) = (Buffer::empty(area), true);
        game.resize(area.width, area.height);
    }

    /// Forgets what is on the screen, so that the next frame is sent in full.
    pub fn invalidate(&mut self) {
        (self.encoder, self.needs_redraw) = (Encoder::new(self.options.color), true);
    }

    /// Goes on after another program has had the terminal.
    pub fn resume(&mut self, game: &mut impl Game) {
        self.invalidate();
        self.keyboard.release_all();
        game.interrupt();
    }

    fn fits(&self) -> bool {
        let (columns, rows) = self.options.min_size;
        self.buffer.area.width >= columns && self.buffer.area.height >= rows
    }
}

/// The frame rate and the bytes per frame, averaged over half a second.
#[derive(Default)]
struct FrameStats {
    since: Duration,
    frames: usize,
    bytes: usize,
    average: Frame,
}

impl FrameStats {
    fn record(&mut self, bytes: usize, now: Duration, running: bool) {
        self.frames += 1;
        self.bytes += bytes;
        let seconds = (now - self.since).as_secs_f32();
        // The averages freeze while idle, or displaying them would itself cost bytes.
        if running && seconds >= 0.5 {
            self.average.rate = self.frames as f32 / seconds;
            self.average.bytes = self.bytes / self.frames;
        }
        if !running || seconds >= 0.5 {
            (self.since, self.frames, self.bytes) = (now, 0, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sketch;

    /// An idle game that counts its frames.
    #[derive(Default)]
    struct Still {
        has_changed: bool,
        frames: u32,
    }

    impl Game for Still {
        fn tick(&mut self, _: &Keyboard) {}

        fn draw(&mut self, _: &mut Buffer, _: &Frame) {
            self.frames += 1;
        }

        fn status(&self) -> Status {
            Status::Idle
        }

        fn needs_redraw(&mut self) -> bool {
            std::mem::take(&mut self.has_changed)
        }
    }

    #[test]
    fn an_idle_game_is_drawn_only_after_input_or_a_change() {
        let mut game = Still::default();
        let mut driver = Driver::new(game.options());
        driver.resize(&mut game, (1, 1));
        for (second, expected) in (0..).zip([1, 1, 2, 2, 3, 3]) {
            let now = Duration::from_secs(second);
            game.has_changed = second == 2;
            if second == 4 {
                driver.handle(&mut game, InputEvent::FocusLost, now);
            }
            driver.update(&mut game, now, false);
            driver.render(&mut game, false);
            assert_eq!(game.frames, expected, "at {second} s");
        }
    }

    #[test]
    fn jitter_changes_nothing_and_a_long_stall_is_not_caught_up() {
        let ticks = std::cell::Cell::new(0);
        let mut game = Sketch::new(|_, _| ticks.set(ticks.get() + 1));
        let mut driver = Driver::new(game.options());
        driver.resize(&mut game, (1, 1));
        for (millis, expected) in [(30, 1), (34, 1), (66, 1), (2000, 4)] {
            driver.update(&mut game, Duration::from_millis(millis), false);
            assert_eq!(ticks.take(), expected, "at {millis} ms");
        }
    }
}

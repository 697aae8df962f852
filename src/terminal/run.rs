//! The loop.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::clock::{Clock, FRAME};
use super::inbox::{self, Inbox, Message};
use super::input::{Answer, Report};
use super::jobs::{self, Catching, Signal};
use super::link::{Link, Pace};
use super::session::{self, Session};
use super::watcher::Watcher;
use super::{
    ColorDepth, Encoder, Environment, Exit, Frame, Game, KeyCode, Keyboard, Status, Witness,
};

/// How often an idle game is polled, and the terminal checked for life.
const IDLE_FRAME: Duration = Duration::from_millis(100);
/// Of a larger window, only this much is used.
const LARGEST: (u16, u16) = (2000, 1000);

/// Why a game could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerminalError {
    /// Standard output is a file or a pipe.
    #[error("this needs a terminal, and standard output is not one")]
    NotATerminal,
    /// `TERM` is `dumb`.
    #[error("this needs a terminal that can move its cursor, and TERM is \"dumb\"")]
    Dumb,
    /// The system refused something.
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
}

/// Takes the terminal over and runs `game` at a fixed 60 ticks a second until it ends.
///
/// The thread that reads keys cannot be called off, so a program should read no input of its own
/// afterwards. It may call `run` again.
pub fn run(game: &mut impl Game) -> Result<Exit, TerminalError> {
    if !io::stdout().is_terminal() {
        return Err(TerminalError::NotATerminal);
    }
    if Environment::current().term() == "dumb" {
        return Err(TerminalError::Dumb);
    }
    let catching = Catching::start();
    let inbox = inbox::open()?;
    let mut game_loop = Loop::new(game.options().color, &inbox)?;
    let session = Session::start()?;
    let exit = game_loop.run(game, &inbox);
    game.close(exit);
    drop((session, catching));
    Ok(exit)
}

struct Loop {
    began: Instant,
    clock: Clock,
    keyboard: Keyboard,
    watcher: Watcher,
    buffer: Buffer,
    depth: ColorDepth,
    encoder: Encoder,
    link: Link,
    meter: Meter,
}

impl Loop {
    fn new(depth: ColorDepth, inbox: &Inbox) -> io::Result<Self> {
        let began = Instant::now();
        Ok(Self {
            began,
            clock: Clock::default(),
            keyboard: Keyboard::default(),
            watcher: Watcher::new(inbox.post()),
            buffer: Buffer::default(),
            depth,
            encoder: Encoder::new(depth),
            link: Link::open()?,
            meter: Meter { since: began, frames: 0, bytes: 0, frame: Frame::default() },
        })
    }

    fn run(&mut self, game: &mut impl Game, inbox: &Inbox) -> Exit {
        let mut due = self.began;
        let mut elapsed = Duration::ZERO;
        loop {
            let Ok(busy) = self.frame(game, elapsed) else { return Exit::HungUp };
            // Frames keep to a grid of deadlines, so that each brings exactly one tick.
            let last = due;
            due += if busy { FRAME } else { IDLE_FRAME };
            while game.status() != Status::Done {
                let left = due.saturating_duration_since(Instant::now());
                let Some((message, at)) = inbox.receive(left) else { break };
                if let Some(exit) = self.receive(message, at, game) {
                    return exit;
                }
                due = due.min(last + FRAME);
                // A flood of input must not keep the frame from being drawn.
                if due.elapsed() > FRAME {
                    break;
                }
            }
            if game.status() == Status::Done {
                return Exit::Done;
            }
            due += FRAME * due.elapsed().div_duration_f64(FRAME) as u32;
            elapsed = if busy { due - last } else { FRAME };
        }
    }

    /// Ticks and draws, and says whether the next frame is wanted at once.
    fn frame(&mut self, game: &mut impl Game, elapsed: Duration) -> io::Result<bool> {
        let (columns, rows) = session::size()?;
        let ready = self.link.is_ready()?;
        let area = Rect::new(0, 0, columns.min(LARGEST.0), rows.min(LARGEST.1));
        if self.buffer.area != area {
            self.buffer = Buffer::empty(area);
            game.resize(area.width, area.height);
        }
        game.poll();
        let options = game.options();
        let fits = columns >= options.min_size.0 && rows >= options.min_size.1;
        if !fits {
            game.interrupt();
        }
        self.watcher.attend(options.x11_keys, &mut self.keyboard);
        self.keyboard.set_time(self.began.elapsed());
        let running = fits && game.status() == Status::Running;
        if running && !self.link.is_stalled() {
            for _ in 0..self.clock.advance(elapsed, options.speed) {
                game.tick(&self.keyboard);
                self.keyboard.forget_presses();
            }
        } else {
            self.keyboard.forget_presses();
        }
        if !ready {
            return Ok(true);
        }

        if self.depth != options.color {
            (self.depth, self.encoder) = (options.color, Encoder::new(options.color));
        }
        if fits {
            let blend = if running { self.clock.blend(options.speed) } else { 1.0 };
            let frugal = self.link.pace.is_frugal();
            game.draw(&mut self.buffer, &Frame { blend, frugal, ..self.meter.frame });
        } else {
            let (width, height) = options.min_size;
            let plea = format!("Too small: needs {width}x{height}, has {columns}x{rows}");
            self.buffer.reset();
            Paragraph::new(plea).wrap(Wrap { trim: true }).render(area, &mut self.buffer);
        }
        let bytes = self.encoder.encode(&self.buffer);
        self.meter.count(bytes.len(), running);
        self.link.send(bytes, options.mouse);
        Ok(running)
    }

    fn receive(&mut self, message: Message, at: Instant, game: &mut impl Game) -> Option<Exit> {
        let time = at.saturating_duration_since(self.began);
        match message {
            Message::Input(Report::Key(stroke)) => {
                let key = self.keyboard.handle(stroke, time)?;
                match (key.ctrl && game.options().control_keys, key.code) {
                    (true, KeyCode::Char('c')) => return Some(Exit::Interrupted),
                    (true, KeyCode::Char('z')) => jobs::ask_to_suspend(),
                    _ => {
                        self.watcher.follow(key.code);
                        game.key(key);
                    }
                }
            }
            Message::Input(Report::Mouse(mouse)) => game.mouse(mouse),
            Message::Input(Report::Paste(text)) => {
                game.paste(&text.replace("\r\n", "\n").replace('\r', "\n"));
            }
            Message::Input(Report::FocusLost) => {
                self.keyboard.release_all();
                game.blur();
            }
            Message::Input(Report::Answer(Answer::Status)) => self.link.pace.answer(at),
            Message::Input(Report::Answer(Answer::Keyboard { releases: true })) => {
                self.keyboard.expect(Witness::Terminal);
            }
            Message::Input(Report::Answer(_)) => {}
            Message::Sighted(code, sighting) => self.keyboard.sight(code, sighting, time),
            Message::Signal(signal) => return self.obey(signal, game),
        }
        None
    }

    fn obey(&mut self, signal: Signal, game: &mut impl Game) -> Option<Exit> {
        match signal {
            Signal::End(exit) => return Some(exit),
            // The terminal may have reflowed its cells, even if it ends up the same size.
            Signal::Resized => self.encoder = Encoder::new(self.depth),
            Signal::Suspend => {
                session::restore();
                jobs::stop();
            }
            Signal::Resume => {
                // After SIGSTOP, which cannot be caught, the shell has changed the modes under us.
                session::restore();
                (self.encoder, self.link.pace) =
                    (Encoder::new(self.depth), Pace::new(Instant::now()));
                if session::enter().is_err() {
                    return Some(Exit::HungUp);
                }
                self.keyboard.release_all();
                game.interrupt();
            }
        }
        None
    }
}

/// Averages frames and bytes over half a second.
struct Meter {
    since: Instant,
    frames: usize,
    bytes: usize,
    frame: Frame,
}

impl Meter {
    fn count(&mut self, bytes: usize, running: bool) {
        self.frames += 1;
        self.bytes += bytes;
        let seconds = self.since.elapsed().as_secs_f32();
        // While idle the figures stand still, or showing them would itself cost bytes.
        if running && seconds >= 0.5 {
            self.frame.rate = self.frames as f32 / seconds;
            self.frame.bytes = self.bytes / self.frames;
        }
        if !running || seconds >= 0.5 {
            (self.since, self.frames, self.bytes) = (Instant::now(), 0, 0);
        }
    }
}

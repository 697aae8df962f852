//! Runs the driver on a real terminal. All of the loop's I/O is here: clock, threads and signals.

#[cfg(feature = "app")]
pub(super) mod child;
pub(super) mod environment;
mod message;
pub(crate) mod queries;
mod reader;
mod session;
#[cfg(unix)]
mod signals;
#[cfg_attr(windows, path = "console.rs")]
pub(super) mod tty;
#[cfg(windows)]
mod win32;
mod writer;
#[cfg(unix)]
mod x11;

use std::io::{self, IsTerminal};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use environment::Environment;
use message::{Message, MessageSender};
use session::Session;
use writer::Writer;

use super::driver::{Driver, FRAME, Request};
use super::game::{Exit, Game, Options, Status};
use super::input::{InputEvent, Reply};
use super::output::Pacer;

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
/// Afterwards the program may read input of its own, or call `run` again.
#[doc(alias("game loop", "main loop", "fixed timestep"))]
pub fn run(game: &mut impl Game) -> Result<Exit, TerminalError> {
    Host::run(game, Host::step)
}

struct Host {
    driver: Driver,
    started: Instant,
    size: (u16, u16),
    sender: MessageSender,
    messages: Receiver<(Message, Instant)>,
    writer: Writer,
    /// `None` while another program has the terminal.
    session: Option<Session>,
    #[cfg(unix)]
    x11: x11::X11Keys,
    /// Dropped last, so that no signal ends the process before the terminal is restored.
    #[cfg(unix)]
    _signals: signals::Forwarding,
}

impl Host {
    /// Repeats `step` until it gives a reason to exit.
    fn run<G: Game>(
        game: &mut G,
        step: impl Fn(&mut Self, &mut G) -> Result<(), Exit>,
    ) -> Result<Exit, TerminalError> {
        let mut host = Self::start(game.options())?;
        loop {
            if let Err(exit) = step(&mut host, game) {
                game.close(exit);
                return Ok(exit);
            }
        }
    }

    fn start(options: Options) -> Result<Self, TerminalError> {
        if !io::stdout().is_terminal() {
            return Err(TerminalError::NotATerminal);
        }
        if Environment::current().term() == "dumb" {
            return Err(TerminalError::Dumb);
        }
        let (sender, messages) = message::channel();
        Ok(Self {
            #[cfg(unix)]
            _signals: signals::Forwarding::start(sender.clone())?,
            #[cfg(unix)]
            x11: x11::X11Keys::default(),
            driver: Driver::new(options),
            started: Instant::now(),
            size: (0, 0),
            writer: Writer::spawn()?,
            session: Some(Session::start(sender.clone())?),
            sender,
            messages,
        })
    }

    /// Runs a frame, and handles messages until the next is due. The error is why the loop ends.
    fn step(&mut self, game: &mut impl Game) -> Result<(), Exit> {
        self.frame(game).map_err(|_| Exit::HungUp)?;
        while game.status() != Status::Done {
            let timeout = self.driver.deadline().saturating_sub(self.started.elapsed());
            let Some((message, at)) = message::receive(&self.messages, timeout) else { break };
            self.handle(game, message, at)?;
            // A flood of input must not keep the frame from being drawn.
            if self.started.elapsed() > self.driver.deadline() + FRAME {
                break;
            }
        }
        if game.status() == Status::Done { Err(Exit::Done) } else { Ok(()) }
    }

    fn frame(&mut self, game: &mut impl Game) -> io::Result<()> {
        let (size, ready) = (session::size()?, self.writer.is_ready()?);
        if std::mem::replace(&mut self.size, size) != size {
            self.driver.resize(game, size);
        }
        self.driver.update(game, self.started.elapsed(), self.writer.is_stalled());
        #[cfg(unix)]
        self.x11.update(self.driver.options.x11_keys, &mut self.driver.keyboard, &self.sender);
        if ready {
            let mouse = self.driver.options.mouse;
            self.writer.send(self.driver.render(game, self.writer.pacer.is_frugal()), mouse);
        }
        Ok(())
    }

    fn handle(&mut self, game: &mut impl Game, message: Message, at: Instant) -> Result<(), Exit> {
        let time = at.saturating_duration_since(self.started);
        match message {
            Message::Input(event) => {
                if event == InputEvent::Reply(Reply::Status) {
                    self.writer.pacer.acknowledge(at);
                }
                #[cfg(unix)]
                let event = self.x11.watch(event);
                match self.driver.handle(game, event, time) {
                    Some(Request::Quit) => return Err(Exit::Interrupted),
                    #[cfg(unix)]
                    Some(Request::Suspend) => {
                        // The terminal goes back first, because the shell wakes at once.
                        self.session = None;
                        signals::suspend_job();
                    }
                    _ => {}
                }
            }
            Message::X11Key(code, state) => self.driver.keyboard.handle_x11(code, state, time),
            Message::Exit(exit) => return Err(exit),
            // The terminal may have reflowed its cells, even if it ends up the same size.
            Message::Resized => self.driver.invalidate(),
            Message::Suspend => {
                self.session = None;
                #[cfg(unix)]
                signals::stop_process();
            }
            Message::Resume => self.resume(game)?,
        }
        Ok(())
    }

    /// Takes the terminal back.
    fn resume(&mut self, game: &mut impl Game) -> Result<(), Exit> {
        // SIGSTOP cannot be caught, so the old session may remain, with modes that the shell reset.
        self.session = None;
        self.writer.pacer = Pacer::new(Instant::now());
        self.session = Some(Session::start(self.sender.clone()).map_err(|_| Exit::HungUp)?);
        self.driver.resume(game);
        Ok(())
    }
}

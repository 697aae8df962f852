//! Lends the terminal to a child process, such as the user's editor.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

#[cfg(unix)]
use {
    rustix::termios::OptionalActions,
    signal_hook::consts::{SIGINT, SIGQUIT},
};

use super::message::Message;
use super::{Exit, Game, Host, TerminalError};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A game that can run commands in the foreground. See [`run_with_commands`].
pub(crate) trait Launcher: Game {
    /// Called after every frame. The loop waits while the command runs.
    fn take_command(&mut self) -> Option<Command>;

    /// The command has ended, or could not be started.
    fn command_finished(&mut self, result: io::Result<ExitStatus>);
}

/// Like [`run`](super::run), but hands the terminal to each command that the game asks for.
/// Afterwards the game is interrupted and redrawn, as after a suspend.
pub(crate) fn run_with_commands(game: &mut impl Launcher) -> Result<Exit, TerminalError> {
    Host::run(game, |host, game| {
        host.step(game)?;
        let Some(command) = game.take_command() else { return Ok(()) };
        host.session = None;
        let mut exit = None;
        game.command_finished(host.run_child(command, &mut exit));
        exit.map_or_else(|| host.resume(game), Err)
    })
}

impl Host {
    /// A signal that ends the loop is left in `exit` until the child is done, to spare its work.
    fn run_child(&self, mut command: Command, exit: &mut Option<Exit>) -> io::Result<ExitStatus> {
        #[cfg(unix)]
        let modes = rustix::termios::tcgetattr(io::stdout())?;
        #[cfg(unix)]
        command.stdin(super::tty::open_input()?);
        let mut child = command.spawn()?;
        loop {
            let status = child.try_wait()?;
            // Also once more after the child has ended, for the Ctrl+C that may have ended it.
            while let Ok((message, _)) = self.messages.recv_timeout(POLL_INTERVAL) {
                match message {
                    #[cfg(unix)]
                    Message::Exit(Exit::Signal(SIGINT | SIGQUIT)) => {}
                    Message::Exit(reason) => *exit = Some(reason),
                    _ => {}
                }
            }
            let Some(status) = status else {
                stop_if_stopped(&child);
                continue;
            };
            // A child that was killed may have left raw mode on.
            #[cfg(unix)]
            let _ = rustix::termios::tcsetattr(io::stdout(), OptionalActions::Now, &modes);
            return Ok(status);
        }
    }
}

/// Follows a child that Ctrl+Z has stopped, so that the shell sees the whole job stop.
#[cfg(unix)]
fn stop_if_stopped(child: &Child) {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG;
    if let Ok(Some(_)) = waitid(WaitId::Pid(Pid::from_child(child)), options) {
        super::signals::stop_process();
    }
}

#[cfg(not(unix))]
fn stop_if_stopped(_child: &Child) {}

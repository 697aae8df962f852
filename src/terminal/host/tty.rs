use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};

use crate::terminal::input::{InputEvent, Parser};

/// The longest that a read waits, if it has no [`Waker`] or is in the middle of a sequence.
const READ_TIMEOUT: Timespec = Timespec { tv_sec: 0, tv_nsec: 25_000_000 };

/// Standard input if it is a terminal, and else the controlling terminal.
pub(super) fn open_input() -> io::Result<File> {
    match io::stdin() {
        input if input.is_terminal() => Ok(input.as_fd().try_clone_to_owned()?.into()),
        _ => File::open("/dev/tty"),
    }
}

/// The input of a Unix terminal.
pub(crate) struct Tty {
    file: File,
    parser: Parser,
    last_read: Instant,
    /// The other end of the [`Waker`].
    woken: Option<UnixStream>,
}

/// Dropping this ends a wait for input.
pub(super) type Waker = UnixStream;

impl Tty {
    pub fn open() -> io::Result<Self> {
        Ok(Self {
            file: open_input()?,
            parser: Parser::default(),
            last_read: Instant::now(),
            woken: None,
        })
    }

    /// From now on, reads sleep until there is input or the result is dropped.
    pub(super) fn waker(&mut self) -> io::Result<Waker> {
        let (waker, woken) = UnixStream::pair()?;
        self.woken = Some(woken);
        Ok(waker)
    }

    /// Waits for events. An error means that the terminal is gone.
    pub fn read(&mut self) -> io::Result<Vec<InputEvent>> {
        if !self.wait()? {
            let expired =
                self.parser.timeout().is_some_and(|time| self.last_read.elapsed() >= time);
            return Ok(if expired { self.parser.flush() } else { Vec::new() });
        }
        let mut bytes = [0; 4096];
        let count = self.file.read(&mut bytes)?;
        self.last_read = Instant::now();
        match count {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(self.parser.feed(&bytes[..count])),
        }
    }

    /// Whether a read would return at once.
    fn wait(&self) -> io::Result<bool> {
        let woken = self.woken.as_ref().filter(|_| self.parser.timeout().is_none());
        let fds = [self.file.as_fd(), woken.map_or(self.file.as_fd(), AsFd::as_fd)];
        let mut polled = fds.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        retry_on_intr(|| poll(&mut polled, woken.is_none().then_some(&READ_TIMEOUT)))?;
        // macOS cannot poll `/dev/tty`, which is read when standard input is redirected.
        if polled[0].revents().contains(PollFlags::NVAL) {
            std::thread::sleep(Duration::from_millis(2));
            return Ok(ioctl_fionread(&self.file)? > 0);
        }
        Ok(!polled[0].revents().is_empty())
    }
}

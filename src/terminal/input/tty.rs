//! Reading a Unix terminal.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;

use super::Report;
use super::parser::Parser;

/// Passes on each report as it comes, and `None` once the terminal is gone.
///
/// One thread blocks in `read`, and another keeps the time for what is unfinished: `poll` would do
/// both, but macOS has none for `/dev/tty`.
pub(in crate::terminal) fn listen(
    tell: impl Fn(Option<Report>) + Send + 'static,
) -> io::Result<()> {
    let mut tty = match io::stdin() {
        input if input.is_terminal() => File::from(input.as_fd().try_clone_to_owned()?),
        _ => File::open("/dev/tty")?,
    };
    let (sender, chunks) = channel();
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut chunk = [0; 4096];
        loop {
            match tty.read(&mut chunk) {
                Ok(count @ 1..) => drop(sender.send(chunk[..count].to_vec())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    thread::Builder::new().name("parser".into()).spawn(move || parse(&chunks, tell)).map(drop)
}

fn parse(chunks: &Receiver<Vec<u8>>, tell: impl Fn(Option<Report>)) {
    let mut parser = Parser::default();
    loop {
        let chunk = match parser.patience() {
            Some(patience) => chunks.recv_timeout(patience),
            None => chunks.recv().map_err(RecvTimeoutError::from),
        };
        let reports = match chunk {
            Ok(bytes) => parser.feed(&bytes),
            Err(RecvTimeoutError::Timeout) => parser.give_up(),
            Err(RecvTimeoutError::Disconnected) => return tell(None),
        };
        reports.into_iter().map(Some).for_each(&tell);
    }
}

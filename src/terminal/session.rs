//! Taking the terminal over, and giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// Alternate screen, no cursor, no wrapping, focus reports, bracketed paste, and the kitty keyboard
/// flags. Those belong to a screen, so they are pushed after entering it and popped before leaving.
/// Nothing here asks a question: a terminal's answer may never come.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h\x1b[>15u";
const LEAVE: &str = "\x1b[?2026l\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";

/// How long a stalled terminal may hold up the exit.
const PATIENCE: Duration = Duration::from_secs(3);

static ACTIVE: AtomicBool = AtomicBool::new(false);
static MOUSE: AtomicBool = AtomicBool::new(false);
/// Keeps a frame and the restoring sequence from being mixed up.
static WRITING: Mutex<()> = Mutex::new(());

/// Restores the terminal when dropped.
pub(super) struct Session;

impl Session {
    pub fn start() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                // First, or the message would vanish with the alternate screen.
                restore();
                report(panic);
            }));
        });
        let session = Self;
        enter()?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

pub(super) fn is_active() -> bool {
    ACTIVE.load(Ordering::SeqCst)
}

pub(super) fn enter() -> io::Result<()> {
    // Without the Windows console's escape-sequence mode, none of what follows would be read.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    ACTIVE.store(true, Ordering::SeqCst);
    send(ENTER.as_bytes())
}

/// The one way out, for exits, panics, signals and suspending. It cannot panic or print, because
/// the terminal may be dead.
pub(super) fn restore() {
    if !ACTIVE.swap(false, Ordering::SeqCst) {
        return;
    }
    let (done, wait) = mpsc::channel();
    let writer = thread::Builder::new().spawn(move || {
        let _writing = lock();
        let _ = switch_mouse(false);
        let _ = done.send(write(LEAVE.as_bytes()));
    });
    if writer.is_ok() {
        let _ = wait.recv_timeout(PATIENCE);
    }
    let _ = disable_raw_mode();
}

/// Writes a frame, unless the terminal has been given back meanwhile.
pub(super) fn send(bytes: &[u8]) -> io::Result<()> {
    let _writing = lock();
    if is_active() { write(bytes) } else { Ok(()) }
}

pub(super) fn report_mouse(on: bool) -> io::Result<()> {
    let _writing = lock();
    switch_mouse(on && is_active())
}

fn switch_mouse(on: bool) -> io::Result<()> {
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    match (MOUSE.swap(on, Ordering::SeqCst), on) {
        (false, true) => crossterm::execute!(io::stdout(), EnableMouseCapture),
        (true, false) => crossterm::execute!(io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    }
}

fn lock() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One system call: standard output splits only at line ends, and a frame has none.
fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// Columns and rows. It fails once the terminal is gone, which `terminal::size` hides on Unix by
/// asking `tput`.
pub(super) fn size() -> io::Result<(u16, u16)> {
    if cfg!(unix) {
        crossterm::terminal::window_size().map(|size| (size.columns, size.rows))
    } else {
        crossterm::terminal::size()
    }
}

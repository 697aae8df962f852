//! Taking the terminal over, and giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::{Environment, questions};

/// Alternate screen, no cursor, no wrapping, focus reports and bracketed paste.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h";
/// It clears first, for screen and the Linux console, which have no alternate screen by default.
const LEAVE: &str =
    "\x1b[?2026l\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[m\x1b[H\x1b[J\x1b[?25h\x1b[?1049l";
/// kitty's keyboard flags belong to a screen, so they go on after entering it and off before leaving.
const PUSH_KEYS: &str = "\x1b[>15u";
const POP_KEYS: &str = "\x1b[<u";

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
    let keys: &[_] = if takes_key_flags() { &[PUSH_KEYS, questions::KEYBOARD] } else { &[] };
    send(&mut [ENTER, &keys.concat()].concat().into_bytes(), true)
}

/// The Windows console would answer in a form that is not read there, and the Linux console prints
/// part of the request.
fn takes_key_flags() -> bool {
    cfg!(unix) && !Environment::current().is_linux_console()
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
        let mut bytes =
            [if takes_key_flags() { POP_KEYS } else { "" }, LEAVE].concat().into_bytes();
        // Whatever the terminal sent before it read this, a key's release too, comes before the answer.
        let _ = done.send(write(&mut bytes, questions::has_answered()));
    });
    if writer.is_ok() && matches!(wait.recv_timeout(PATIENCE), Ok(Ok(()))) {
        questions::settle();
    }
    let _ = disable_raw_mode();
}

/// Writes a frame, and with `ask` a question, unless the terminal has been given back meanwhile.
pub(super) fn send(bytes: &mut Vec<u8>, ask: bool) -> io::Result<()> {
    let _writing = lock();
    if is_active() { write(bytes, ask) } else { Ok(()) }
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
fn write(bytes: &mut Vec<u8>, ask: bool) -> io::Result<()> {
    if ask && questions::can_ask() {
        questions::note_question();
        bytes.extend(questions::STATUS.as_bytes());
    }
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// Columns and rows. It fails once the terminal is gone, which `terminal::size` hides on Unix by
/// asking `tput`.
pub(super) fn size() -> io::Result<(u16, u16)> {
    let size = if cfg!(unix) {
        crossterm::terminal::window_size().map(|size| (size.columns, size.rows))?
    } else {
        crossterm::terminal::size()?
    };
    // A serial line, or a container's first moments, has no size.
    Ok(if size.0 == 0 || size.1 == 0 { Environment::current().size() } else { size })
}

//! Taking the terminal over, and giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::environment::Environment;
use super::message::MessageSender;
use super::queries;
use super::reader::Reader;

/// Alternate screen, no cursor, no wrapping and focus reports.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h";
/// The Windows console would drop the brackets, or type them as keys.
const BRACKET_PASTES: &str = if cfg!(unix) { "\x1b[?2004h" } else { "" };
/// It clears first, for screen and the Linux console, which have no alternate screen by default.
const LEAVE: &str =
    "\x1b[?2026l\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[m\x1b[H\x1b[J\x1b[?25h\x1b[?1049l";
/// kitty's keyboard flags belong to a screen, so they go on after entering it and off before leaving.
/// All five are asked for: without the text, what AltGr and Caps Lock type would be lost.
const PUSH_KEYS: &str = "\x1b[>31u";
const POP_KEYS: &str = "\x1b[<u";

/// How long a stalled terminal may hold up the exit.
const RESTORE_TIMEOUT: Duration = Duration::from_secs(3);

// Static because the panic hook restores the terminal, from whichever thread panics.
static PANIC_HOOK: Once = Once::new();
static ACTIVE: AtomicBool = AtomicBool::new(false);
/// Whether mouse reports are on. It is held for every write, so that no two interleave.
static MOUSE: Mutex<bool> = Mutex::new(false);

/// The terminal in raw mode on the alternate screen, with its input being read, until dropped.
pub(super) struct Session(Option<Reader>);

impl Session {
    pub fn start(sender: MessageSender) -> io::Result<Self> {
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                // First, or the message would vanish with the alternate screen.
                restore(None);
                report(panic);
            }));
        });
        // This turns on the Windows console's escape-sequence mode.
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            let advice =
                "it has no escape sequences; turn off \"Use legacy console\" in its properties";
            return Err(io::Error::other(advice));
        }
        let session = Self(Some(Reader::spawn(sender)?));
        enable_raw_mode()?;
        ACTIVE.store(true, Ordering::SeqCst);
        let keys = if uses_key_flags() { [PUSH_KEYS, queries::KEYBOARD_FLAGS] } else { [""; 2] };
        let bytes = [ENTER, BRACKET_PASTES, &keys.concat()].concat().into_bytes();
        send(&mut Packet { bytes, mouse: false, query: true })?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore(self.0.take());
    }
}

/// The Windows console would reply in a form that is not read there, and the Linux console prints
/// part of the request.
fn uses_key_flags() -> bool {
    cfg!(unix) && !Environment::current().is_linux_console()
}

/// Restores the terminal for an exit, a panic or a suspend. It must not panic or print, because the
/// terminal may be dead.
fn restore(reader: Option<Reader>) {
    if !ACTIVE.swap(false, Ordering::SeqCst) {
        return;
    }
    let (done, written) = mpsc::channel();
    let writer = thread::Builder::new().spawn(move || {
        let bytes = [if uses_key_flags() { POP_KEYS } else { "" }, LEAVE].concat().into_bytes();
        // Input that is still on its way, such as a key release, arrives before this last reply.
        let mut packet = Packet { bytes, mouse: false, query: queries::has_replied() };
        let _ = done.send(write_if(|| true, &mut packet));
    });
    if writer.is_ok() && matches!(written.recv_timeout(RESTORE_TIMEOUT), Ok(Ok(()))) {
        queries::wait_for_replies();
    }
    reader.into_iter().for_each(Reader::stop);
    let _ = disable_raw_mode();
}

/// One write to the terminal.
#[derive(Default)]
pub(super) struct Packet {
    pub bytes: Vec<u8>,
    /// Whether mouse reports should be on.
    pub mouse: bool,
    /// Whether to end with a status query.
    pub query: bool,
}

/// Writes a packet, unless the terminal has been restored meanwhile.
pub(super) fn send(packet: &mut Packet) -> io::Result<()> {
    write_if(|| ACTIVE.load(Ordering::SeqCst), packet)
}

/// Checks `wanted` under the lock, so that no frame can follow the restoring sequence.
fn write_if(wanted: impl Fn() -> bool, packet: &mut Packet) -> io::Result<()> {
    let mut mouse = MOUSE.lock().unwrap_or_else(PoisonError::into_inner);
    if !wanted() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    let switched = match (std::mem::replace(&mut *mouse, packet.mouse), packet.mouse) {
        (false, true) => crossterm::execute!(out, EnableMouseCapture),
        (true, false) => crossterm::execute!(out, DisableMouseCapture),
        _ => Ok(()),
    };
    if packet.query && queries::SUPPORTED {
        queries::record_query();
        packet.bytes.extend(queries::STATUS.as_bytes());
    }
    // One system call: standard output splits only at line ends, and a frame has none.
    out.write_all(&packet.bytes)?;
    out.flush().and(switched)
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

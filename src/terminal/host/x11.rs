//! Key releases from the X server, for terminals that report none.
//!
//! The server is polled only while a key that the terminal delivered is down, and only that key's
//! bit of the reply is read. So nothing that is typed in another window can get in.

use std::os::unix::net::UnixStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEventKind};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::{DefaultStream, RustConnection};
use xkeysym::Keysym;

use super::environment::Environment;
use super::message::{Message, MessageSender};
use crate::terminal::input::keyboard::{ReleaseSource, X11KeyState, layout};
use crate::terminal::input::{InputEvent, Key, Keyboard};

/// Twice a tick.
const POLL_INTERVAL: Duration = Duration::from_millis(8);
/// A server that takes longer to reply counts as dead.
const TIMEOUT: Duration = Duration::from_millis(250);

/// Keeps a [`Watcher`] running for as long as it is wanted and useful.
#[derive(Default)]
pub(super) struct X11Keys(Option<Watcher>);

impl X11Keys {
    /// Called once a frame.
    pub fn update(&mut self, wanted: bool, keyboard: &mut Keyboard, sender: &MessageSender) {
        if !wanted || keyboard.source() == Some(ReleaseSource::Terminal) {
            self.0 = None;
        } else if self.0.is_none()
            && let Ok(name) = Environment::current().local_display()
        {
            let sender = sender.clone();
            let notify = move |code, state| sender.send(Message::X11Key(code, state));
            self.0 = Some(Watcher::spawn(move || connect(name), notify));
        }
        if !self.0.as_ref().is_some_and(Watcher::is_alive) {
            keyboard.disable_x11();
        }
    }

    /// Asks whether a key that the terminal delivered is down, and if so when it comes up. The event
    /// comes back with the key's place.
    pub fn watch(&self, mut event: InputEvent) -> InputEvent {
        if let (Some(watcher), InputEvent::Key(key)) = (&self.0, &mut event)
            && watcher.is_alive()
            && key.kind != KeyEventKind::Release
        {
            let code = Key::from_event(*key, Duration::ZERO).code;
            key.base = key.base.or_else(|| lock(&watcher.shared).keymap.place_of(code));
            let _ = watcher.requests.send(code);
        }
        event
    }
}

/// `name` is `:0` or the like, or a colon and the path of a socket.
fn connect(name: &str) -> Option<RustConnection> {
    match name.strip_prefix(':').filter(|path| path.starts_with('/')) {
        Some(path) => connect_to(UnixStream::connect(path).ok()?),
        // Naming the protocol keeps a missing socket from being tried again over TCP.
        None => Some(RustConnection::connect(Some(&format!("unix/{name}"))).ok()?.0),
    }
}

fn connect_to(socket: UnixStream) -> Option<RustConnection> {
    RustConnection::connect_to_stream(DefaultStream::from_unix_stream(socket).ok()?.0, 0).ok()
}

/// The thread that talks to the X server. It ends when this is dropped.
struct Watcher {
    requests: Sender<KeyCode>,
    shared: Arc<Mutex<Shared>>,
}

/// Never locked while the server is being waited for.
struct Shared {
    /// When the pending request was sent. A thread that fails leaves it set, and so times out.
    waiting_since: Option<Instant>,
    keymap: Keymap,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    fn spawn(
        connect: impl FnOnce() -> Option<RustConnection> + Send + 'static,
        notify: impl Fn(KeyCode, X11KeyState) + Send + 'static,
    ) -> Self {
        let (requests, incoming) = channel();
        let shared = Shared { waiting_since: Some(Instant::now()), keymap: Keymap::default() };
        let shared = Arc::new(Mutex::new(shared));
        let theirs = Arc::clone(&shared);
        // If the thread cannot start, the watcher times out like a dead server.
        let _ = thread::Builder::new()
            .name("x11".into())
            .spawn(move || connect().map(|server| poll_keys(&server, &incoming, &theirs, notify)));
        Self { requests, shared }
    }

    fn is_alive(&self) -> bool {
        lock(&self.shared).waiting_since.is_none_or(|since| since.elapsed() < TIMEOUT)
    }
}

fn poll_keys(
    server: &RustConnection,
    incoming: &Receiver<KeyCode>,
    shared: &Mutex<Shared>,
    notify: impl Fn(KeyCode, X11KeyState),
) -> Result<(), ReplyError> {
    let set_waiting = |since| lock(shared).waiting_since = since;
    let read_keymap = || Keymap::of(server).map(|keymap| lock(shared).keymap = keymap);
    read_keymap()?;
    let mut watched: Vec<(KeyCode, u8)> = Vec::new();
    loop {
        set_waiting(None);
        let request = match watched.is_empty() {
            true => incoming.recv().map_err(RecvTimeoutError::from),
            false => incoming.recv_timeout(POLL_INTERVAL),
        };
        if request == Err(RecvTimeoutError::Disconnected) {
            return Ok(());
        }
        set_waiting(Some(Instant::now()));
        let keys = server.query_keymap()?.reply()?.keys;
        let is_down = |number: &u8| keys[usize::from(number / 8)] >> (number % 8) & 1 == 1;
        while let Some(event) = server.poll_for_event()? {
            if matches!(event, Event::MappingNotify(_)) {
                read_keymap()?;
            }
        }

        for (code, _) in watched.extract_if(.., |(_, number)| !is_down(number)) {
            notify(code, X11KeyState::Released);
        }
        if let Ok(code) = request {
            let number = lock(shared).keymap.keys_for(code).find(is_down);
            watched.retain(|old| old.0 != code);
            watched.extend(number.map(|number| (code, number)));
            notify(code, if number.is_some() { X11KeyState::Down } else { X11KeyState::NotDown });
        }
    }
}

/// Each symbol with the number of its physical key, at every shift level of every layout.
#[derive(Default)]
struct Keymap(Vec<(KeyCode, u8)>);

impl Keymap {
    fn of(server: &RustConnection) -> Result<Self, ReplyError> {
        let numbers = server.setup().min_keycode..=server.setup().max_keycode;
        let count = u8::try_from(numbers.len()).unwrap_or(u8::MAX);
        let map = server.get_keyboard_mapping(*numbers.start(), count)?.reply()?;
        let keys = map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1)).zip(numbers);
        let meanings = keys.flat_map(|(symbols, number)| {
            symbols.iter().filter_map(move |&symbol| Some((key_code(symbol.into())?, number)))
        });
        Ok(Self(meanings.collect()))
    }

    fn keys_for(&self, code: KeyCode) -> impl Iterator<Item = u8> {
        self.0.iter().filter(move |entry| entry.0 == code).map(|entry| entry.1)
    }

    /// Where a US keyboard has this key. Which layout is on is not known, so they all have to agree.
    fn place_of(&self, code: KeyCode) -> Option<char> {
        // X numbers keys from 8 above their scan codes, unless they are not a PC's.
        self.keys_for(KeyCode::Esc).find(|&number| number == 9)?;
        let mut places = self.keys_for(code).map(|number| layout::place_of(number.checked_sub(8)?));
        let first = places.next()?;
        first.filter(|_| places.all(|place| place == first))
    }
}

fn key_code(symbol: Keysym) -> Option<KeyCode> {
    Some(match symbol {
        Keysym::Left | Keysym::KP_Left => KeyCode::Left,
        Keysym::Right | Keysym::KP_Right => KeyCode::Right,
        Keysym::Up | Keysym::KP_Up => KeyCode::Up,
        Keysym::Down | Keysym::KP_Down => KeyCode::Down,
        Keysym::Home | Keysym::KP_Home => KeyCode::Home,
        Keysym::End | Keysym::KP_End => KeyCode::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => KeyCode::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => KeyCode::PageDown,
        Keysym::Insert | Keysym::KP_Insert => KeyCode::Insert,
        Keysym::Delete | Keysym::KP_Delete => KeyCode::Delete,
        Keysym::Return | Keysym::KP_Enter => KeyCode::Enter,
        Keysym::BackSpace => KeyCode::Backspace,
        Keysym::Escape => KeyCode::Esc,
        Keysym::Tab => KeyCode::Tab,
        Keysym::ISO_Left_Tab => KeyCode::BackTab,
        _ if symbol.is_function_key() => KeyCode::F((symbol.raw() - Keysym::F1.raw()) as u8 + 1),
        _ => KeyCode::Char(symbol.key_char()?.to_lowercase().next()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::x_server::{A, Server};

    fn connected(to: UnixStream) -> (Watcher, Receiver<(KeyCode, X11KeyState)>) {
        let (sender, states) = channel();
        let connect = || connect_to(to);
        (Watcher::spawn(connect, move |code, state| _ = sender.send((code, state))), states)
    }

    #[test]
    fn only_delivered_keys_are_followed_on_any_layout_and_only_until_they_come_up() {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let server = Server::start(
            || Ok(theirs),
            &[(A, [Keysym::a, Keysym::Cyrillic_ef]), (A + 1, [Keysym::s; 2])],
        );
        server.hold(&[A, A + 1]);
        let ((watcher, states), ef) = (connected(ours), KeyCode::Char('ф'));
        let next = || states.recv_timeout(Duration::from_secs(30)).unwrap();

        watcher.requests.send(ef).unwrap();
        assert_eq!(next(), (ef, X11KeyState::Down));
        server.hold(&[]);
        assert_eq!(next(), (ef, X11KeyState::Released));
        server.hold(&[A, A + 1]);
        watcher.requests.send(KeyCode::Right).unwrap();
        assert_eq!(next(), (KeyCode::Right, X11KeyState::NotDown));
        drop(watcher);
        assert_eq!(states.iter().count(), 0);
    }

    #[test]
    fn a_server_that_never_replies_blocks_nothing_and_counts_as_dead() {
        let (ours, _silent) = UnixStream::pair().unwrap();
        let (watcher, states) = connected(ours);
        watcher.requests.send(KeyCode::Right).unwrap();
        thread::sleep(TIMEOUT);
        assert!(!watcher.is_alive() && states.try_recv().is_err());
    }
}

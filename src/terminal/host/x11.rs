//! Key releases from the X server, for terminals that report none.
//!
//! The server is polled only while a key that the terminal delivered is down, and only that key's
//! bit of the reply is read. So nothing that is typed in another window can get in.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEventKind};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::environment::Environment;
use super::message::{Message, MessageSender};
use crate::terminal::input::{Key, KeyEvent, Keyboard, ReleaseSource, keyboard::X11KeyState};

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
        if !wanted || keyboard.source == Some(ReleaseSource::Terminal) {
            self.0 = None;
        } else if self.0.is_none()
            && let Ok(name) = Environment::current().local_display()
        {
            // Naming the protocol keeps a missing socket from being tried again over TCP.
            let (name, sender) = (format!("unix/{name}"), sender.clone());
            let connect = move || Some(RustConnection::connect(Some(&name)).ok()?.0);
            let notify = move |code, state| sender.send(Message::X11Key(code, state));
            self.0 = Some(Watcher::spawn(connect, notify));
        }
        if !self.0.as_ref().is_some_and(Watcher::is_alive) {
            keyboard.disable_x11();
        }
    }

    /// Asks whether a key that the terminal delivered is down, and if so when it comes up.
    pub fn watch(&self, event: KeyEvent) {
        if let Some(watcher) = &self.0
            && watcher.is_alive()
            && event.kind != KeyEventKind::Release
        {
            let _ = watcher.requests.send(Key::from_event(event, Duration::ZERO).code);
        }
    }
}

/// The thread that talks to the X server. It ends when this is dropped.
struct Watcher {
    requests: Sender<KeyCode>,
    /// When the pending request was sent. A thread that fails leaves it set, and so times out.
    waiting_since: Arc<Mutex<Option<Instant>>>,
}

impl Watcher {
    fn spawn(
        connect: impl FnOnce() -> Option<RustConnection> + Send + 'static,
        notify: impl Fn(KeyCode, X11KeyState) + Send + 'static,
    ) -> Self {
        let (requests, incoming) = channel();
        let waiting_since = Arc::new(Mutex::new(Some(Instant::now())));
        let shared = Arc::clone(&waiting_since);
        let set_waiting =
            move |since| *shared.lock().unwrap_or_else(PoisonError::into_inner) = since;
        // If the thread cannot start, the watcher times out like a dead server.
        let _ = thread::Builder::new().name("x11".into()).spawn(move || {
            connect().map(|server| poll_keys(&server, &incoming, set_waiting, notify))
        });
        Self { requests, waiting_since }
    }

    fn is_alive(&self) -> bool {
        let waiting_since = self.waiting_since.lock().unwrap_or_else(PoisonError::into_inner);
        waiting_since.is_none_or(|since| since.elapsed() < TIMEOUT)
    }
}

fn poll_keys(
    server: &RustConnection,
    incoming: &Receiver<KeyCode>,
    set_waiting: impl Fn(Option<Instant>),
    notify: impl Fn(KeyCode, X11KeyState),
) -> Result<(), ReplyError> {
    let mut keymap = Keymap::of(server)?;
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
                keymap = Keymap::of(server)?;
            }
        }

        for (code, _) in watched.extract_if(.., |(_, number)| !is_down(number)) {
            notify(code, X11KeyState::Released);
        }
        if let Ok(code) = request {
            let number = keymap.keys_for(code).find(is_down);
            watched.retain(|old| old.0 != code);
            watched.extend(number.map(|number| (code, number)));
            notify(code, if number.is_some() { X11KeyState::Down } else { X11KeyState::NotDown });
        }
    }
}

/// Each symbol with the number of its physical key, at every shift level of every layout.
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
    use std::io::{Read, Write};
    use std::os::unix::net::UnixStream;
    use std::sync::atomic::{AtomicU8, Ordering};

    use x11rb::protocol::xproto::{
        GET_KEYBOARD_MAPPING_REQUEST, GetKeyboardMappingReply, QueryKeymapReply, Screen, Setup,
    };
    use x11rb::rust_connection::DefaultStream;
    use x11rb::x11_utils::Serialize;

    use super::*;

    /// The keys 8 to 10 of a keyboard with a Latin and a Cyrillic layout.
    const KEYS: [[Keysym; 2]; 3] =
        [[Keysym::Right, Keysym::NoSymbol], [Keysym::a, Keysym::Cyrillic_ef], [Keysym::p; 2]];

    /// An X server of our own, on a pair of sockets. `down` has a bit for each of its keys.
    fn serve(mut client: UnixStream, down: &AtomicU8) -> std::io::Result<()> {
        client.read_exact(&mut [0; 12])?;
        let mut setup = Setup {
            status: 1,
            resource_id_mask: 0xff,
            maximum_request_length: 4096,
            min_keycode: 8,
            max_keycode: 10,
            roots: vec![Screen::default()],
            ..Setup::default()
        };
        setup.length = (setup.serialize().len() as u16 - 8) / 4;
        client.write_all(&setup.serialize())?;
        for sequence in 1..u16::MAX {
            let mut request = [0; 4];
            client.read_exact(&mut request)?;
            if request[0] == GET_KEYBOARD_MAPPING_REQUEST {
                client.read_exact(&mut request)?;
                let keysyms = KEYS.as_flattened().iter().map(|symbol| symbol.raw()).collect();
                let reply = GetKeyboardMappingReply { keysyms_per_keycode: 2, sequence, keysyms };
                client.write_all(&reply.serialize())?;
            } else {
                let mut keys = [0; 32];
                keys[1] = down.load(Ordering::SeqCst);
                client.write_all(&QueryKeymapReply { sequence, length: 2, keys }.serialize())?;
            }
        }
        Ok(())
    }

    fn connected(to: UnixStream) -> (Watcher, Receiver<(KeyCode, X11KeyState)>) {
        let (sender, states) = channel();
        let connect = || {
            RustConnection::connect_to_stream(DefaultStream::from_unix_stream(to).ok()?.0, 0).ok()
        };
        (Watcher::spawn(connect, move |code, state| _ = sender.send((code, state))), states)
    }

    #[test]
    fn only_delivered_keys_are_followed_on_any_layout_and_only_until_they_come_up() {
        static DOWN: AtomicU8 = AtomicU8::new(0b110);
        let (ours, theirs) = UnixStream::pair().unwrap();
        thread::spawn(|| serve(theirs, &DOWN));
        let ((watcher, states), ef) = (connected(ours), KeyCode::Char('ф'));
        let next = || states.recv_timeout(Duration::from_secs(30)).unwrap();

        watcher.requests.send(ef).unwrap();
        assert_eq!(next(), (ef, X11KeyState::Down));
        DOWN.store(0, Ordering::SeqCst);
        assert_eq!(next(), (ef, X11KeyState::Released));
        DOWN.store(0b110, Ordering::SeqCst);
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

//! Real held keys in a terminal that reports no releases, from the X display that it is on.
//!
//! The display is asked only while a key that the terminal delivered is down, and of its answer
//! only that key's bit is looked at. So nothing that is typed in another window can get in.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::keyboard::Sighting;

/// How often a key that is down is looked at again: twice a tick.
const POLL: Duration = Duration::from_millis(8);
/// A display that takes longer to answer counts as dead.
const PATIENCE: Duration = Duration::from_millis(250);

/// A thread that watches keys. It ends when this is dropped.
pub(super) struct Display {
    questions: Sender<KeyCode>,
    /// Since when the display has owed an answer. A thread that fails leaves it set.
    waiting: Arc<Mutex<Option<Instant>>>,
}

impl Display {
    /// Watches the local display with this name, such as `:0`.
    pub fn open(name: &str, tell: impl Fn(KeyCode, Sighting) + Send + 'static) -> Self {
        // Naming the protocol keeps a missing socket from being tried again over TCP.
        let name = format!("unix/{name}");
        Self::over(move || Some(RustConnection::connect(Some(&name)).ok()?.0), tell)
    }

    fn over(
        connect: impl FnOnce() -> Option<RustConnection> + Send + 'static,
        tell: impl Fn(KeyCode, Sighting) + Send + 'static,
    ) -> Self {
        let (questions, asked) = channel();
        let waiting = Arc::new(Mutex::new(Some(Instant::now())));
        let shared = Arc::clone(&waiting);
        let wait = move |since| *shared.lock().unwrap_or_else(PoisonError::into_inner) = since;
        // With no thread the display stays silent, which is as good as none.
        let _ = thread::Builder::new()
            .name("display".into())
            .spawn(move || connect().map(|server| watch(&server, &asked, wait, tell)));
        Self { questions, waiting }
    }

    /// Has it say whether this key is down, and if so when it comes up.
    pub fn follow(&self, code: KeyCode) {
        if self.is_alive() {
            let _ = self.questions.send(code);
        }
    }

    pub fn is_alive(&self) -> bool {
        let waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.is_none_or(|since| since.elapsed() < PATIENCE)
    }
}

fn watch(
    server: &RustConnection,
    asked: &Receiver<KeyCode>,
    wait: impl Fn(Option<Instant>),
    tell: impl Fn(KeyCode, Sighting),
) -> Result<(), ReplyError> {
    let mut layout = Layout::of(server)?;
    let mut followed: Vec<(KeyCode, u8)> = Vec::new();
    loop {
        wait(None);
        let question = match followed.is_empty() {
            true => asked.recv().map_err(RecvTimeoutError::from),
            false => asked.recv_timeout(POLL),
        };
        if question == Err(RecvTimeoutError::Disconnected) {
            return Ok(());
        }
        wait(Some(Instant::now()));
        let keys = server.query_keymap()?.reply()?.keys;
        let is_down = |number: &u8| keys[usize::from(number / 8)] >> (number % 8) & 1 == 1;
        while let Some(event) = server.poll_for_event()? {
            if matches!(event, Event::MappingNotify(_)) {
                layout = Layout::of(server)?;
            }
        }

        for (code, _) in followed.extract_if(.., |(_, number)| !is_down(number)) {
            tell(code, Sighting::Up);
        }
        if let Ok(code) = question {
            let number = layout.keys_for(code).find(is_down);
            followed.retain(|old| old.0 != code);
            followed.extend(number.map(|number| (code, number)));
            tell(code, if number.is_some() { Sighting::Down } else { Sighting::Unseen });
        }
    }
}

/// All that each key can mean, at any level of any of the user's layouts.
struct Layout(Vec<(KeyCode, u8)>);

impl Layout {
    fn of(server: &RustConnection) -> Result<Self, ReplyError> {
        let numbers = server.setup().min_keycode..=server.setup().max_keycode;
        let count = u8::try_from(numbers.len()).unwrap_or(u8::MAX);
        let map = server.get_keyboard_mapping(*numbers.start(), count)?.reply()?;
        let keys = map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1)).zip(numbers);
        let meanings = keys.flat_map(|(symbols, number)| {
            symbols.iter().filter_map(move |&symbol| Some((meaning(symbol.into())?, number)))
        });
        Ok(Self(meanings.collect()))
    }

    fn keys_for(&self, code: KeyCode) -> impl Iterator<Item = u8> {
        self.0.iter().filter(move |entry| entry.0 == code).map(|entry| entry.1)
    }
}

fn meaning(symbol: Keysym) -> Option<KeyCode> {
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

    fn connected(to: UnixStream) -> (Display, Receiver<(KeyCode, Sighting)>) {
        let (sender, sightings) = channel();
        let connect = || {
            RustConnection::connect_to_stream(DefaultStream::from_unix_stream(to).ok()?.0, 0).ok()
        };
        (Display::over(connect, move |code, seen| _ = sender.send((code, seen))), sightings)
    }

    #[test]
    fn only_delivered_keys_are_followed_on_any_layout_and_only_until_they_come_up() {
        static DOWN: AtomicU8 = AtomicU8::new(0b110);
        let (ours, theirs) = UnixStream::pair().unwrap();
        thread::spawn(|| serve(theirs, &DOWN));
        let ((display, sightings), ef) = (connected(ours), KeyCode::Char('ф'));
        let next = || sightings.recv_timeout(Duration::from_secs(30)).unwrap();

        display.questions.send(ef).unwrap();
        assert_eq!(next(), (ef, Sighting::Down));
        DOWN.store(0, Ordering::SeqCst);
        assert_eq!(next(), (ef, Sighting::Up));
        DOWN.store(0b110, Ordering::SeqCst);
        display.questions.send(KeyCode::Right).unwrap();
        assert_eq!(next(), (KeyCode::Right, Sighting::Unseen));
        drop(display);
        assert_eq!(sightings.iter().count(), 0);
    }

    #[test]
    fn a_display_that_never_answers_holds_nothing_up_and_counts_as_dead() {
        let (ours, _silent) = UnixStream::pair().unwrap();
        let (display, sightings) = connected(ours);
        display.follow(KeyCode::Right);
        thread::sleep(PATIENCE);
        assert!(!display.is_alive() && sightings.try_recv().is_err());
    }
}

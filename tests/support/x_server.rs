//! An X server of our own, which knows a few keys and which of them are down.
#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};

use x11rb::protocol::xproto::{
    GET_KEYBOARD_MAPPING_REQUEST, GetKeyboardMappingReply, QueryKeymapReply, Screen, Setup,
};
use x11rb::x11_utils::Serialize;
use xkeysym::Keysym;

/// The numbers of keys, by what a US keyboard has there.
pub const ESC: u8 = 9;
pub const W: u8 = 25;
pub const A: u8 = 38;
pub const RIGHT: u8 = 114;

/// Keys, each with its symbol in two layouts.
type Keymap = [(u8, [Keysym; 2])];

#[derive(Default)]
struct State {
    down: [u8; 32],
    queries: usize,
}

pub struct Server(Arc<Mutex<State>>);

impl Server {
    /// Serves the one client that `accept` gives.
    pub fn start(
        accept: impl FnOnce() -> io::Result<UnixStream> + Send + 'static,
        keymap: &Keymap,
    ) -> Self {
        let (state, keymap) = (Arc::default(), keymap.to_vec());
        let shared = Arc::clone(&state);
        std::thread::spawn(move || serve(accept()?, &keymap, &shared));
        Self(state)
    }

    /// From now on, exactly these keys are down.
    pub fn hold(&self, keys: &[u8]) {
        let mut down = [0; 32];
        keys.iter().for_each(|key| down[usize::from(key / 8)] |= 1 << (key % 8));
        self.0.lock().unwrap().down = down;
    }

    /// How often it has been asked which keys are down.
    pub fn queries(&self) -> usize {
        self.0.lock().unwrap().queries
    }
}

fn serve(mut client: UnixStream, keymap: &Keymap, state: &Mutex<State>) -> io::Result<()> {
    client.read_exact(&mut [0; 12])?;
    let mut setup = Setup {
        status: 1,
        resource_id_mask: 0xff,
        maximum_request_length: 4096,
        min_keycode: 8,
        max_keycode: RIGHT,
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
            let symbols = |number| match keymap.iter().find(|key| key.0 == number) {
                Some(key) => key.1.map(Keysym::raw),
                None => [0; 2],
            };
            let keysyms = (8..=RIGHT).flat_map(symbols).collect();
            let reply = GetKeyboardMappingReply { keysyms_per_keycode: 2, sequence, keysyms };
            client.write_all(&reply.serialize())?;
        } else {
            let mut state = state.lock().unwrap();
            state.queries += 1;
            client.write_all(
                &QueryKeymapReply { sequence, length: 2, keys: state.down }.serialize(),
            )?;
        }
    }
    Ok(())
}

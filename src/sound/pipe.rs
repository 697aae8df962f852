//! Playing through the sound server's own command.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use super::mixer::Mixer;
use super::request::Request;
use super::synth::RATE;

/// Tried in turn. Newer versions of `pw-cat` need `--raw`, and older ones refuse it.
const PLAYERS: [&str; 4] = [
    "pacat --raw --format=s16le --rate=48000 --channels=1 --latency-msec=20 --client-name=dotdash",
    "pw-cat --playback --raw --format=s16 --rate=48000 --channels=1 --latency=10ms -",
    "pw-cat --playback --format=s16 --rate=48000 --channels=1 --latency=10ms -",
    "aplay -q -t raw -f S16_LE -r 48000 -c 1 --buffer-time=25000",
];

const CHUNK: Duration = Duration::from_millis(5);
/// How many chunks are written ahead of the clock. The pipe would take a hundred, and they would be late.
const LEAD: u32 = 5;
/// Chunks of silence after the last sound, which push it through the player's buffer.
const TAIL: u32 = 10;
/// A player with no server or card to talk to has ended by then.
const TRIAL: Duration = Duration::from_millis(120);

/// The player ends when this is dropped, even if it has stalled.
#[derive(Debug)]
pub(super) struct Output(Arc<Mutex<Option<Player>>>);

#[derive(Debug)]
struct Player {
    name: String,
    process: Child,
}

impl Output {
    pub fn open(requests: Receiver<Request>, own: Option<String>) -> Option<Self> {
        let player = Arc::default();
        let place = Arc::downgrade(&player);
        let commands = own.map_or_else(|| PLAYERS.map(String::from).into(), |own| vec![own]);
        let work = move || {
            for command in commands {
                if start(&command, &place).is_some_and(|pipe| feed(pipe, &requests).is_ok()) {
                    return;
                }
            }
        };
        thread::Builder::new().name("sound".into()).spawn(work).ok().map(|_| Self(player))
    }

    pub fn name(&self) -> Option<String> {
        let mut player = self.0.lock().ok()?;
        let player = player.as_mut()?;
        matches!(player.process.try_wait(), Ok(None)).then(|| player.name.clone())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

fn start(command: &str, place: &Weak<Mutex<Option<Player>>>) -> Option<ChildStdin> {
    let mut words = command.split_whitespace();
    let name = words.next()?;
    let mut command = Command::new(name);
    // In a group of its own, so that Ctrl+C and Ctrl+Z are the game's to handle.
    command.args(words).process_group(0);
    let mut process =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    let pipe = process.stdin.take();
    let player = Player { name: name.into(), process };
    *place.upgrade()?.lock().ok()? = Some(player);
    for _ in 0..TRIAL.as_millis() / CHUNK.as_millis() {
        sleep(CHUNK);
        Output(place.upgrade()?).name()?;
    }
    pipe
}

/// Writes only while something plays, so that silence costs nothing. Ends with the speaker.
fn feed(mut pipe: impl Write, requests: &Receiver<Request>) -> io::Result<()> {
    let mut mixer = Mixer::default();
    for first in requests {
        first.grant(&mut mixer);
        let (mut due, mut quiet) = (Instant::now(), 0);
        while quiet < TAIL {
            requests.try_iter().for_each(|request| request.grant(&mut mixer));
            quiet = if mixer.is_silent() { quiet + 1 } else { 0 };
            pipe.write_all(&mixer.next_bytes(RATE / 1000 * CHUNK.as_millis() as u32))?;
            // Time that was lost is not made up for, or all that follows would be late.
            due = due.max(Instant::now()) + CHUNK;
            sleep(due.saturating_duration_since(Instant::now() + CHUNK * LEAD));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Sound, request};

    #[test]
    fn a_player_that_has_stalled_is_ended_with_the_output() {
        let (sender, requests) = request::queue();
        let output = Output::open(requests, Some("sleep 1000".into())).unwrap();
        while output.name().is_none() {
            thread::yield_now();
        }
        let id = output.0.lock().unwrap().as_ref().unwrap().process.id();
        let id = rustix::process::Pid::from_raw(id as i32).unwrap();
        assert!(rustix::process::test_kill_process(id).is_ok());
        sender.send(Request::new(Sound::tone(440.0, 5.0), 1.0)).unwrap();
        drop(output);
        while rustix::process::test_kill_process(id).is_ok() {
            thread::yield_now();
        }
    }
}

//! Output by piping PCM to the sound server's own player command.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use super::RETRY_INTERVAL;
use super::SAMPLE_RATE;
use super::mixer::{Mixer, Request};

/// Tried in turn. Newer versions of `pw-cat` need `--raw`, and older ones refuse it. The oldest
/// take no raw samples at all, and exit once some arrive.
const PLAYERS: [&str; 4] = [
    "pacat --raw --format=s16le --rate=48000 --channels=1 --latency-msec=20 --client-name=dotdash",
    "pw-cat --playback --raw --format=s16 --rate=48000 --channels=1 --latency=10ms -",
    "pw-cat --playback --format=s16 --rate=48000 --channels=1 --latency=10ms -",
    "aplay -q -t raw -f S16_LE -r 48000 -c 1 --buffer-time=25000",
];

const CHUNK: Duration = Duration::from_millis(5);
/// How far writing runs ahead of the clock. Filling the pipe would add half a second of latency.
const CHUNKS_AHEAD: u32 = 5;
/// Chunks of silence after the last sound, which push it through the player's buffer.
const TAIL_CHUNKS: u32 = 10;
/// A player that finds no server or sound card exits within this time.
const STARTUP_TIME: Duration = Duration::from_millis(120);

/// The player ends when this is dropped, even if it has stalled.
#[derive(Debug)]
pub(super) struct Output(Arc<Mutex<Option<Player>>>);

#[derive(Debug)]
struct Player {
    name: String,
    process: Child,
}

impl Output {
    pub fn open(requests: Receiver<Request>, custom: Option<String>) -> Option<Self> {
        let player = Arc::default();
        let slot = Arc::downgrade(&player);
        let commands =
            custom.map_or_else(|| PLAYERS.map(String::from).into(), |custom| vec![custom]);
        let work = move || {
            // It outlives each player, and so the loops in it do.
            let mut mixer = Mixer::default();
            let plays = |command: &String, mixer: &mut Mixer| {
                spawn_player(command, &slot).is_some_and(|it| feed(it, &requests, mixer).is_ok())
            };
            while !commands.iter().any(|command| plays(command, &mut mixer))
                && wait_to_retry(&requests, &mut mixer).is_some()
            {}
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

fn spawn_player(command: &str, slot: &Weak<Mutex<Option<Player>>>) -> Option<ChildStdin> {
    // Starts nothing once the speaker has gone.
    slot.upgrade()?;
    let mut words = command.split_whitespace();
    let name = words.next()?;
    let mut command = Command::new(name);
    // In a group of its own, so that Ctrl+C and Ctrl+Z are the game's to handle.
    command.args(words).process_group(0);
    let mut process =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    let pipe = process.stdin.take();
    let player = Player { name: name.into(), process };
    *slot.upgrade()?.lock().ok()? = Some(player);
    for _ in 0..STARTUP_TIME.as_millis() / CHUNK.as_millis() {
        sleep(CHUNK);
        Output(slot.upgrade()?).name()?;
    }
    pipe
}

/// Only a sound or a loop sets off another try, so that silence costs nothing. `None` once the
/// speaker has gone.
fn wait_to_retry(requests: &Receiver<Request>, mixer: &mut Mixer) -> Option<()> {
    let retry_at = Instant::now() + RETRY_INTERVAL;
    loop {
        mixer.keep_loops();
        match requests.recv_timeout(retry_at.saturating_duration_since(Instant::now())) {
            Ok(request) => mixer.accept(request),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
    while mixer.is_silent() {
        mixer.accept(requests.recv().ok()?);
    }
    mixer.keep_loops();
    Some(())
}

/// Writes only while something plays, so that silence costs nothing. Ends with the speaker.
fn feed(mut pipe: impl Write, requests: &Receiver<Request>, mixer: &mut Mixer) -> io::Result<()> {
    loop {
        if mixer.is_silent() {
            let Ok(request) = requests.recv() else { return Ok(()) };
            mixer.accept(request);
        }
        let (mut due, mut quiet) = (Instant::now(), 0);
        while quiet < TAIL_CHUNKS {
            requests.try_iter().for_each(|request| mixer.accept(request));
            quiet = if mixer.is_silent() { quiet + 1 } else { 0 };
            pipe.write_all(&mixer.next_bytes(SAMPLE_RATE / 1000 * CHUNK.as_millis() as u32))?;
            // Lost time is not caught up on, or every later sound would lag.
            due = due.max(Instant::now()) + CHUNK;
            sleep(due.saturating_duration_since(Instant::now() + CHUNK * CHUNKS_AHEAD));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Sound;
    use crate::sound::mixer::Channel;

    #[test]
    fn a_player_that_has_stalled_is_ended_with_the_output() {
        let (sender, requests) = std::sync::mpsc::channel();
        let output = Output::open(requests, Some("sleep 1000".into())).unwrap();
        while output.name().is_none() {
            thread::yield_now();
        }
        let id = output.0.lock().unwrap().as_ref().unwrap().process.id();
        let id = rustix::process::Pid::from_raw(id as i32).unwrap();
        assert!(rustix::process::test_kill_process(id).is_ok());
        let sound = Sound::tone(440.0, 5.0);
        sender.send(Some((Channel::new(sound, 1.0, false, None), Instant::now()))).unwrap();
        drop(output);
        while rustix::process::test_kill_process(id).is_ok() {
            thread::yield_now();
        }
    }
}

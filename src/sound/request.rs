//! The way from the game to the thread that plays.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::mixer::Mixer;
use super::synth::Sound;

/// A sound that has waited longer no longer belongs to what is on the screen.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Request {
    sound: Sound,
    volume: f32,
    made: Instant,
}

pub(super) fn queue() -> (SyncSender<Request>, Receiver<Request>) {
    sync_channel(32)
}

impl Request {
    pub fn new(sound: Sound, volume: f32) -> Self {
        Self { sound, volume, made: Instant::now() }
    }

    pub fn grant(self, mixer: &mut Mixer) {
        if self.made.elapsed() < PATIENCE {
            mixer.play(self.sound, self.volume);
        }
    }
}

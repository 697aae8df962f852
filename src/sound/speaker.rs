use std::sync::mpsc::SyncSender;

use super::output::Output;
use super::request::{self, Request};
use super::synth::Sound;

/// Where sounds go. It never blocks and never fails: a device that is missing, dead or stalled is silent.
#[derive(Debug)]
pub struct Speaker {
    line: Option<(SyncSender<Request>, Output)>,
    volume: f32,
}

impl Speaker {
    /// Looks for a device, on a thread of its own.
    ///
    /// On Linux, `DOTDASH_PLAYER` can name a command that reads signed 16-bit samples of one
    /// channel, 48,000 a second. On every system, an empty one means silence.
    pub fn open() -> Self {
        let player = std::env::var("DOTDASH_PLAYER").ok();
        if player.as_deref().is_some_and(|command| command.trim().is_empty()) {
            return Self::silent();
        }
        let (sender, requests) = request::queue();
        Self { line: Output::open(requests, player).map(|output| (sender, output)), volume: 1.0 }
    }

    /// One that plays nothing, as for a test.
    pub fn silent() -> Self {
        Self { line: None, volume: 1.0 }
    }

    /// Sets the volume, from 0 to 1, of the sounds that are played from now on.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
    }

    /// Starts a sound, over any that are playing.
    pub fn play(&self, sound: &Sound) {
        if let Some((sender, _)) = self.line.as_ref().filter(|_| self.volume > 0.0) {
            // A full queue means a stalled device, and the sound would be late anyway.
            let _ = sender.try_send(Request::new(sound.clone(), self.volume));
        }
    }

    /// What plays the sounds, if anything has been found by now.
    pub(crate) fn device(&self) -> Option<String> {
        self.line.as_ref()?.1.name()
    }
}

use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;

use super::mixer::PlayRequest;
use super::output::Output;
use super::synth::Sound;

/// Plays sounds. It never blocks or fails: a device that is missing, dead or stalled is silent,
/// and one that is missing or dead is tried again every two seconds.
#[derive(Debug)]
pub struct Speaker {
    output: Option<(SyncSender<PlayRequest>, Output)>,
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
        let (sender, requests) = sync_channel(32);
        Self { output: Output::open(requests, player).map(|output| (sender, output)), volume: 1.0 }
    }

    /// One that plays nothing, as for a test.
    pub fn silent() -> Self {
        Self { output: None, volume: 1.0 }
    }

    /// Sets the volume, from 0 to 1, of the sounds that are played from now on.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
    }

    /// Starts a sound, over any that are playing.
    pub fn play(&self, sound: &Sound) {
        if let Some((sender, _)) = self.output.as_ref().filter(|_| self.volume > 0.0) {
            // A full queue means a stalled device, and the sound would be late anyway.
            let (sound, volume) = (sound.clone(), self.volume);
            let _ = sender.try_send(PlayRequest { sound, volume, sent_at: Instant::now() });
        }
    }

    /// The name of the device or player, once one has been found.
    #[cfg(feature = "app")]
    pub(crate) fn device(&self) -> Option<String> {
        self.output.as_ref()?.1.name()
    }
}

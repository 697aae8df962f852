use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;

use super::handle::{Handle, valid_volume};
use super::mixer::{Channel, Request};
use super::output::Output;
use super::synth::Sound;

/// Plays sounds. It never blocks or fails: a device that is missing, dead or stalled is silent,
/// and one that is missing or dead is tried again every two seconds.
#[derive(Debug)]
pub struct Speaker {
    output: Option<(Arc<SyncSender<Request>>, Output)>,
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
        Self {
            output: Output::open(requests, player).map(|output| (sender.into(), output)),
            volume: 1.0,
        }
    }

    /// One that plays nothing, as for a test.
    pub fn silent() -> Self {
        Self { output: None, volume: 1.0 }
    }

    /// Sets the volume, from 0 to 1, of the sounds that are played from now on.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = valid_volume(volume);
    }

    /// Starts a sound, over any that are playing.
    pub fn play(&self, sound: &Sound) {
        if self.volume > 0.0 {
            self.send(Channel::new(sound.clone(), self.volume, false, None));
        }
    }

    /// Starts a sound that can be faded, paused and stopped. Up to 16 can have a handle at once.
    pub fn start(&self, sound: &Sound) -> Handle {
        self.start_with_handle(sound, false)
    }

    /// Like [`start`](Self::start), but the sound loops. If there is no device yet, it waits for one.
    pub fn repeat(&self, sound: &Sound) -> Handle {
        self.start_with_handle(sound, true)
    }

    fn start_with_handle(&self, sound: &Sound, repeats: bool) -> Handle {
        let wake = self.output.as_ref().map(|(sender, _)| Arc::downgrade(sender));
        let handle = Handle::new(self.volume, wake.map(|sender| sender as _));
        let control = Some(Arc::clone(&handle.control));
        self.send(Channel::new(sound.clone(), self.volume, repeats, control));
        handle
    }

    fn send(&self, channel: Channel) {
        if let Some((sender, _)) = &self.output {
            // A full queue means a stalled device, and the sound would be late anyway.
            let _ = sender.try_send(Some((channel, Instant::now())));
        }
    }

    /// The name of the device or player, once one has been found.
    #[cfg(feature = "app")]
    pub(crate) fn device(&self) -> Option<String> {
        self.output.as_ref()?.1.name()
    }
}

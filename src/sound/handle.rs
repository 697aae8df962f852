//! Control of a sound that is playing.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Weak};

use super::synth::sample_count;

/// Stopping at once would click.
const SHORTEST_FADE_SECONDS: f32 = 0.005;

/// Fades, pauses or stops one sound. The sound stops when this is dropped, and never makes way
/// for another. No method blocks.
#[derive(Debug)]
#[must_use = "the sound stops when its handle is dropped"]
pub struct Handle {
    pub(super) control: Arc<Control>,
    wake: Option<Weak<dyn Wake>>,
}

/// Rouses an audio thread that has had nothing to play.
pub(super) trait Wake: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe {
    fn wake(&self);
}

impl<T: Send> Wake for SyncSender<Option<T>> {
    fn wake(&self) {
        // If the queue is full, the thread has reason enough to wake.
        let _ = self.try_send(None);
    }
}

/// What the handle wants. It is shared state, because a message can be lost to a full queue.
#[derive(Debug, Default)]
pub(super) struct Control {
    /// The bits of the volume, and below them the samples in which to reach it.
    fade: AtomicU64,
    is_stopping: AtomicBool,
}

impl Control {
    pub fn fade(&self) -> (f32, u32) {
        let fade = self.fade.load(Ordering::Relaxed);
        (f32::from_bits((fade >> 32) as u32), fade as u32)
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::Relaxed)
    }
}

pub(super) fn valid_volume(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) }
}

impl Handle {
    pub(super) fn new(volume: f32, wake: Option<Weak<dyn Wake>>) -> Self {
        let handle = Self { control: Arc::default(), wake };
        handle.fade_to(volume, 0.0);
        handle
    }

    /// Goes evenly to a volume from 0 to 1. At 0 the sound is paused: it keeps its place, and
    /// costs nothing.
    pub fn fade_to(&self, volume: f32, seconds: f32) {
        let samples = sample_count(seconds.max(SHORTEST_FADE_SECONDS)) as u64;
        let fade = u64::from(valid_volume(volume).to_bits()) << 32 | samples;
        if self.control.fade.swap(fade, Ordering::Relaxed) != fade {
            self.wake();
        }
    }

    /// Fades out, and ends the sound.
    pub fn stop(self, seconds: f32) {
        self.fade_to(0.0, seconds);
    }

    /// Whether the sound has ended, or could not be started.
    pub fn is_finished(&self) -> bool {
        Arc::strong_count(&self.control) == 1
    }

    fn wake(&self) {
        self.wake.iter().filter_map(Weak::upgrade).for_each(|thread| thread.wake());
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if self.control.fade().0 > 0.0 {
            self.fade_to(0.0, 0.0);
        }
        self.control.is_stopping.store(true, Ordering::Relaxed);
        self.wake();
    }
}

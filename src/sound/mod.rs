//! Sounds and tunes, played without ever making a frame wait.
//!
//! ```no_run
//! use dotdash::sound::{Sound, Speaker};
//!
//! let (speaker, beep) = (Speaker::open(), Sound::tone(880.0, 0.1));
//! speaker.play(&beep);
//!
//! let music = speaker.repeat(&Sound::from_mml("t100 @bell l8 c e g e").unwrap());
//! music.fade_to(0.5, 2.0);
//! ```
//!
//! On macOS and Windows they go to the default device. Elsewhere they are piped to `pacat`,
//! `pw-cat` or `aplay`, so that building needs no C library. With no device there is silence,
//! until one appears.

mod handle;
mod mixer;
mod mml;
#[cfg(any(target_os = "macos", windows))]
#[path = "device.rs"]
mod output;
#[cfg(not(any(target_os = "macos", windows)))]
#[path = "pipe.rs"]
mod output;
mod score;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub use handle::Handle;
pub use mml::MmlError;
pub use speaker::Speaker;
pub use synth::Sound;
#[cfg(feature = "app")]
pub(crate) use {mixer::Mixer, mml::looks_like_mml, synth::Note, synth::Wave};

/// How long it is before a device or a player that has failed is tried again.
const RETRY_INTERVAL: std::time::Duration = std::time::Duration::from_secs(2);

/// Samples a second.
pub(crate) const SAMPLE_RATE: u32 = 48_000;
/// The longest that a sound can last.
const MAX_SECONDS: f32 = 600.0;

use std::time::{Duration, Instant};

use super::synth::Sound;

/// Beyond this many sounds at once, the oldest is dropped.
const MAX_CHANNELS: usize = 16;
/// A sound that has waited longer is dropped: it would no longer match the screen.
const MAX_DELAY: Duration = Duration::from_millis(50);

/// A sound on its way from the game to the audio thread.
#[derive(Debug)]
pub(super) struct PlayRequest {
    pub sound: Sound,
    pub volume: f32,
    pub sent_at: Instant,
}

/// Adds up the sounds that are playing. It knows no device and no clock.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    channels: Vec<Channel>,
}

#[derive(Debug)]
struct Channel {
    sound: Sound,
    volume: f32,
    played: usize,
}

impl Mixer {
    pub fn play(&mut self, sound: Sound, volume: f32) {
        self.channels.drain(..self.channels.len().saturating_sub(MAX_CHANNELS - 1));
        self.channels.push(Channel { sound, volume, played: 0 });
    }

    pub(super) fn accept(&mut self, request: PlayRequest) {
        if request.sent_at.elapsed() < MAX_DELAY {
            self.play(request.sound, request.volume);
        }
    }

    #[cfg(any(test, not(any(target_os = "macos", windows))))]
    pub fn is_silent(&self) -> bool {
        self.channels.is_empty()
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.channels.retain_mut(|channel| {
            let sample = channel.sound.0.get(channel.played);
            channel.played += 1;
            sample.map(|sample| sum += sample * channel.volume).is_some()
        });
        // Soft clipping: nearly linear for a quiet sum, and below full scale for a loud one.
        0.95 * sum / (1.0 + sum * sum).sqrt()
    }

    /// The next samples, as 16-bit little-endian PCM.
    #[cfg(any(test, feature = "app", not(any(target_os = "macos", windows))))]
    pub fn next_bytes(&mut self, samples: u32) -> Vec<u8> {
        (0..samples).flat_map(|_| ((self.next_sample() * 32_767.0) as i16).to_le_bytes()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_of_sounds_clips_and_they_end() {
        let mut mixer = Mixer::default();
        (0..100).for_each(|_| mixer.play(Sound::from_samples(&[1.0; 100], 48_000), 1.0));
        assert!((0.9..0.96).contains(&mixer.next_sample()));
        mixer.next_bytes(100);
        assert!(mixer.is_silent() && mixer.next_sample() == 0.0);
    }
}

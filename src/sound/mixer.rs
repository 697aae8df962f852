use super::synth::Sound;

/// One more than this takes the place of the oldest.
const MOST_VOICES: usize = 16;

/// Adds up the sounds that are playing. It knows no device and no clock.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    voices: Vec<Voice>,
}

#[derive(Debug)]
struct Voice {
    sound: Sound,
    volume: f32,
    played: usize,
}

impl Mixer {
    pub fn play(&mut self, sound: Sound, volume: f32) {
        self.voices.drain(..self.voices.len().saturating_sub(MOST_VOICES - 1));
        self.voices.push(Voice { sound, volume, played: 0 });
    }

    #[cfg(any(test, not(any(target_os = "macos", windows))))]
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.voices.retain_mut(|voice| {
            let sample = voice.sound.0.get(voice.played);
            voice.played += 1;
            sample.map(|sample| sum += sample * voice.volume).is_some()
        });
        // Nearly straight for a quiet sum, and never at the limit for a loud one.
        0.95 * sum / (1.0 + sum * sum).sqrt()
    }

    /// The next samples, as 16 bits with the low byte first.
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

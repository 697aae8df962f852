//! Sounds, and the synthesiser that makes them from notes.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::mml::{self, MmlError};
use super::score::Score;
use super::{MAX_SECONDS, SAMPLE_RATE};

/// A note that began at full strength would click.
const ATTACK_SECONDS: f32 = 0.002;

/// A mono sound. Clones share their samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound(Source);

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Samples(Arc<[f32]>),
    Score(Arc<Score>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wave {
    #[cfg(feature = "app")]
    Sine,
    /// Band-limited to three harmonics.
    Square,
    /// Sample-and-hold noise, whose pitch is how often it changes level.
    #[cfg(feature = "app")]
    Noise,
}

/// A note that glides from one pitch to another as it dies away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    pub wave: Wave,
    pub hertz: [f32; 2],
    pub start: f32,
    pub seconds: f32,
    pub gain: f32,
}

pub(super) fn sample_count(seconds: f32) -> usize {
    (seconds.clamp(0.0, MAX_SECONDS) * SAMPLE_RATE as f32) as usize
}

impl Sound {
    /// A soft beep that dies away, of at most ten minutes.
    pub fn tone(hertz: f32, seconds: f32) -> Self {
        let note = Note { wave: Wave::Square, hertz: [hertz; 2], start: 0.0, seconds, gain: 0.3 };
        Self::from_notes([note])
    }

    /// Samples from -1 to 1, of which there are `rate` a second. At most ten minutes are kept.
    ///
    /// ```
    /// use dotdash::sound::Sound;
    ///
    /// let saw: Vec<f32> = (0..4000).map(|n| (n % 40) as f32 / 100.0 - 0.2).collect();
    /// assert_eq!(Sound::from_samples(&saw, 8000).seconds(), 0.5);
    /// ```
    pub fn from_samples(samples: &[f32], rate: u32) -> Self {
        let step = f64::from(rate.max(1)) / f64::from(SAMPLE_RATE);
        let level = |index: usize| samples.get(index).map_or(0.0, |&sample| sanitize(sample));
        let resampled = (0..sample_count(samples.len() as f32 / rate.max(1) as f32)).map(|index| {
            let position = index as f64 * step;
            let (before, after) = (level(position as usize), level(position as usize + 1));
            before + (after - before) * position.fract() as f32
        });
        Self(Source::Samples(resampled.collect()))
    }

    /// A tune in Music Macro Language, as `docs/art.md` describes it. It is synthesised as it
    /// plays, on the speaker's thread.
    ///
    /// ```
    /// use dotdash::sound::Sound;
    ///
    /// let tune = Sound::from_mml("lead: t120 l8 c e g e \n bass: @triangle o3 c2").unwrap();
    /// assert_eq!(tune.seconds(), 1.0);
    /// assert!(Sound::from_mml("c d h").unwrap_err().to_string().starts_with("1:5: unknown"));
    /// ```
    pub fn from_mml(text: &str) -> Result<Self, MmlError> {
        Ok(Self(Source::Score(mml::parse(text)?.into())))
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.len() as f32 / SAMPLE_RATE as f32
    }

    pub(super) fn len(&self) -> usize {
        match &self.0 {
            Source::Samples(samples) => samples.len(),
            Source::Score(score) => score.samples,
        }
    }

    pub(super) fn sample(&self, index: usize) -> Option<f32> {
        match &self.0 {
            Source::Samples(samples) => samples.get(index).copied(),
            Source::Score(score) => (index < score.samples).then(|| score.sample(index)),
        }
    }

    pub(crate) fn from_notes(notes: impl IntoIterator<Item = Note>) -> Self {
        let mut samples = Vec::new();
        for note in notes {
            let (first, length) = (sample_count(note.start), sample_count(note.seconds));
            samples.resize(samples.len().max(first + length), 0.0);
            let (mut phase, mut noise) = (0.0_f32, 0x2545_f491_u32);
            for (index, sample) in samples[first..][..length].iter_mut().enumerate() {
                let fraction = index as f32 / length as f32;
                let hertz = note.hertz[0] + (note.hertz[1] - note.hertz[0]) * fraction;
                phase += hertz / SAMPLE_RATE as f32;
                if phase >= 1.0 {
                    phase = phase.fract();
                    noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                }
                let overtone = |number: f32| (phase * number * TAU).sin() / number;
                let level = match note.wave {
                    #[cfg(feature = "app")]
                    Wave::Sine => overtone(1.0),
                    Wave::Square => overtone(1.0) + overtone(3.0) + overtone(5.0),
                    #[cfg(feature = "app")]
                    Wave::Noise => (noise >> 16) as f32 / 32_768.0 - 1.0,
                };
                let attack = (index as f32 / sample_count(ATTACK_SECONDS) as f32).min(1.0);
                *sample += sanitize(level * note.gain * attack * (1.0 - fraction).powi(2));
            }
        }
        Self(Source::Samples(samples.into()))
    }
}

fn sanitize(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_length_and_nonsense_is_silence() {
        let samples = |sound: &Sound| Vec::from_iter((0..).map_while(|at| sound.sample(at)));
        let tone = Sound::tone(440.0, 0.5);
        let rises =
            samples(&tone).windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        assert!((219..=221).contains(&rises) && tone.seconds() == 0.5, "{rises}");
        for nonsense in [Sound::tone(f32::NAN, 0.1), Sound::from_samples(&[f32::INFINITY], 1)] {
            assert!(samples(&nonsense).iter().all(|&sample| sample == 0.0));
        }
    }
}

//! A tune as notes, and its samples. Each sample is worked out as it is played, so that even a
//! long tune starts at once and takes no memory.

use std::f32::consts::TAU;

use super::SAMPLE_RATE;

pub(super) const MAX_VOICES: usize = 8;
pub(super) const MAX_VOLUME: u8 = 15;
/// The most that one voice adds to a sample. All of them together stay below full scale.
const VOICE_PEAK: f32 = 0.12;
/// Every note fades out within its own length, so that neither it nor a loop's end clicks.
const RELEASE_SECONDS: f32 = 0.04;
/// Higher harmonics would alias.
const MAX_HERTZ: f32 = 20_000.0;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Score {
    /// The notes of each voice, in order. They do not overlap.
    pub voices: Vec<Vec<ScoreNote>>,
    pub samples: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScoreNote {
    /// In samples.
    pub start: u64,
    pub end: u64,
    /// As MIDI counts: 60 is middle C.
    pub key: u8,
    pub volume: u8,
    /// An index into [`INSTRUMENTS`].
    pub instrument: usize,
}

pub(super) struct Instrument {
    pub name: &'static str,
    /// The strength of each harmonic, scaled so that the wave peaks below 1. Noise has none.
    harmonics: &'static [f32],
    attack_seconds: f32,
    /// The time in which it falls by a factor of e, toward the share `sustain`.
    decay_seconds: f32,
    sustain: f32,
}

const fn instrument(
    name: &'static str,
    harmonics: &'static [f32],
    [attack_seconds, decay_seconds, sustain]: [f32; 3],
) -> Instrument {
    Instrument { name, harmonics, attack_seconds, decay_seconds, sustain }
}

/// A tune may give an instrument by its index, so new ones go last.
pub(super) const INSTRUMENTS: [Instrument; 8] = [
    instrument("square", &[0.85, 0.0, 0.28, 0.0, 0.15, 0.0, 0.07], [0.006, 0.25, 0.5]),
    instrument("triangle", &[0.85, 0.0, -0.094, 0.0, 0.034], [0.008, 0.5, 0.6]),
    instrument("saw", &[0.6, 0.3, 0.19, 0.13, 0.09, 0.05], [0.006, 0.25, 0.5]),
    instrument("sine", &[0.99], [0.015, 0.8, 0.6]),
    instrument("bell", &[0.8, 0.15, 0.0, 0.1], [0.004, 0.7, 0.0]),
    instrument("pluck", &[0.7, 0.3, 0.14, 0.06], [0.004, 0.25, 0.0]),
    instrument("pad", &[0.8, 0.22, 0.08], [0.35, 2.0, 0.6]),
    instrument("noise", &[], [0.002, 0.035, 0.0]),
];

/// Equal temperament from the C of octave -1, without a `powf` for each sample.
const LOWEST_OCTAVE_HERTZ: [f64; 12] = [
    8.175_799, 8.661_957, 9.177_024, 9.722_718, 10.300_861, 10.913_382, 11.562_326, 12.249_857,
    12.978_272, 13.75, 14.567_618, 15.433_853,
];

impl Score {
    pub fn sample(&self, index: usize) -> f32 {
        let index = index as u64;
        let level = |notes: &Vec<ScoreNote>| {
            let note = notes.get(notes.partition_point(|note| note.end <= index))?;
            (note.start <= index).then(|| note.sample(index))
        };
        self.voices.iter().filter_map(level).sum()
    }
}

impl ScoreNote {
    fn sample(&self, index: u64) -> f32 {
        let Instrument { harmonics, attack_seconds, decay_seconds, sustain, .. } =
            INSTRUMENTS[self.instrument];
        let [age, left] =
            [index - self.start, self.end - index].map(|it| it as f32 / SAMPLE_RATE as f32);
        let edges = (age / attack_seconds).min(1.0) * (left / RELEASE_SECONDS).min(1.0);
        let decay = sustain + (1.0 - sustain) * (-(age / decay_seconds).min(30.0)).exp();
        let hertz =
            LOWEST_OCTAVE_HERTZ[usize::from(self.key % 12)] * f64::from(1 << (self.key / 12));
        let cycles = (index - self.start) as f64 * hertz / f64::from(SAMPLE_RATE);
        let wave = match harmonics {
            [] => noise((cycles * 16.0) as u64),
            _ => tone(harmonics, cycles.fract() as f32, hertz as f32),
        };
        wave * edges * decay * VOICE_PEAK * f32::from(self.volume) / f32::from(MAX_VOLUME)
    }
}

fn tone(harmonics: &[f32], phase: f32, hertz: f32) -> f32 {
    let (mut sine, cosine) = (phase * TAU).sin_cos();
    let (mut previous, mut sum) = (0.0, 0.0);
    for strength in harmonics.iter().take((MAX_HERTZ / hertz) as usize) {
        sum += strength * sine;
        // sin((n + 1)x) = 2 cos(x) sin(nx) - sin((n - 1)x)
        (previous, sine) = (sine, 2.0 * cosine * sine - previous);
    }
    sum
}

/// A hash of `step`, from -1 to 1.
fn noise(step: u64) -> f32 {
    let mixed = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 48) as f32 / 32_768.0 - 1.0
}

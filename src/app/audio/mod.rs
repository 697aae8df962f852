//! The game's speaker, under the player's settings.

mod effects;

use std::collections::BTreeMap;

pub use effects::SoundEffect;

use super::store::settings::Settings;
use crate::sound::{Sound, Speaker};

/// `Audio::default()` never opens a device.
#[derive(Default)]
pub struct Audio {
    may_open: bool,
    muted: bool,
    speaker: Option<Speaker>,
    sounds: BTreeMap<SoundEffect, Sound>,
}

impl Audio {
    pub fn new(settings: &Settings) -> Self {
        let mut audio = Self { may_open: true, ..Self::default() };
        // Open the device now, so that it is ready for the first sound.
        audio.play([], settings);
        audio
    }

    pub fn play(&mut self, effects: impl IntoIterator<Item = SoundEffect>, settings: &Settings) {
        if !self.may_open || !settings.sound() {
            self.speaker = None;
            return;
        }
        let speaker = self.speaker.get_or_insert_with(Speaker::open);
        // Squared, so that the steps sound even.
        speaker.set_volume(if self.muted { 0.0 } else { settings.volume.powi(2) });
        // The same sound twice in a tick would only be louder.
        for effect in std::collections::BTreeSet::from_iter(effects) {
            speaker.play(self.sounds.entry(effect).or_insert_with(|| effect.sound()));
        }
    }

    /// Mutes or unmutes, and returns a message for the player.
    pub fn toggle_mute(&mut self, settings: &Settings) -> &'static str {
        if !settings.sound() {
            return "Sound is off. Turn it on in Settings, or with --sound on.";
        }
        self.muted ^= true;
        self.play([SoundEffect::Pick], settings);
        match self.speaker.as_ref().and_then(Speaker::device) {
            _ if self.muted => "Muted. m brings the sound back.",
            Some(_) => "Sound is on.",
            None => "Sound is on, but nothing here can play it; see `dotdash doctor`.",
        }
    }
}

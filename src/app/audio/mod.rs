//! The game's speaker, under the player's settings.

mod effects;
mod music;

use std::collections::BTreeMap;

pub use effects::SoundEffect;
pub use music::{MusicPlayer, Soundtrack};

use super::store::settings::Settings;
use crate::sound::{Sound, Speaker};

/// `Audio::default()` never opens a device.
#[derive(Default)]
pub struct Audio {
    may_open: bool,
    muted: bool,
    speaker: Option<Speaker>,
    sounds: BTreeMap<SoundEffect, Sound>,
    music: MusicPlayer,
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
            (self.speaker, self.music) = Default::default();
            return;
        }
        let volume = self.volume(settings);
        let speaker = self.speaker.get_or_insert_with(Speaker::open);
        speaker.set_volume(volume);
        // The same sound twice in a tick would only be louder.
        for effect in std::collections::BTreeSet::from_iter(effects) {
            speaker.play(self.sounds.entry(effect).or_insert_with(|| effect.sound()));
        }
    }

    /// Plays the tune that is `wanted`, which is asked only if it could be heard.
    pub fn play_music(&mut self, wanted: impl FnOnce() -> Soundtrack, settings: &Settings) {
        let volume = if settings.music { self.volume(settings) } else { 0.0 };
        if let Some(speaker) = &self.speaker {
            let wanted = if volume > 0.0 { wanted() } else { Soundtrack::Paused };
            self.music.update(wanted, volume, |tune| speaker.repeat(tune));
        }
    }

    fn volume(&self, settings: &Settings) -> f32 {
        // Squared, so that the steps sound even.
        if self.muted { 0.0 } else { settings.volume.powi(2) }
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

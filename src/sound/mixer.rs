use std::sync::Arc;
use std::time::{Duration, Instant};

use super::handle::Control;
#[cfg(any(test, feature = "app"))]
use super::handle::Handle;
use super::synth::Sound;

/// Beyond this many sounds at once, the oldest is dropped. As many more can have handles, and of
/// those it is the newest that is refused.
const MAX_CHANNELS: usize = 16;
/// A sound that has waited longer is dropped: it would no longer match the screen.
const MAX_DELAY: Duration = Duration::from_millis(50);

/// From the game to the audio thread: a sound and when it was sent. `None` only wakes the thread.
pub(super) type Request = Option<(Channel, Instant)>;

/// Adds up the sounds that are playing. It knows no device and no clock.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    channels: Vec<Channel>,
}

#[derive(Debug)]
pub(super) struct Channel {
    sound: Sound,
    volume: f32,
    played: usize,
    repeats: bool,
    control: Option<Arc<Control>>,
    /// The fade that was last asked for, and the samples that are left of it.
    fade: (f32, u32),
    fade_left: u32,
}

impl Channel {
    pub fn new(sound: Sound, volume: f32, repeats: bool, control: Option<Arc<Control>>) -> Self {
        Self { sound, volume, played: 0, repeats, control, fade: (volume, 0), fade_left: 0 }
    }

    /// `None` once it has ended.
    fn next_sample(&mut self) -> Option<f32> {
        if let Some(control) = &self.control {
            let fade = control.fade();
            if fade != self.fade {
                (self.fade, self.fade_left) = (fade, fade.1);
            }
            if self.fade_left > 0 {
                self.fade_left -= 1;
                let share_left = self.fade_left as f32 / (self.fade_left + 1) as f32;
                self.volume = fade.0 + (self.volume - fade.0) * share_left;
            }
            if self.volume == 0.0 {
                return (!control.is_stopping()).then_some(0.0);
            }
        }
        if self.repeats && self.played == self.sound.len() {
            self.played = 0;
        }
        self.played += 1;
        Some(self.sound.sample(self.played - 1)? * self.volume)
    }
}

impl Mixer {
    #[cfg(any(test, feature = "app"))]
    pub fn play(&mut self, sound: Sound, volume: f32) {
        self.add(Channel::new(sound, volume, false, None));
    }

    #[cfg(any(test, feature = "app"))]
    pub fn repeat(&mut self, sound: Sound, volume: f32) -> Handle {
        let handle = Handle::new(volume, None);
        self.add(Channel::new(sound, volume, true, Some(Arc::clone(&handle.control))));
        handle
    }

    fn add(&mut self, channel: Channel) {
        let is_alike = |other: &Channel| other.control.is_some() == channel.control.is_some();
        if self.channels.iter().filter(|other| is_alike(other)).count() == MAX_CHANNELS {
            match self.channels.iter().position(is_alike) {
                Some(oldest) if channel.control.is_none() => drop(self.channels.remove(oldest)),
                _ => return,
            }
        }
        self.channels.push(channel);
    }

    pub(super) fn accept(&mut self, request: Request) {
        let Some((channel, sent_at)) = request else { return };
        let is_wanted = match &channel.control {
            Some(control) => !control.is_stopping(),
            None => sent_at.elapsed() < MAX_DELAY,
        };
        if is_wanted {
            self.add(channel);
        }
    }

    /// For when there is no device: keeps only the loops that are still wanted.
    #[cfg(not(any(target_os = "macos", windows)))]
    pub(super) fn keep_loops(&mut self) {
        let is_wanted = |control: &Arc<Control>| !control.is_stopping();
        self.channels.retain(|it| it.repeats && it.control.as_ref().is_some_and(is_wanted));
        for channel in &mut self.channels {
            // Nobody would hear the fade.
            channel.fade = channel.control.as_ref().map_or(channel.fade, |control| control.fade());
            channel.volume = channel.fade.0;
        }
    }

    /// Whether every sound has ended or is paused.
    #[cfg(any(test, not(any(target_os = "macos", windows))))]
    pub fn is_silent(&self) -> bool {
        let is_paused = |control: &Arc<Control>| control.fade().0 == 0.0;
        self.channels
            .iter()
            .all(|it| it.volume == 0.0 && it.control.as_ref().is_some_and(is_paused))
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.channels.retain_mut(|it| it.next_sample().map(|sample| sum += sample).is_some());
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

    #[test]
    fn a_loop_has_no_gap_and_outlasts_any_number_of_effects() {
        let mut mixer = Mixer::default();
        let handle = mixer.repeat(Sound::from_samples(&[0.1; 375], 48_000), 1.0);
        (0..100).for_each(|_| mixer.play(Sound::from_samples(&[0.0; 100], 48_000), 1.0));
        assert!((0..2000).all(|_| mixer.next_sample() > 0.09) && !handle.is_finished());
        let more = Vec::from_iter((0..16).map(|_| mixer.repeat(Sound::tone(440.0, 0.1), 1.0)));
        assert_eq!(more.iter().position(Handle::is_finished), Some(15));
    }

    #[test]
    fn a_fade_is_even_a_pause_keeps_its_place_and_stopping_ends_it() {
        let mut mixer = Mixer::default();
        let steps = [[0.1; 6000], [-0.1; 6000]].concat();
        let handle = mixer.repeat(Sound::from_samples(&steps, 48_000), 1.0);
        handle.fade_to(0.0, 0.1);
        let fade = Vec::from_iter((0..4800).map(|_| mixer.next_sample()));
        assert!((fade[2400] / fade[0] - 0.5).abs() < 0.01 && fade[4799] == 0.0);
        assert!(mixer.is_silent() && (0..3000).all(|_| mixer.next_sample() == 0.0));

        handle.fade_to(1.0, 0.0);
        assert!(!mixer.is_silent());
        assert_eq!((0..3000).position(|_| mixer.next_sample() < 0.0), Some(1201));
        handle.stop(0.05);
        assert_eq!((0..3000).position(|_| mixer.next_sample() == 0.0), Some(2399));
        assert!(mixer.channels.is_empty());
        drop(mixer.repeat(Sound::tone(440.0, 1.0), 1.0));
        mixer.next_bytes(240);
        assert!(mixer.channels.is_empty());
    }
}

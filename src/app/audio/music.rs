//! Which tune plays, and the fades from one to the next.

use crate::app::store::Pack;
use crate::level::shipped_tune;
use crate::sim::World;
use crate::sound::{Handle, Sound};

const PAUSE_SECONDS: f32 = 0.15;
const CHANGE_SECONDS: f32 = 0.4;

/// What a screen wants to be heard.
#[derive(Clone, Default)]
pub enum Soundtrack {
    Tune(Sound),
    /// Silence. The tune goes on from where it was, if it is the next to be wanted.
    #[default]
    Paused,
    /// Whatever the screen below wants.
    Inherited,
}

impl Soundtrack {
    pub fn shipped(name: &str) -> Self {
        shipped_tune(name).map_or(Self::Paused, Self::Tune)
    }

    /// For a pack's title, map and ending: the tune of its first level, if it has brought its own.
    pub fn of_pack(pack: &Pack) -> Self {
        let own = pack.main_levels().next().and_then(|entry| entry.load().ok()?.own_tune());
        own.map_or_else(|| Self::shipped("title"), Self::Tune)
    }

    /// The game, the playtest, a replay and an export all ask here, as often as the world changes.
    pub fn of_world(world: &World) -> Self {
        world.level().tune(world.boss_area().is_some()).map_or(Self::Paused, Self::Tune)
    }

    pub fn unless_paused(self, is_paused: bool) -> Self {
        if is_paused { Self::Paused } else { self }
    }
}

/// Keeps the wanted tune looping, on a speaker or in an export.
#[derive(Default)]
pub struct MusicPlayer {
    playing: Option<(Sound, Handle)>,
}

impl MusicPlayer {
    /// `repeat` starts a tune, if that is needed.
    pub fn update(
        &mut self,
        wanted: Soundtrack,
        volume: f32,
        repeat: impl FnOnce(&Sound) -> Handle,
    ) {
        let (Soundtrack::Tune(tune), true) = (wanted, volume > 0.0) else {
            return self.playing.iter().for_each(|it| it.1.fade_to(0.0, PAUSE_SECONDS));
        };
        let handle = match self.playing.take() {
            // By its notes, so that a reload starts only a tune that has changed.
            Some((old, handle)) if old == tune && !handle.is_finished() => handle,
            old => {
                old.into_iter().for_each(|(_, handle)| handle.stop(CHANGE_SECONDS));
                repeat(&tune)
            }
        };
        handle.fade_to(volume, PAUSE_SECONDS);
        self.playing = Some((tune, handle));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Mixer;

    #[test]
    fn a_tune_starts_once_rests_and_gives_way_to_another() {
        let (mut player, mut mixer, mut starts) = (MusicPlayer::default(), Mixer::default(), 0);
        let tune = |text| Soundtrack::Tune(Sound::from_mml(text).unwrap());
        for (wanted, volume, expected) in [
            (tune("c"), 0.0, (0, true)),
            (tune("c"), 1.0, (1, false)),
            (Soundtrack::Paused, 1.0, (1, true)),
            (tune("c4 # the same notes"), 1.0, (1, false)),
            (tune("d"), 1.0, (2, false)),
            (tune("d"), 0.0, (2, true)),
        ] {
            player.update(wanted, volume, |tune| {
                starts += 1;
                mixer.repeat(tune.clone(), volume)
            });
            mixer.next_bytes(24_000);
            assert_eq!((starts, mixer.is_silent()), expected);
        }
    }
}

//! Every sound of the game, and the event that it goes with.

use crate::object;
use crate::sim::Event;
use crate::slicer::{self, FruitKind};
use crate::sound::{Note, Sound, Wave};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundEffect {
    Move,
    Pick,
    Back,
    Jump,
    WallJump,
    Dash,
    Land,
    Grab,
    Splash,
    Stroke,
    Coin,
    Checkpoint,
    Secret,
    Spring,
    Stomp,
    Treasure,
    Door,
    Switch,
    Shot,
    Growl,
    Thud,
    Splinter,
    Bounce,
    Kick,
    Death,
    Respawn,
    Fanfare,
    /// With how many came before it, for a rising pitch.
    Star(u32),
    Combo(u32),
    Chain(u32),
    Countdown,
    Wasted,
    Exhausted,
    Swipe,
    Slash,
    Ready,
    Cut,
    Critical,
    Bomb,
    Miss,
}

impl SoundEffect {
    pub fn for_level_event(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::Jumped => Self::Jump,
            Event::WallJumped => Self::WallJump,
            Event::Dashed => Self::Dash,
            Event::Grabbed => Self::Grab,
            Event::Splashed => Self::Splash,
            Event::Swam => Self::Stroke,
            Event::Secret(_) => Self::Secret,
            Event::Landed { speed } => return (speed > 40.0).then_some(Self::Land),
            Event::Coin(_) => Self::Coin,
            Event::Checkpoint(_) => Self::Checkpoint,
            Event::Object { kind, .. } => return Self::for_object(object::Kind::named(kind)?),
            Event::Impact { kind, .. } if kind == object::Kind::Ball.name => Self::Bounce,
            Event::Impact { .. } => Self::Thud,
            Event::Warning(_) => Self::Growl,
            Event::Died => Self::Death,
            Event::Respawned => Self::Respawn,
            Event::Won => Self::Fanfare,
        })
    }

    /// What an object sounds like when it acts.
    fn for_object(kind: object::Kind) -> Option<Self> {
        use object::Kind::*;
        Some(match kind {
            Spring => Self::Spring,
            Walker => Self::Stomp,
            Key | Refill => Self::Treasure,
            Door => Self::Door,
            Switch => Self::Switch,
            Sentry => Self::Shot,
            Chaser => Self::Growl,
            Boss => Self::Bomb,
            Fruit => Self::Cut,
            Crate => Self::Splinter,
            Ball => Self::Kick,
            Platform | Crumble | Sign | Saw | Blade | Mirror | Laser | Flood => return None,
            Trigger | Wind | Figure | Decor | Lamp => return None,
        })
    }

    pub fn for_slicer_event(event: &slicer::Event) -> Self {
        use slicer::Event::*;
        match *event {
            Cut { fruit, .. } => match fruit.kind {
                FruitKind::Bomb => Self::Bomb,
                FruitKind::Pickup(_) => Self::Treasure,
                _ => Self::Cut,
            },
            FinaleHit { .. } => Self::Cut,
            Chained(count) => Self::Chain(count.saturating_sub(2).min(7)),
            Wasted { stamina: 0 } => Self::Exhausted,
            Wasted { .. } => Self::Wasted,
            Vanished(_) => Self::Swipe,
            Critical(_) => Self::Critical,
            Combo { streak, .. } => Self::Combo(streak.min(5)),
            Missed(_) => Self::Miss,
            Started | LifeBack => Self::Checkpoint,
            Swiped => Self::Swipe,
            Slashed(_) => Self::Slash,
            Recharged | Recovered => Self::Ready,
            Ended { in_time: true } => Self::Fanfare,
            Ended { in_time: false } => Self::Death,
        }
    }

    pub fn sound(self) -> Sound {
        use Wave::*;
        let glide = |wave, from, to, seconds, gain| Note {
            wave,
            hertz: [from, to],
            start: 0.0,
            seconds,
            gain,
        };
        // Semitones above the C in the middle of the treble staff, one after another.
        let tune = |wave, steps: &[i32], gap: f32, seconds, gain| {
            let note = |(place, &step): (usize, &i32)| {
                let hertz = 523.25 * 2_f32.powf(step as f32 / 12.0);
                Note { start: place as f32 * gap, ..glide(wave, hertz, hertz, seconds, gain) }
            };
            steps.iter().enumerate().map(note).collect()
        };
        Sound::from_notes(match self {
            Self::Move => tune(Sine, &[7], 0.0, 0.04, 0.14),
            Self::Pick => tune(Square, &[7, 12], 0.05, 0.08, 0.12),
            Self::Back => tune(Square, &[4, -1], 0.05, 0.08, 0.1),
            Self::Jump => vec![glide(Square, 260.0, 620.0, 0.13, 0.14)],
            Self::WallJump => {
                vec![
                    glide(Square, 340.0, 780.0, 0.11, 0.13),
                    glide(Noise, 3000.0, 1500.0, 0.04, 0.1),
                ]
            }
            Self::Dash => vec![
                glide(Noise, 9000.0, 1500.0, 0.18, 0.14),
                glide(Sine, 700.0, 180.0, 0.14, 0.16),
            ],
            Self::Land => {
                vec![glide(Sine, 150.0, 60.0, 0.07, 0.24), glide(Noise, 900.0, 400.0, 0.04, 0.06)]
            }
            Self::Grab => vec![glide(Square, 200.0, 240.0, 0.04, 0.12)],
            Self::Splash => {
                vec![glide(Noise, 2500.0, 7000.0, 0.25, 0.11), glide(Sine, 240.0, 520.0, 0.1, 0.14)]
            }
            Self::Stroke => vec![glide(Sine, 220.0, 480.0, 0.09, 0.16)],
            Self::Coin => tune(Square, &[14, 21], 0.055, 0.16, 0.13),
            Self::Checkpoint => tune(Sine, &[0, 7, 12], 0.07, 0.26, 0.2),
            Self::Secret => tune(Sine, &[10, 6, 13, 9, 17], 0.07, 0.22, 0.16),
            Self::Spring => vec![glide(Square, 140.0, 900.0, 0.26, 0.16)],
            Self::Stomp => vec![glide(Square, 420.0, 90.0, 0.12, 0.2)],
            Self::Treasure => tune(Sine, &[12, 16, 19, 24], 0.04, 0.14, 0.15),
            Self::Door => {
                vec![glide(Noise, 300.0, 700.0, 0.3, 0.14), glide(Square, 90.0, 140.0, 0.3, 0.12)]
            }
            Self::Switch => tune(Square, &[-12, -5], 0.04, 0.05, 0.17),
            Self::Shot => vec![glide(Square, 1100.0, 240.0, 0.13, 0.11)],
            Self::Growl => {
                vec![glide(Square, 70.0, 110.0, 0.3, 0.16), glide(Noise, 250.0, 500.0, 0.25, 0.1)]
            }
            Self::Thud => {
                vec![glide(Square, 110.0, 55.0, 0.06, 0.12), glide(Noise, 500.0, 250.0, 0.06, 0.08)]
            }
            Self::Splinter => vec![glide(Noise, 1800.0, 300.0, 0.18, 0.16)],
            Self::Bounce => vec![glide(Sine, 210.0, 330.0, 0.06, 0.12)],
            Self::Kick => vec![glide(Sine, 160.0, 520.0, 0.09, 0.24)],
            Self::Death => {
                vec![glide(Noise, 2600.0, 200.0, 0.3, 0.2), glide(Square, 380.0, 50.0, 0.34, 0.17)]
            }
            Self::Respawn => vec![glide(Sine, 300.0, 800.0, 0.1, 0.12)],
            Self::Fanfare => tune(Square, &[-5, 0, 4, 7, 4, 12], 0.075, 0.26, 0.13),
            Self::Star(before) => tune(Sine, &[12 + 4 * before as i32], 0.0, 0.3, 0.2),
            Self::Combo(streak) => {
                tune(Square, &[0, 4, 7].map(|step| step + 2 * streak as i32), 0.05, 0.15, 0.13)
            }
            // It climbs a pentatonic scale, so that any run of cuts is a tune.
            Self::Chain(before) => {
                let step = [0, 2, 4, 7, 9][before as usize % 5] + 12 * (before as i32 / 5);
                tune(Sine, &[step], 0.0, 0.16, 0.2)
            }
            Self::Countdown => tune(Square, &[0], 0.0, 0.08, 0.12),
            Self::Wasted => vec![glide(Sine, 190.0, 110.0, 0.1, 0.22)],
            Self::Exhausted => vec![glide(Square, 220.0, 70.0, 0.4, 0.14)],
            Self::Swipe => vec![glide(Noise, 4000.0, 12_000.0, 0.08, 0.045)],
            Self::Slash => vec![
                glide(Noise, 14_000.0, 2500.0, 0.24, 0.15),
                glide(Sine, 2200.0, 1500.0, 0.2, 0.09),
            ],
            Self::Ready => tune(Sine, &[19, 24], 0.04, 0.08, 0.08),
            Self::Cut => {
                vec![glide(Noise, 5000.0, 700.0, 0.1, 0.16), glide(Sine, 420.0, 140.0, 0.08, 0.17)]
            }
            Self::Critical => tune(Sine, &[24, 31], 0.03, 0.22, 0.14),
            Self::Bomb => {
                vec![glide(Noise, 1200.0, 60.0, 0.6, 0.28), glide(Sine, 110.0, 30.0, 0.5, 0.26)]
            }
            Self::Miss => tune(Square, &[-17, -20], 0.08, 0.12, 0.14),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::SoundEffect::*;
    use crate::sound::{Mixer, SAMPLE_RATE};

    #[test]
    fn every_cue_is_short_and_quiet_and_is_heard_within_ten_milliseconds() {
        #[rustfmt::skip]
        let all = [
            Move, Pick, Back, Jump, WallJump, Dash, Land, Grab, Splash, Stroke, Coin, Checkpoint,
            Secret, Spring, Stomp, Treasure, Door, Switch, Shot, Growl, Thud, Splinter, Bounce, Kick, Death, Respawn, Fanfare,
            Star(2), Combo(5), Swipe, Slash, Ready, Cut, Critical, Bomb, Miss,
            Chain(7), Countdown, Wasted, Exhausted,
        ];
        for cue in all {
            let mut mixer = Mixer::default();
            mixer.play(cue.sound(), 1.0);
            let mut peak =
                |samples| (0..samples).map(|_| mixer.next_sample().abs()).fold(0.0, f32::max);
            let (onset, rest) = (peak(SAMPLE_RATE / 100), peak(SAMPLE_RATE));
            assert!(
                onset > 0.02 && onset.max(rest) < 0.5 && mixer.is_silent(),
                "{cue:?}: {onset} {rest}"
            );
        }
    }
}

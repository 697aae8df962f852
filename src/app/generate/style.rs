//! How a level looks: its theme, and the form of its rock.

use super::dice::{Dice, Stream, in_rotation};
use crate::sim::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Meadow,
    Cavern,
    Foundry,
    Cistern,
    Orchard,
}

impl Theme {
    pub fn of_seed(seed: u64) -> Self {
        let all = [Self::Meadow, Self::Cavern, Self::Foundry, Self::Cistern, Self::Orchard];
        in_rotation(all, seed, Stream::Themes)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "meadow",
            Self::Cavern => "cavern",
            Self::Foundry => "foundry",
            Self::Cistern => "cistern",
            Self::Orchard => "orchard",
        }
    }

    pub fn is_green(self) -> bool {
        matches!(self, Self::Meadow | Self::Orchard)
    }
}

/// What lies around the rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// Rock, out of which the rooms are cut.
    Solid,
    /// Rock under the highest rooms, and sky over them.
    Hill,
    /// Sky, in which the rooms float.
    Islands,
    /// Sky, and piers on which the rooms stand.
    Piers,
    /// Likewise, with water around the piers' feet.
    Sea,
    /// A great cave, whose roof hangs over the highest rooms.
    Grotto,
}

/// The outline of ceilings and roofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outline {
    Rough,
    Stepped,
    Vaulted,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub theme: Theme,
    pub ground: Ground,
    pub outline: Outline,
    /// The share of rooms that have a roof.
    pub roofs: f32,
}

impl Style {
    pub fn new(theme: Theme, random: &mut Random) -> Self {
        use {Ground::*, Outline::*};
        let (ground, outline, roofs) = match theme {
            Theme::Meadow => random.one_of([
                (Hill, Rough, 0.0),
                (Hill, Rough, 0.2),
                (Islands, Rough, 0.0),
                (Piers, Stepped, 0.5),
                (Sea, Rough, 0.0),
            ]),
            Theme::Orchard => random.one_of([
                (Hill, Vaulted, 0.0),
                (Islands, Rough, 0.0),
                (Islands, Vaulted, 0.3),
                (Piers, Vaulted, 0.0),
            ]),
            Theme::Cavern => random.one_of([
                (Solid, Rough, 1.0),
                (Solid, Vaulted, 1.0),
                (Hill, Rough, 0.6),
                (Grotto, Rough, 0.0),
                (Grotto, Rough, 0.3),
            ]),
            Theme::Foundry => random.one_of([
                (Solid, Stepped, 1.0),
                (Piers, Stepped, 0.7),
                (Piers, Stepped, 0.0),
                (Islands, Stepped, 0.4),
                (Grotto, Stepped, 0.0),
            ]),
            Theme::Cistern => random.one_of([
                (Solid, Vaulted, 1.0),
                (Solid, Rough, 1.0),
                (Sea, Vaulted, 0.3),
                (Sea, Stepped, 0.6),
                (Hill, Stepped, 0.4),
            ]),
        };
        Self { theme, ground, outline, roofs }
    }
}

impl Outline {
    /// The height in column `x` of a swelling that is `width` wide and `most` high.
    pub fn bulge(self, x: i32, width: i32, most: i32) -> i32 {
        let height = most * (2 * x + 1) * (2 * (width - x) - 1) / (width * width).max(1);
        if self == Self::Stepped { (height + 2) / 4 * 4 } else { height }
    }

    /// `length` heights, from 0 to `most`.
    pub fn profile(self, random: &mut Random, length: i32, most: i32) -> Vec<i32> {
        let (mut heights, mut height) = (Vec::new(), random.roll(0, most));
        let span = random.roll(9, 20);
        while heights.len() < length as usize {
            match self {
                Self::Rough => {
                    let target = random.roll(0, most);
                    while height != target {
                        height += (target - height).signum();
                        heights.extend(vec![height; random.roll(1, 2) as usize]);
                    }
                    heights.push(height);
                }
                Self::Stepped => {
                    height = if height > most / 2 { 0 } else { random.roll(most / 2 + 1, most) };
                    heights.extend(vec![height; random.roll(4, span) as usize]);
                }
                Self::Vaulted => {
                    let arch =
                        |x: i32| (4 * most * x * (span - x) + span * span / 2) / (span * span);
                    heights.extend((0..=span).map(arch));
                }
            }
        }
        heights.truncate(length as usize);
        heights
    }
}

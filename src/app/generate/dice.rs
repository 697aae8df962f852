//! The generator's ways to draw at random.

use crate::sim::Random;

/// What a stream of random numbers is for. Each has its own, so that one choice never shifts another.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Shapes,
    Themes,
    Pieces,
    Plan,
    Layout(u64),
}

impl Stream {
    pub fn of(self, seed: u64) -> Random {
        let number = match self {
            Self::Shapes => 0,
            Self::Themes => 1,
            Self::Pieces => 2,
            Self::Plan => 3,
            Self::Layout(number) => 4 + number,
        };
        // PCG's first numbers are alike for neighbouring seeds, and neighbours are what is played.
        let mixed =
            (seed ^ (seed >> 29)).wrapping_add(number << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Random::new(mixed ^ (mixed >> 32), number)
    }
}

pub(super) trait Dice {
    /// From `min` to `max`, inclusive. It is `min` if `max` is less.
    fn roll(&mut self, min: i32, max: i32) -> i32;
    /// 1 or -1.
    fn sign(&mut self) -> i32;
    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T;
    fn shuffle<T>(&mut self, items: &mut [T]);
}

impl Dice for Random {
    fn roll(&mut self, min: i32, max: i32) -> i32 {
        min + self.below((max - min + 1).max(1) as usize) as i32
    }

    fn sign(&mut self) -> i32 {
        self.one_of([1, -1])
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// One of `all` for a seed, so that each block of `N` seeds in a row has every one once.
pub(super) fn in_rotation<T: Copy, const N: usize>(
    mut all: [T; N],
    seed: u64,
    stream: Stream,
) -> T {
    stream.of(seed / N as u64).shuffle(&mut all);
    all[(seed % N as u64) as usize]
}

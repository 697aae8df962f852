use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::geom::Vec2;

/// A generator whose output is fixed for a seed, on every machine and in every release. It is
/// for games, and no good for secrets.
///
/// ```
/// use dotdash::sim::Random;
///
/// let mut dice = Random::new(7, 0);
/// let (roll, speed) = (1 + dice.below(6), dice.between(2.0, 3.0));
/// assert!((1..=6).contains(&roll) && (2.0..=3.0).contains(&speed) && dice.chance(1.0));
/// assert!(dice.direction().is_normalized() && dice.pick(&["ace", "king"]).is_some());
/// assert_eq!(roll, 1 + Random::new(7, 0).below(6));
/// ```
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// Generators of one seed and different streams have nothing to do with each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// A number from `least` up to `most`.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * ((self.0.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    /// A number from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A unit vector that points any way.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// One of `choices`, if there are any.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

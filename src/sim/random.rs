use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A generator whose output is fixed for a seed, on every machine and in every release.
#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg32);

impl Random {
    /// Generators of one seed and different streams have nothing to do with each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * ((self.0.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    /// A number from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }
}

//! The open set of the best-first search: which state to expand next.
//!
//! States are grouped by small regions of the level. A region's priority improves with nearness to
//! the goal and worsens with each visit. So the search soon leaves a dead end, and tries routes
//! that lead away from the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fast_hash::FastMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Weighs the time that a run takes, and finds runs that look purposeful.
    Fastest,
    /// Weighs distance to the goal more, and time less.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the generator"))]
    Greedy,
    /// Ignores time, favours unvisited regions, and uses a finer resolution.
    Exhaustive,
}

impl Strategy {
    /// How coarsely states are quantised at the default physics: in dots, and in dots a second.
    pub fn resolution(self) -> (f32, f32) {
        match self {
            Self::Fastest | Self::Greedy => (3.0, 40.0),
            Self::Exhaustive => (2.0, 30.0),
        }
    }

    fn priority(self, distance: u32, cost: u32, visits: u32) -> u64 {
        let [distance, cost, visits] = [distance, cost, visits].map(u64::from);
        match self {
            // Running covers a tile in about 5 ticks.
            Self::Fastest => 9 * distance + cost + 2 * visits,
            Self::Greedy => 20 * distance + cost + 16 * visits,
            Self::Exhaustive => distance + visits,
        }
    }
}

#[derive(Default)]
struct Region {
    /// In tiles, to the goal.
    distance: u32,
    visits: u32,
    /// The cost and index of each state.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
}

pub(super) struct Frontier {
    pub strategy: Strategy,
    /// How many states have been pushed since `nearest` last improved.
    pub stalled: usize,
    nearest: u32,
    /// From a region's key to its index in `regions`.
    indices: FastMap<u64, u32>,
    regions: Vec<Region>,
    /// Each region that has states waiting, once.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Frontier {
    pub fn new(strategy: Strategy) -> Self {
        let (indices, regions, queue) = Default::default();
        Self { strategy, stalled: 0, nearest: u32::MAX, indices, regions, queue }
    }

    pub fn push(&mut self, region: u64, state: u32, cost: u32, distance: impl FnOnce() -> u32) {
        let index = *self.indices.entry(region).or_insert_with(|| {
            self.regions.push(Region { distance: distance(), ..Region::default() });
            self.regions.len() as u32 - 1
        });
        let Region { distance, waiting, .. } = &mut self.regions[index as usize];
        self.stalled = if *distance < self.nearest { 0 } else { self.stalled + 1 };
        self.nearest = self.nearest.min(*distance);
        waiting.push(Reverse((cost, state)));
        if waiting.len() == 1 {
            self.enqueue(index);
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        let Reverse((_, index)) = self.queue.pop()?;
        let region = &mut self.regions[index as usize];
        let Reverse((_, state)) = region.waiting.pop()?;
        region.visits += 1;
        self.enqueue(index);
        Some(state)
    }

    fn enqueue(&mut self, index: u32) {
        let region = &self.regions[index as usize];
        if let Some(&Reverse((cost, _))) = region.waiting.peek() {
            let priority = self.strategy.priority(region.distance, cost, region.visits);
            self.queue.push(Reverse((priority, index)));
        }
    }
}

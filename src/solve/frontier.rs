//! Which state to follow up next.
//!
//! States wait in small regions of the level. The nearer a region is to the goal the sooner its
//! turn comes, and each turn that it has had puts it further back. So a dead end soon tires, and
//! the search spills over into routes that lead away from the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fast_hash::FastMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Minds the time that a run takes, and finds runs that look purposeful.
    Fastest,
    /// Minds that less.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the generator"))]
    Greedy,
    /// Minds only getting somewhere new, and looks more closely.
    Exhaustive,
}

impl Strategy {
    /// How coarsely states are told apart, at the usual physics: in dots, and in dots a second.
    pub fn resolution(self) -> (f32, f32) {
        match self {
            Self::Fastest | Self::Greedy => (3.0, 40.0),
            Self::Exhaustive => (2.0, 30.0),
        }
    }

    fn priority(self, distance: u32, cost: u32, turns: u32) -> u64 {
        let [distance, cost, turns] = [distance, cost, turns].map(u64::from);
        match self {
            // Running covers a tile in about 5 ticks.
            Self::Fastest => 9 * distance + cost + 2 * turns,
            Self::Greedy => 20 * distance + cost + 16 * turns,
            Self::Exhaustive => distance + turns,
        }
    }
}

struct Region {
    /// In tiles, to the goal.
    distance: u32,
    visits: u32,
    /// The cost and index of each state.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
}

pub(super) struct Frontier {
    pub strategy: Strategy,
    /// How many states have come since one was nearer to the goal than any before.
    pub stalled: usize,
    nearest: u32,
    numbers: FastMap<u64, u32>,
    regions: Vec<Region>,
    /// Each region that has states waiting, once.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Frontier {
    pub fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            stalled: 0,
            nearest: u32::MAX,
            numbers: FastMap::default(),
            regions: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    pub fn push(&mut self, region: u64, state: u32, cost: u32, distance: impl FnOnce() -> u32) {
        let number = *self.numbers.entry(region).or_insert_with(|| {
            self.regions.push(Region {
                distance: distance(),
                visits: 0,
                waiting: BinaryHeap::new(),
            });
            self.regions.len() as u32 - 1
        });
        let Region { distance, waiting, .. } = &mut self.regions[number as usize];
        self.stalled = if *distance < self.nearest { 0 } else { self.stalled + 1 };
        self.nearest = self.nearest.min(*distance);
        waiting.push(Reverse((cost, state)));
        if waiting.len() == 1 {
            self.enqueue(number);
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        let Reverse((_, number)) = self.queue.pop()?;
        let region = &mut self.regions[number as usize];
        let Reverse((_, state)) = region.waiting.pop()?;
        region.visits += 1;
        self.enqueue(number);
        Some(state)
    }

    fn enqueue(&mut self, number: u32) {
        let region = &self.regions[number as usize];
        if let Some(&Reverse((cost, _))) = region.waiting.peek() {
            self.queue.push(Reverse((
                self.strategy.priority(region.distance, cost, region.visits),
                number,
            )));
        }
    }
}

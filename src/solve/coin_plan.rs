//! Taking every coin, as a chain of small searches.
//!
//! The coins are sorted by when a run without coins passes them. Each search goes for the next two,
//! and only its path to the first is kept, so that taking one coin never cuts off the next.

use std::collections::VecDeque;

use super::heuristic;
use crate::level::Tile;
use crate::replay::Run;
use crate::sim::{CoinSet, World};
use crate::util::units::TilePos;

pub(super) struct CoinPlan {
    /// The coins that are still wanted, in order. Past the first two, some may be `taken`.
    pub ahead: VecDeque<TilePos>,
    /// The coins that the committed path takes.
    taken: CoinSet,
    /// The coins that have been given up.
    pub missed: Vec<TilePos>,
    /// Whether the next two coins have been tried in reverse order.
    swapped: bool,
    /// Whether `has_first` has held for any state of this search.
    pub had_first: bool,
}

impl CoinPlan {
    pub fn along_route(start: &World, route: &Run) -> Self {
        let middle = start.body().size() / 2.0;
        let cell = |tick| (route.position(tick) + middle).to_array().map(Tile::index).into();
        let path = (0..=route.script().ticks()).map(cell);
        let passed_at = heuristic::nearest_on_path(start.level(), path);
        let mut coins = Vec::from_iter(start.level().coins());
        coins.sort_by_key(|&coin| passed_at.get(coin));
        Self::in_order(coins)
    }

    pub fn in_order(coins: Vec<TilePos>) -> Self {
        let (ahead, taken) = (coins.into(), CoinSet::default());
        Self { ahead, taken, missed: Vec::new(), swapped: false, had_first: false }
    }

    /// All the coins that are still wanted, in order.
    pub fn wanted(&self) -> impl Iterator<Item = TilePos> {
        self.ahead.iter().copied().filter(|&coin| !self.taken.contains(coin))
    }

    /// The coins that this search is for, and that `world` lacks.
    pub fn missing_coins(&self, world: &World) -> impl Iterator<Item = TilePos> {
        self.ahead.iter().take(2).copied().filter(|&(column, row)| !world.has_taken(column, row))
    }

    /// Whether `world` has the next coin, with the player supported and so able to go on.
    pub fn has_first(&self, world: &World) -> bool {
        let taken = |&(column, row): &TilePos| world.has_taken(column, row);
        self.ahead.front().is_some_and(taken) && world.player().is_supported()
    }

    /// Whether `world` ends this search. The search for the last coin ends at the flag instead.
    pub fn is_reached_by(&mut self, world: &World) -> bool {
        self.had_first |= self.has_first(world);
        self.ahead.len() >= 2 && self.has_first(world) && self.missing_coins(world).next().is_none()
    }

    pub fn continue_from(&mut self, world: &World) {
        (self.taken, self.swapped, self.had_first) = (world.taken_coins().clone(), false, false);
        self.skip_taken();
    }

    /// Drops taken coins until the first two in `ahead` are still wanted.
    fn skip_taken(&mut self) {
        for index in 0..2 {
            while self.ahead.get(index).is_some_and(|&coin| self.taken.contains(coin)) {
                self.ahead.remove(index);
            }
        }
    }

    /// After a failed search, swaps the next two coins or gives one up. False if none is left.
    pub fn revise(&mut self) -> bool {
        let had_first = std::mem::take(&mut self.had_first);
        if self.ahead.len() >= 2 && !std::mem::replace(&mut self.swapped, true) {
            self.ahead.swap(0, 1);
            return true;
        }
        self.swapped = false;
        let lost = self.ahead.remove(usize::from(had_first && self.ahead.len() >= 2));
        self.missed.extend(lost);
        self.skip_taken();
        lost.is_some()
    }
}

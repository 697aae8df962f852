//! Taking every coin, as a chain of small searches.
//!
//! The coins are put in the order in which a plain run passes them. Each search goes for the next
//! two, and only its way to the first is kept, so that no coin is taken in a way that shuts off the next.

use std::collections::VecDeque;

use super::heuristic::{self};
use crate::level::Tile;
use crate::replay::Run;
use crate::sim::{CoinSet, World};
use crate::util::units::TilePos;

pub(super) struct CoinPlan {
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the generator"))]
    pub route: Run,
    /// The coins that are still wanted, in order. Past the first two, some may be `taken`.
    pub ahead: VecDeque<TilePos>,
    /// Those of the way that is settled.
    taken: CoinSet,
    /// Those that have been given up.
    pub missed: Vec<TilePos>,
    /// Whether the next two have been tried the other way round.
    swapped: bool,
    /// Whether this search has had the first of them, and got back on its feet.
    had_first: bool,
}

impl CoinPlan {
    pub fn along_route(start: &World, route: Run) -> Self {
        let middle = start.body().size() / 2.0;
        let cell = |tick| (route.position(tick) + middle).to_array().map(Tile::index).into();
        let passed_at = heuristic::nearest(start, (0..=route.script().ticks()).map(cell));
        let mut coins = Vec::from_iter(start.level().coins());
        coins.sort_by_key(|&coin| passed_at(coin));
        drop(passed_at);
        let (ahead, taken) = (coins.into(), CoinSet::default());
        Self { route, ahead, taken, missed: Vec::new(), swapped: false, had_first: false }
    }

    /// All the coins that are still wanted, in order.
    pub fn wanted(&self) -> impl Iterator<Item = TilePos> {
        self.ahead.iter().copied().filter(|&coin| !self.taken.contains(coin))
    }

    /// The coins that this search is for, and that `world` lacks.
    pub fn missing_coins(&self, world: &World) -> impl Iterator<Item = TilePos> {
        self.ahead.iter().take(2).copied().filter(|&(column, row)| !world.has_taken(column, row))
    }

    /// Whether `world` has the next coin, and is somewhere to go on from.
    pub fn has_first(&self, world: &World) -> bool {
        let taken = |&(column, row): &TilePos| world.has_taken(column, row);
        self.ahead.front().is_some_and(taken) && world.player().is_supported()
    }

    /// Whether this search has got to its end, short of the flag.
    pub fn is_reached_by(&mut self, world: &World) -> bool {
        self.had_first |= self.has_first(world);
        self.ahead.len() >= 2 && self.has_first(world) && self.missing_coins(world).next().is_none()
    }

    pub fn continue_from(&mut self, world: &World) {
        (self.taken, self.swapped, self.had_first) = (world.taken_coins().clone(), false, false);
        self.skip_taken();
    }

    /// Sees to it that the first two coins ahead are still wanted.
    fn skip_taken(&mut self) {
        for place in 0..2 {
            while self.ahead.get(place).is_some_and(|&coin| self.taken.contains(coin)) {
                self.ahead.remove(place);
            }
        }
    }

    /// Changes the plan after a search has failed, and says whether there was one to change.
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

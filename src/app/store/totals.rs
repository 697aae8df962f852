use super::entry::LevelEntry;
use super::save::{Medal, Save};
use crate::level::Tile;

/// How much of something a player has, of all that there is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub earned: u32,
    pub total: u32,
}

impl Count {
    fn add(&mut self, earned: u32, total: u32) {
        (self.earned, self.total) = (self.earned + earned.min(total), self.total + total);
    }
}

/// A player's best results over some levels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub levels: Count,
    pub coins: Count,
    pub secrets: Count,
    pub golds: Count,
    pub ticks: u32,
    /// Whether some level has been finished only with an assist.
    pub assisted: bool,
}

impl Totals {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a LevelEntry>, save: &Save) -> Self {
        let mut totals = Self::default();
        let levels = entries.into_iter().filter_map(|entry| entry.load().ok());
        for level in levels.filter(|level| level.has_goal()) {
            let record = save.record(&level);
            totals.levels.add(record.is_some().into(), 1);
            totals.assisted |= record.as_ref().is_some_and(|record| record.ticks.is_none());
            let record = record.unwrap_or_default();
            let is_gold =
                record.ticks.is_some_and(|time| Medal::for_time(time, &level) == Medal::Gold);
            totals.golds.add(is_gold.into(), level.par.is_some().into());
            totals.coins.add(record.coins, level.map.count(Tile::Coin));
            totals.secrets.add(record.secrets, level.map.secrets);
            totals.ticks =
                totals.ticks.saturating_add(record.ticks.or(record.assisted_ticks).unwrap_or(0));
        }
        totals
    }

    /// Whether a world with these totals has enough coins to open `entry`.
    pub fn unlocks(&self, entry: &LevelEntry) -> bool {
        entry.coins_to_open.is_none_or(|price| self.coins.earned >= price)
    }
}

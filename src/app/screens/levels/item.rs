//! A level as the menu shows it.

use std::sync::Arc;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::app::output::counted;
use crate::app::screens::results::medal_span;
use crate::app::store::pack::World;
use crate::app::store::save::{Medal, Record, Save};
use crate::app::store::{LevelEntry, Pack, Totals, error_summary};
use crate::app::widgets::{format_time, pad};
use crate::level::{Level, Tile};
use crate::scene::palette::*;
use crate::sim::ticks;

pub(super) struct LevelItem {
    pub entry: LevelEntry,
    /// The level, or what is wrong with it.
    pub level: Result<Arc<Level>, String>,
    pub record: Option<Record>,
    /// For a locked B-side, how many more coins it needs.
    pub coins_needed: Option<u32>,
}

/// A world, or a plain list.
pub(super) struct Page {
    pub name: Option<String>,
    pub totals: Totals,
    pub items: Vec<LevelItem>,
}

impl Page {
    pub fn all(pack: &Pack, save: &Save) -> Vec<Self> {
        let extras = World { name: None, levels: pack.unlisted.clone() };
        let worlds = pack.worlds.iter().chain([&extras]).filter(|world| !world.levels.is_empty());
        let page = |World { name, levels }: &World| {
            let totals = Totals::of(levels, save);
            let item = |entry: &LevelEntry| {
                let level = entry.load().map(Arc::new).map_err(|error| error_summary(&error));
                let record = level.as_ref().ok().and_then(|level| save.record(level));
                let price =
                    entry.coins_to_open.filter(|_| !totals.unlocks(entry) && record.is_none());
                let coins_needed = price.map(|price| price - totals.coins.earned);
                LevelItem { entry: entry.clone(), level, record, coins_needed }
            };
            Self { name: name.clone(), totals, items: levels.iter().map(item).collect() }
        };
        worlds.map(page).collect()
    }
}

impl LevelItem {
    pub fn name(&self) -> String {
        self.level.as_ref().map_or_else(|_| self.entry.stem(), |level| level.name().into())
    }

    pub fn medal(&self) -> Option<Medal> {
        Some(Medal::for_time(self.record.as_ref()?.ticks?, self.level.as_ref().ok()?))
    }

    /// The coins and the secrets that have not been found.
    pub fn uncollected(&self) -> (u32, u32) {
        let Ok(Level { map, .. }) = self.level.as_deref() else { return (0, 0) };
        let Record { coins, secrets, .. } = self.record.clone().unwrap_or_default();
        (map.count(Tile::Coin).saturating_sub(coins), map.secrets.saturating_sub(secrets))
    }

    /// The time, the coins, the deaths and the medal, in columns.
    pub fn results(&self) -> Vec<Span<'static>> {
        let Ok(level) = &self.level else { return vec!["has an error".fg(RED)] };
        let Some(record) = &self.record else {
            return vec![match self.coins_needed {
                Some(coins) => format!("opens with {coins} more of this world's coins").fg(VIOLET),
                None if level.has_goal() => "not finished yet".fg(GREY),
                None => "sandbox".fg(GREY),
            }];
        };
        let time = record.ticks.or(record.assisted_ticks).map(|ticks| format_time(ticks, 2));
        vec![
            pad(&time.unwrap_or_default(), 9).fg(WHITE),
            pad(&format!("●{}/{}", record.coins, level.map.count(Tile::Coin)), 7).fg(GOLD),
            pad(&counted(record.deaths as usize, "death"), 11).fg(GREY),
            self.medal().map_or("assisted".fg(CYAN), medal_span),
        ]
    }

    /// The level's remaining goals: gold time, coins and secrets.
    pub fn tasks(&self) -> Line<'static> {
        let Ok(level) = &self.level else { return Line::default() };
        let (coins, secrets) = self.uncollected();
        let par = level.par.filter(|_| self.medal() != Some(Medal::Gold));
        let tasks = [
            par.map(|par| format!("gold at {}   ", format_time(ticks(par), 1)).fg(GREY)),
            (coins > 0).then(|| format!("● {coins} to take   ").fg(GOLD)),
            (secrets > 0).then(|| format!("? {secrets} hidden").fg(VIOLET)),
        ];
        tasks.into_iter().flatten().collect()
    }
}

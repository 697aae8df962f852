use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::mode::{GameMode, NextLevel};
use crate::app::context::Context;
use crate::app::store::{Home, LevelEntry, Pack, Totals, library};
use crate::scene::palette::VIOLET;
use crate::sim::{Event, World};

/// The levels of a pack in their order, or one alone.
#[derive(Default)]
pub struct Playlist {
    pack: Pack,
    now: Option<LevelEntry>,
    ahead: VecDeque<LevelEntry>,
    /// The B-sides of this world that were shut when the level began, and whether one no longer is.
    shut: Vec<LevelEntry>,
    has_opened: bool,
}

impl Playlist {
    /// From `first` to the end of the pack. A B-side or an extra is played alone.
    pub fn from(pack: &Pack, first: &LevelEntry) -> Self {
        let rest: VecDeque<_> =
            pack.main_levels().skip_while(|&entry| entry != first).cloned().collect();
        let ahead = if rest.is_empty() { [first.clone()].into() } else { rest };
        Self { pack: pack.clone(), ahead, ..Self::default() }
    }

    /// What `dotdash play` is given.
    pub fn named(home: &Home, wanted: Option<&Path>) -> Result<Self> {
        let pack = match wanted {
            Some(path) if Pack::is_at(path) => Pack::open(path)?,
            Some(level) => {
                return Ok(Self::from(&library::campaign(home), &library::find(home, level)?));
            }
            None => library::campaign(home),
        };
        let ahead: VecDeque<_> = pack.main_levels().cloned().collect();
        ensure!(
            !ahead.is_empty(),
            "there are no levels there: no .toml or .txt files, and no maps"
        );
        Ok(Self { pack, ahead, ..Self::default() })
    }

    fn shut_now(&self, cx: &Context) -> Vec<LevelEntry> {
        let holds_it =
            |levels: &&Vec<LevelEntry>| self.now.as_ref().is_some_and(|now| levels.contains(now));
        let levels = self.pack.worlds.iter().map(|world| &world.levels).find(holds_it);
        let Some(levels) =
            levels.filter(|levels| levels.iter().any(|it| it.coins_to_open.is_some()))
        else {
            return Vec::new();
        };
        let standing = Totals::of(levels, &cx.save);
        levels.iter().filter(|entry| !standing.unlocks(entry)).cloned().collect()
    }
}

impl GameMode for Playlist {
    fn next_level(&mut self) -> Result<NextLevel> {
        let was_last = self.now.is_some() && self.pack.main_levels().last() == self.now.as_ref();
        (self.now, self.has_opened) = (self.ahead.pop_front(), false);
        Ok(match &self.now {
            Some(entry) => NextLevel::Level(entry.clone()),
            None if was_last && self.pack.ending.is_some() => NextLevel::Ending(self.pack.clone()),
            None => NextLevel::Back,
        })
    }

    fn next_hint(&self) -> &'static str {
        if self.ahead.is_empty() { "go on" } else { "next level" }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.ahead.iter().filter_map(LevelEntry::container).collect()
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        if world.tick() == 1 {
            self.shut = self.shut_now(cx);
        } else if events.contains(&Event::Won) {
            self.has_opened = self.shut_now(cx).len() < self.shut.len();
        }
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        Vec::from_iter(
            self.has_opened
                .then(|| "Your coins have opened a B-side on the map!".fg(VIOLET).into()),
        )
    }
}

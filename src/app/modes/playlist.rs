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
    current: Option<LevelEntry>,
    queue: VecDeque<LevelEntry>,
    /// This world's B-sides that were locked when the level began, and whether one has opened since.
    locked: Vec<LevelEntry>,
    has_unlocked: bool,
}

impl Playlist {
    /// From `first` to the end of the pack. A B-side or an extra is played alone.
    pub fn starting_at(pack: &Pack, first: &LevelEntry) -> Self {
        let rest: VecDeque<_> =
            pack.main_levels().skip_while(|&entry| entry != first).cloned().collect();
        let queue = if rest.is_empty() { [first.clone()].into() } else { rest };
        Self { pack: pack.clone(), queue, ..Self::default() }
    }

    /// The playlist for the argument of `dotdash play`.
    pub fn from_argument(home: &Home, target: Option<&Path>) -> Result<Self> {
        let pack = match target {
            Some(path) if Pack::is_at(path) => Pack::open(path)?,
            Some(level) => {
                return Ok(Self::starting_at(
                    &library::campaign(home),
                    &library::find(home, level)?,
                ));
            }
            None => library::campaign(home),
        };
        let queue: VecDeque<_> = pack.main_levels().cloned().collect();
        ensure!(
            !queue.is_empty(),
            "there are no levels there: no .toml or .txt files, and no maps"
        );
        Ok(Self { pack, queue, ..Self::default() })
    }

    fn locked_levels(&self, cx: &Context) -> Vec<LevelEntry> {
        let Some(current) = &self.current else { return Vec::new() };
        let mut worlds = self.pack.worlds.iter().map(|world| &world.levels);
        let has_b_side =
            |levels: &&Vec<LevelEntry>| levels.iter().any(|entry| entry.coins_to_open.is_some());
        let levels = worlds.find(|levels| levels.contains(current)).filter(has_b_side);
        let Some(levels) = levels else { return Vec::new() };
        let totals = Totals::of(levels, &cx.save);
        levels.iter().filter(|entry| !totals.unlocks(entry)).cloned().collect()
    }
}

impl GameMode for Playlist {
    fn next_level(&mut self) -> Result<NextLevel> {
        let was_last =
            self.current.is_some() && self.pack.main_levels().last() == self.current.as_ref();
        (self.current, self.has_unlocked) = (self.queue.pop_front(), false);
        Ok(match &self.current {
            Some(entry) => NextLevel::Level(entry.clone()),
            None if was_last && self.pack.has_ending() => NextLevel::Ending(self.pack.clone()),
            None => NextLevel::Back,
        })
    }

    fn next_hint(&self) -> &'static str {
        if self.queue.is_empty() { "go on" } else { "next level" }
    }

    fn input_files(&self) -> Vec<PathBuf> {
        self.queue.iter().filter_map(LevelEntry::container).collect()
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        if world.tick() == 1 {
            self.locked = self.locked_levels(cx);
        } else if events.contains(&Event::Won) {
            self.has_unlocked = self.locked_levels(cx).len() < self.locked.len();
        }
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        let line = "Your coins have opened a B-side on the map!".fg(VIOLET).into();
        Vec::from_iter(self.has_unlocked.then_some(line))
    }
}

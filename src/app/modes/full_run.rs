use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use crate::app::context::Context;
use crate::app::import::slug;
use crate::app::output::quoted;
use crate::app::store::save::Save;
use crate::app::store::{LevelEntry, OutputFile, Overwrite, Pack, archive, library};
use crate::app::widgets::{format_time, labelled_value, pad};
use crate::replay::Run;
use crate::scene::palette::*;
use crate::sim::{Event, State, World};
use crate::util::hash::StableHash;

/// How many of the latest splits are shown.
const SPLITS_SHOWN: usize = 4;

/// A whole pack against one clock, which stops only between levels.
pub struct FullRun {
    pack: Pack,
    /// The save key of the best splits: a hash of all the levels.
    key: String,
    best: Vec<u32>,
    /// Each finished level, with the total ticks at its flag.
    splits: Vec<(String, u32)>,
    /// The run of each finished level, by its name in a zip.
    runs: BTreeMap<String, Vec<u8>>,
    started: usize,
    ticks: u32,
    assisted: bool,
}

impl FullRun {
    pub fn new(pack: &Pack, save: &Save) -> Result<Self> {
        let (mut hash, mut old_hash) = (StableHash::default(), StableHash::default());
        for entry in pack.main_levels() {
            let level = entry.load()?;
            ensure!(level.has_goal(), "{} has no flag, so there can be no full run", level.name());
            hash.text(&level.fingerprint().to_string());
            old_hash.text(&level.old_fingerprint().to_string());
        }
        let [key, old_key] = [hash, old_hash].map(|hash| format!("{:016x}", hash.finish()));
        let runs = [&key, &old_key].map(|key| save.splits(key));
        let runs = runs.into_iter().filter(|splits| !splits.is_empty());
        Ok(Self {
            pack: pack.clone(),
            best: runs.min_by_key(|splits| splits.last()).unwrap_or_default().into(),
            key,
            splits: Vec::new(),
            runs: BTreeMap::new(),
            started: 0,
            ticks: 0,
            assisted: false,
        })
    }

    pub fn best(&self) -> Option<u32> {
        self.best.last().copied()
    }

    /// Saves the runs of all the levels as one zip, and says where.
    fn save_runs(&self, cx: &Context) -> Result<String> {
        let name = format!("{}-full-run.zip", slug(&self.pack.title));
        let path = library::unused_run_path(&cx.home, &name)?;
        OutputFile::with_folder(&path, Overwrite::Nothing)?.write(&archive::write(&self.runs)?)?;
        Ok(format!("Your best full run is saved: dotdash race {}", quoted(&path)))
    }

    fn next(&self) -> Option<&LevelEntry> {
        self.pack.main_levels().nth(self.started)
    }
}

impl GameMode for FullRun {
    fn next_level(&mut self) -> Result<NextLevel> {
        let entry = self.next().cloned();
        self.started += 1;
        Ok(entry.map_or_else(|| NextLevel::Ending(self.pack.clone()), NextLevel::Level))
    }

    fn next_hint(&self) -> &'static str {
        if self.next().is_some() { "next level" } else { "go on" }
    }

    fn keep_run(&mut self, run: Option<&Run>) {
        if let Some((run, level)) = run.and_then(|run| Some((run, run.level()?))) {
            let name = format!("{:04}-{}.run", self.started, slug(level.name()));
            self.runs.insert(name, run.to_string().into());
        }
    }

    fn observe(&mut self, world: &World, events: &[Event], assisted: bool, cx: &mut Context) {
        let has_won = events.contains(&Event::Won);
        self.assisted |= assisted;
        self.ticks += u32::from(has_won || world.state() != State::Won);
        if has_won {
            self.splits.truncate(self.started - 1);
            self.splits.push((world.level().name().into(), self.ticks));
            if self.splits.len() == self.pack.main_levels().count() && !self.assisted {
                let splits = self.splits.iter().map(|split| split.1).collect();
                let notices = cx.save.finish_run(self.key.clone(), splits);
                notices.into_iter().for_each(|notice| cx.notify(notice));
                if self.best().is_none_or(|best| self.ticks < best) {
                    cx.notify_and_print(
                        self.save_runs(cx).unwrap_or_else(|error| format!("{error:#}")),
                    );
                }
            }
        }
    }

    fn status(&self, _world: &World) -> Span<'static> {
        let is_behind =
            self.best.get(self.started.saturating_sub(1)).is_some_and(|&best| self.ticks > best);
        format!(" run {}", format_time(self.ticks, 1)).fg(if is_behind { SALMON } else { GREEN })
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        let line = |(index, &(ref name, ticks)): (usize, &(String, u32))| {
            let mut line = labelled_value(name, 20, pad(&format_time(ticks, 2), 9), WHITE);
            line.push_span(match self.best.get(index) {
                _ if self.assisted => "assisted".fg(CYAN),
                Some(&best) if ticks <= best => {
                    format!("-{}", format_time(best - ticks, 2)).fg(GREEN)
                }
                Some(&best) => format!("+{}", format_time(ticks - best, 2)).fg(SALMON),
                None => Span::default(),
            });
            line
        };
        let first = self.splits.len().saturating_sub(SPLITS_SHOWN);
        self.splits.iter().enumerate().skip(first).map(line).collect()
    }
}

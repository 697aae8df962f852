use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use super::pending::PendingLevel;
use crate::app::context::Context;
use crate::app::generate::{DEFAULT_DIFFICULTY, VERSION};
use crate::app::store::Day;
use crate::app::store::save::Save;
use crate::app::widgets::format_time;
use crate::level::Tile;
use crate::scene::palette::CYAN;
use crate::sim::{Event, World};

/// The one level that everybody has on a day.
pub struct Daily {
    day: Day,
    pending: Option<PendingLevel>,
    line_to_share: Option<String>,
}

fn score_key(day: Day) -> String {
    format!("daily-level-{day}")
}

impl Daily {
    pub fn new(day: Day) -> Self {
        let pending = Some(PendingLevel::start(day.0, DEFAULT_DIFFICULTY));
        Self { day, pending, line_to_share: None }
    }

    /// The number of consecutive days on which the daily level was finished.
    pub fn streak(save: &Save, today: Day) -> usize {
        today.streak(|day| save.score(&score_key(day)).is_some())
    }
}

impl GameMode for Daily {
    fn next_level(&mut self) -> Result<NextLevel> {
        let next = self.pending.as_mut().map_or(Ok(NextLevel::Back), PendingLevel::poll)?;
        self.pending.take_if(|_| !matches!(next, NextLevel::Wait));
        Ok(next)
    }

    fn next_hint(&self) -> &'static str {
        "done"
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        if !events.contains(&Event::Won) {
            return;
        }
        let Some(record) = cx.save.record(world.level()) else { return };
        let notices = cx.save.raise_scores([(score_key(self.day), 1)]);
        notices.into_iter().for_each(|notice| cx.notify(notice));
        let time = record.ticks.map_or("assisted".into(), |ticks| format_time(ticks, 2));
        let coins = world.level().map.count(Tile::Coin);
        let streak = Self::streak(&cx.save, self.day);
        let line = format!(
            "dotdash daily {} v{VERSION}: {time}, {}/{coins} coins, day {streak} in a row",
            self.day, record.coins
        );
        cx.print_at_exit("dotdash daily", line.clone());
        self.line_to_share = Some(line);
    }

    fn status(&self, _world: &World) -> Span<'static> {
        " daily".fg(CYAN)
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        self.line_to_share.iter().map(|line| line.clone().fg(CYAN).into()).collect()
    }
}

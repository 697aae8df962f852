use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use super::pending::PendingLevel;
use crate::app::context::Context;
use crate::app::generate::{USUAL_DIFFICULTY, VERSION};
use crate::app::store::Day;
use crate::app::store::save::Save;
use crate::app::widgets::format_time;
use crate::level::Tile;
use crate::scene::palette::CYAN;
use crate::sim::{Event, World};

/// The one level that everybody has on a day.
pub struct Daily {
    day: Day,
    order: Option<PendingLevel>,
    line_to_share: Option<String>,
}

fn key(day: Day) -> String {
    format!("daily-level-{day}")
}

impl Daily {
    pub fn new(day: Day) -> Self {
        Self { day, order: Some(PendingLevel::start(day.0, USUAL_DIFFICULTY)), line_to_share: None }
    }

    /// The days in a row on which it has been finished.
    pub fn streak(save: &Save, today: Day) -> usize {
        today.streak(|day| save.score(&key(day)).is_some())
    }
}

impl GameMode for Daily {
    fn next_level(&mut self) -> Result<NextLevel> {
        let onward = self.order.as_mut().map_or(Ok(NextLevel::Back), PendingLevel::poll)?;
        self.order.take_if(|_| !matches!(onward, NextLevel::Wait));
        Ok(onward)
    }

    fn next_hint(&self) -> &'static str {
        "done"
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        let Some(record) =
            events.contains(&Event::Won).then(|| cx.save.record(world.level())).flatten()
        else {
            return;
        };
        cx.save.raise_scores([(key(self.day), 1)]).into_iter().for_each(|notice| cx.notify(notice));
        let time = record.ticks.map_or("assisted".into(), |ticks| format_time(ticks, 2));
        let (coins, streak) =
            (world.level().map.count(Tile::Coin), Self::streak(&cx.save, self.day));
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

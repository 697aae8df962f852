use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::course::{Course, Onward};
use super::order::Order;
use crate::app::context::Context;
use crate::app::generate::{USUAL_DIFFICULTY, VERSION};
use crate::app::store::Day;
use crate::app::store::save::Save;
use crate::app::widgets::clock;
use crate::level::Tile;
use crate::scene::palette::CYAN;
use crate::sim::{Event, World};

/// The one level that everybody has on a day.
pub struct Daily {
    day: Day,
    order: Option<Order>,
    line_to_share: Option<String>,
}

fn key(day: Day) -> String {
    format!("daily-level-{day}")
}

impl Daily {
    pub fn new(day: Day) -> Self {
        Self { day, order: Some(Order::place(day.0, USUAL_DIFFICULTY)), line_to_share: None }
    }

    /// The days in a row on which it has been finished.
    pub fn streak(save: &Save, today: Day) -> usize {
        today.streak(|day| save.score(&key(day)).is_some())
    }
}

impl Course for Daily {
    fn onward(&mut self) -> Result<Onward> {
        let onward = self.order.as_mut().map_or(Ok(Onward::Back), Order::collect)?;
        self.order.take_if(|_| !matches!(onward, Onward::Wait));
        Ok(onward)
    }

    fn onward_hint(&self) -> &'static str {
        "done"
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        let Some(record) =
            events.contains(&Event::Won).then(|| cx.save.record(world.level())).flatten()
        else {
            return;
        };
        cx.save.raise([(key(self.day), 1)]).into_iter().for_each(|notice| cx.notify(notice));
        let time = record.ticks.map_or("assisted".into(), |ticks| clock(ticks, 2));
        let (coins, streak) =
            (world.level().map.count(Tile::Coin), Self::streak(&cx.save, self.day));
        let line = format!(
            "dotdash daily {} v{VERSION}: {time}, {}/{coins} coins, day {streak} in a row",
            self.day, record.coins
        );
        cx.share("dotdash daily", line.clone());
        self.line_to_share = Some(line);
    }

    fn status(&self, _world: &World) -> Span<'static> {
        " daily".fg(CYAN)
    }

    fn remarks(&self) -> Vec<Line<'static>> {
        self.line_to_share.iter().map(|line| line.clone().fg(CYAN).into()).collect()
    }
}

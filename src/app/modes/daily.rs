use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use super::pending::PendingLevel;
use crate::app::context::Context;
use crate::app::generate::{Recipe, Twist, VERSION};
use crate::app::store::save::Save;
use crate::app::store::{Day, Timestamp};
use crate::app::widgets::format_time;
use crate::level::Tile;
use crate::scene::palette::{CYAN, GREY};
use crate::sim::{Event, World};

/// The one level that everybody has on a day.
pub struct Daily {
    day: Day,
    /// As it is when the level begins, so that a try may run past midnight.
    timing: Timing,
    pending: Option<PendingLevel>,
    line_to_share: Option<String>,
}

/// When a Daily is played. Only one that is played on its day counts for the streak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    OnTheDay,
    Later,
}

impl Timing {
    fn score_key(self, day: Day) -> String {
        match self {
            Self::OnTheDay => format!("daily-level-{day}"),
            Self::Later => format!("daily-level-later-{day}"),
        }
    }
}

impl Daily {
    pub fn new(day: Day, today: Day) -> Self {
        let timing = if day == today { Timing::OnTheDay } else { Timing::Later };
        let pending = Some(PendingLevel::start(Recipe::daily(day.0)));
        Self { day, timing, pending, line_to_share: None }
    }

    pub fn twist(day: Day) -> &'static str {
        Twist::of_day(day.0).name()
    }

    /// When a day's level was finished, if it was.
    pub fn finished(save: &Save, day: Day) -> Option<Timing> {
        [Timing::OnTheDay, Timing::Later]
            .into_iter()
            .find(|it| save.score(&it.score_key(day)).is_some())
    }

    /// The number of consecutive days on which the daily level was finished.
    pub fn streak(save: &Save, today: Day) -> usize {
        today.streak(|day| Self::finished(save, day) == Some(Timing::OnTheDay))
    }

    /// When the next one comes, and its twist.
    pub fn countdown(now: Timestamp) -> String {
        let minutes = now.seconds_to_midnight().div_ceil(60);
        let hours = if minutes >= 60 { format!("{} h ", minutes / 60) } else { String::new() };
        format!("Next in {hours}{} min: {}", minutes % 60, Self::twist(Day(now.day().0 + 1)))
    }
}

impl GameMode for Daily {
    fn next_level(&mut self) -> Result<NextLevel> {
        let Some(pending) = &mut self.pending else { return Ok(NextLevel::Back) };
        let Some(generated) = pending.poll()? else { return Ok(NextLevel::Wait) };
        self.pending = None;
        Ok(generated.into())
    }

    fn next_hint(&self) -> &'static str {
        "done"
    }

    fn observe(&mut self, world: &World, events: &[Event], _assisted: bool, cx: &mut Context) {
        if !events.contains(&Event::Won) {
            return;
        }
        let Some(record) = cx.save.record(world.level()) else { return };
        let notices = cx.save.raise_scores([(self.timing.score_key(self.day), 1)]);
        notices.into_iter().for_each(|notice| cx.notify(notice));
        let time = record.ticks.map_or("assisted".into(), |ticks| format_time(ticks, 2));
        let coins = world.level().map.count(Tile::Coin);
        let streak = match self.timing {
            Timing::OnTheDay => format!("day {} in a row", Self::streak(&cx.save, self.day)),
            Timing::Later => "played later".into(),
        };
        let line = format!(
            "dotdash daily {} v{VERSION}: {time}, {}/{coins} coins, {streak}",
            self.day, record.coins
        );
        cx.print_at_exit(&format!("dotdash daily {}", self.day), line.clone());
        self.line_to_share = Some(line);
    }

    fn status(&self, _world: &World) -> Span<'static> {
        match self.timing {
            Timing::OnTheDay => format!(" daily: {}", Self::twist(self.day)).fg(CYAN),
            Timing::Later => format!(" {}: {}", self.day, Self::twist(self.day)).fg(CYAN),
        }
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        let share = self.line_to_share.iter().map(|line| line.clone().fg(CYAN));
        share.chain([Self::countdown(Timestamp::now()).fg(GREY)]).map(Line::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::app::store::save::Record;
    use crate::level::Level;
    use crate::replay::Run;

    /// The day whose level the sample save has finished.
    const CHRISTMAS: u64 = 20_812;

    /// Tells a Daily that its flag has been reached, and returns the line to share.
    fn win(day: u64, today: u64, cx: &mut Context) -> String {
        let mut daily = Daily::new(Day(day), Day(today));
        let level = Level::parse("@ F\n###", "").unwrap();
        cx.save.finish_level(&level, Record { ticks: Some(90), ..Record::default() }, None);
        daily.observe(&World::new(level), &[Event::Won], false, cx);
        daily.line_to_share.unwrap()
    }

    #[test]
    fn a_released_streak_goes_on_and_a_past_day_does_not_mend_it() {
        let (folder, mut cx) = (tempfile::tempdir().unwrap(), Context::default());
        fs::copy("tests/formats/1/save-splits.toml", folder.path().join("save.toml")).unwrap();
        cx.save = Save::load(Some(folder.path().into())).0;
        let today = CHRISTMAS + 1;
        assert!(win(today, today, &mut cx).ends_with("day 2 in a row"));
        assert!(win(CHRISTMAS - 1, today, &mut cx).ends_with("played later"));
        win(CHRISTMAS, today, &mut cx);

        let save = Save::load(Some(folder.path().into())).0;
        let finished = [2, 1, 0].map(|before| Daily::finished(&save, Day(CHRISTMAS - before)));
        assert_eq!(finished, [None, Some(Timing::Later), Some(Timing::OnTheDay)]);
        assert_eq!((Daily::streak(&save, Day(today)), save.score("endless-1")), (2, Some(512)));
    }

    #[test]
    fn released_records_and_ghosts_outlast_a_new_daily() {
        let (folder, mut cx) = (tempfile::tempdir().unwrap(), Context::default());
        let run = Run::parse(fs::read("tests/formats/1/level.run").unwrap()).unwrap();
        let level = &Level::parse(fs::read("tests/formats/1/level.toml").unwrap(), "").unwrap();
        let ghost = folder.path().join(format!("ghosts/{:016x}.run", level.old_fingerprint()));
        fs::create_dir(folder.path().join("ghosts")).unwrap();
        fs::copy("tests/formats/1/level.run", ghost).unwrap();
        fs::copy("tests/formats/1/save.toml", folder.path().join("save.toml")).unwrap();
        cx.save = Save::load(Some(folder.path().into())).0;
        win(CHRISTMAS, CHRISTMAS + 1, &mut cx);

        let save = Save::load(Some(folder.path().into())).0;
        assert_eq!(save.record(level).unwrap().ticks, Some(612));
        assert_eq!(save.ghost(level).unwrap().script(), run.script());
    }

    #[test]
    fn the_countdown_ends_at_midnight_and_names_the_next_twist() {
        let at = |seconds| Daily::countdown(Timestamp(CHRISTMAS * 86_400 + seconds));
        let expected =
            ["24 h 0 min", "1 h 30 min", "1 min"].map(|it| format!("Next in {it}: long dash"));
        assert_eq!([0, 81_000, 86_399].map(at), expected);
    }
}

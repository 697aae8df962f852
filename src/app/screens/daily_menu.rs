//! Today's level, and those of past days.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::play::Play;
use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::modes::{Daily, Timing};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::{Day, Timestamp, error_summary};
use crate::app::widgets::{self, Menu, pad};
use crate::scene::palette::*;
use crate::terminal::{Frame, Key, KeyCode};

/// How far back the list goes. `play --daily --date` has the rest.
const DAYS: usize = 366;
const MAX_VISIBLE: usize = 8;

pub struct DailyMenu {
    clock: fn() -> Timestamp,
    /// The first day of the list, as it was last drawn.
    today: Day,
    menu: Menu,
    backdrop: Demo,
}

impl DailyMenu {
    pub fn new(clock: fn() -> Timestamp) -> Self {
        Self { clock, today: clock().day(), menu: Menu::default(), backdrop: Demo::default() }
    }

    fn days(&self) -> Vec<Day> {
        (0..=self.today.0).rev().take(DAYS).map(Day).collect()
    }

    fn row(&self, day: Day, cx: &Context) -> Line<'static> {
        let date =
            if day == self.today { "Today".into() } else { format!("{} {day}", day.weekday()) };
        let result = match Daily::finished(&cx.save, day) {
            Some(Timing::OnTheDay) => "done".fg(GREEN),
            Some(Timing::Later) => "late".fg(GREY),
            None => "    ".into(),
        };
        Line::from(vec![pad(&date, 16).into(), pad(Daily::twist(day), 12).fg(CYAN), result])
    }
}

impl Screen for DailyMenu {
    /// It runs, so that the countdown does.
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { is_running: true, ..ScreenOptions::default() }
    }

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::shipped("title")
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            return Next::Back;
        }
        let Some(&day) = self.menu.key(key, &self.days()) else { return Next::Stay };
        Play::new(Box::new(Daily::new(day, (self.clock)().day())), cx)
            .map(Next::open)
            .inspect_err(|error| cx.notify(error_summary(error)))
            .unwrap_or_default()
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let keys = [("Enter", "play"), ("↑↓", "choose"), ("Esc", "back")];
        self.backdrop.draw_behind_menu(buffer, frame, cx, &keys);
        let now = (self.clock)();
        self.today = now.day();
        let note = match (self.menu.chosen, Daily::streak(&cx.save, self.today)) {
            (0, 0) => "Finish today's to start a streak".into(),
            (0, days) => format!("Day {days} in a row"),
            _ => "A past day is not for the streak".into(),
        };
        let area = widgets::split_bottom(buffer.area, 1).0;
        let height = usize::from(area.height).saturating_sub(5).clamp(1, MAX_VISIBLE);
        let days = self.days();
        let first = self.menu.first_visible(days.len(), height);
        // Only the rows that show are made, since each looks its day up in the save.
        let rows = days.into_iter().skip(first).take(height).map(|day| self.row(day, cx));
        let mut lines = Menu { chosen: self.menu.chosen - first }.lines(rows, height);
        lines.extend([
            Line::default(),
            note.fg(GOLD).into(),
            Daily::countdown(now).fg(GREY).into(),
        ]);
        widgets::card(buffer, area, "Daily level", &lines);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        Menu::help()
    }
}

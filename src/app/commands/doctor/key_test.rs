use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Findings;
use crate::app::store::settings::{Setting, Settings};
use crate::app::widgets::{self, fact};
use crate::scene::palette::{GOLD, GREEN, GREY, TEXT, WHITE};
use crate::terminal::{Frame, Game, Key, KeyCode, Keyboard, Novelty, Options, Status};
use crate::text::printable;

/// The findings, and under them the keys as the game would see them.
pub struct KeyTest<'a> {
    pub findings: Findings,
    settings: &'a Settings,
    keyboard: Keyboard,
    /// The last press, and the last moment at which it was known to be down.
    last: Option<(Key, Duration)>,
    done: bool,
}

impl<'a> KeyTest<'a> {
    pub fn new(findings: Findings, settings: &'a Settings) -> Self {
        Self { findings, settings, keyboard: Keyboard::default(), last: None, done: false }
    }

    fn readings(&self) -> [Line<'static>; 3] {
        // A guess is no finding.
        let known = self.keyboard.held().iter().filter(|_| self.keyboard.reports_releases());
        let names: Vec<_> = known.map(KeyCode::to_string).collect();
        let last = self.last.map(|(key, until)| match self.keyboard.reports_releases() {
            true => format!("{}, for {} ms", key.code, until.saturating_sub(key.at).as_millis()),
            false => format!("{}, with no word of its release", key.code),
        });
        let repeats = match self.keyboard.repeats().learnt() {
            Some((delay, period)) => {
                format!("after {} ms, then every {} ms", delay.as_millis(), period.as_millis())
            }
            None => "not seen yet".into(),
        };
        [
            fact("Down now", 10, printable(&names.join(" ")), GREEN),
            fact("Last key", 10, printable(&last.unwrap_or_default()), WHITE),
            fact("Repeats", 10, repeats, WHITE),
        ]
    }
}

impl Game for KeyTest<'_> {
    fn key(&mut self, key: Key) {
        if matches!(key.latin, KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q')) {
            self.done = true;
        } else if key.novelty == Novelty::Fresh {
            self.last = Some((key, key.at));
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.keyboard = keyboard.clone();
        let Some((key, until)) = &mut self.last else { return };
        if keyboard.held().contains(&key.code) {
            *until = keyboard.now();
        }
        if self.settings.get(Setting::Keys) == "auto" {
            self.findings.note_keys(keyboard.witness());
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        let mut lines =
            vec!["Hold an arrow key for a second, and tap Space meanwhile.".fg(GOLD).into()];
        lines.extend(self.readings());
        lines.push(Line::default());
        let report = self.findings.lines(usize::from(area.width).saturating_sub(1));
        lines.extend(report.into_iter().map(|(label, text)| {
            fact(label, 10, text, if label.is_empty() { GREY } else { TEXT })
        }));
        widgets::fill(buffer, area);
        widgets::lines(buffer, area.inner(Margin::new(1, 0)), &lines);
        widgets::status(
            buffer,
            status,
            Line::default(),
            &[("Enter, Esc or q", "print the report")],
        );
        widgets::fold(buffer, self.settings.glyphs(), self.settings.repertoire());
    }

    fn status(&self) -> Status {
        if self.done { Status::Done } else { Status::Running }
    }

    fn options(&self) -> Options {
        Options {
            color: self.settings.color(),
            x11_keys: self.settings.x11_keys(),
            ..Options::default()
        }
    }
}

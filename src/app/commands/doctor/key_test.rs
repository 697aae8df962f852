use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::diagnosis::Diagnosis;
use crate::app::context::Context;
use crate::app::store::settings::{Setting, Settings};
use crate::app::views::{SAMPLE_ROWS, draw_glyph_samples};
use crate::app::widgets::{self, labelled_value};
use crate::scene::palette::{GOLD, GREEN, GREY, TEXT, WHITE};
use crate::terminal::{Frame, Game, Key, KeyCode, Keyboard, Options, PressKind, Status, Trust};
use crate::util::text::printable;

/// The doctor's screen: live key state, a sample of each set of glyphs, and the diagnosis.
pub struct KeyTest {
    pub diagnosis: Diagnosis,
    pub cx: Context,
    keyboard: Keyboard,
    /// The last press, and the last time at which it was known to be down.
    last: Option<(Key, Duration)>,
    done: bool,
}

impl KeyTest {
    pub fn new(diagnosis: Diagnosis, settings: Settings) -> Self {
        let (cx, keyboard) = (Context::with_settings(settings), Keyboard::default());
        Self { diagnosis, cx, keyboard, last: None, done: false }
    }

    fn key_lines(&self) -> [Line<'static>; 3] {
        // Without releases, held keys are only guessed, so none is shown.
        let is_known = |key| self.keyboard.trust(key) != Trust::None;
        let known = self.keyboard.held_keys().filter(|&key| is_known(key));
        let names: Vec<_> = known.map(|key| key.code.to_string()).collect();
        let last = self.last.map(|(key, until)| match is_known(key) {
            true => format!("{}, for {} ms", key.code, until.saturating_sub(key.at).as_millis()),
            false => format!("{}, with no word of its release", key.code),
        });
        let repeats = match self.keyboard.repeats.measured() {
            Some((delay, period)) => {
                format!("after {} ms, then every {} ms", delay.as_millis(), period.as_millis())
            }
            None => "not seen yet".into(),
        };
        [
            labelled_value("Down now", 10, printable(&names.join(" ")), GREEN),
            labelled_value("Last key", 10, printable(&last.unwrap_or_default()), WHITE),
            labelled_value("Repeats", 10, repeats, WHITE),
        ]
    }
}

impl Game for KeyTest {
    fn key(&mut self, key: Key) {
        if matches!(key.latin, KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q')) {
            self.done = true;
        } else if key.latin == KeyCode::Char('g') {
            match self.cx.settings.cycle(Setting::Glyphs, true) {
                Ok(()) => self.diagnosis.refresh_glyphs(&self.cx.settings),
                Err(error) => self.cx.report_failure(&error),
            }
        } else if key.kind == PressKind::New {
            self.last = Some((key, key.at));
        }
    }

    fn tick(&mut self, keyboard: &Keyboard) {
        self.keyboard = keyboard.clone();
        let Some((key, until)) = &mut self.last else { return };
        if keyboard.held().contains(&key.code) {
            *until = keyboard.now();
        }
        if self.cx.settings.keys.is_none() {
            self.diagnosis.set_tested_keys(keyboard.source(), keyboard.trust(*key) == Trust::None);
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        let mut lines =
            vec!["Hold an arrow key for a second, and tap Space meanwhile.".fg(GOLD).into()];
        lines.extend(self.key_lines());
        let samples =
            Rect { y: lines.len() as u16, height: SAMPLE_ROWS, ..area }.intersection(area);
        lines.extend((0..SAMPLE_ROWS).map(|_| Line::default()));
        let report = self.diagnosis.lines(usize::from(area.width).saturating_sub(1), true);
        lines.extend(report.into_iter().map(|(label, text)| {
            labelled_value(label, 10, text, if label.is_empty() { GREY } else { TEXT })
        }));
        widgets::fill(buffer, area);
        widgets::lines(buffer, area.inner(Margin::new(1, 0)), &lines);
        draw_glyph_samples(buffer, samples.inner(Margin::new(1, 0)), &mut self.cx);
        let keys = [("g", "save the next glyphs"), ("Enter, Esc or q", "print the report")];
        widgets::status_line(buffer, status, Line::default(), &keys);
        widgets::replace_symbols(buffer, self.cx.settings.glyphs(), self.cx.settings.charset());
    }

    fn status(&self) -> Status {
        if self.done { Status::Done } else { Status::Running }
    }

    fn options(&self) -> Options {
        let (color, x11_keys) = (self.cx.settings.color(), self.cx.settings.uses_x11_keys());
        Options { color, x11_keys, ..Options::default() }
    }
}

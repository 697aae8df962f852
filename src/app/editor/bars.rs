//! The rows under the map: the palette, the buttons and the status line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::Editor;
use super::commands::{Command, KEYS};
use super::palette::{self, COLUMN_WIDTH};
use crate::app::shell::Screen;
use crate::app::widgets;
use crate::scene::palette::*;
use crate::solve::Outcome;
use crate::util::text::fit;

const TOOLBAR: [(Command, &str); 8] = [
    (Command::Playtest, "test"),
    (Command::Solve { coins: false }, "solve"),
    (Command::Save, "save"),
    (Command::Undo, "undo"),
    (Command::Objects, "object"),
    (Command::Properties, "set up"),
    (Command::Menu, "menu"),
    (Command::Quit, "quit"),
];

impl Editor {
    /// The height of the bars on a screen of this width.
    pub(super) fn bar_rows(width: u16) -> u16 {
        (palette::groups().len() as u16).div_ceil((width / COLUMN_WIDTH).max(1)) + 2
    }

    pub(super) fn draw_bars(&mut self, buffer: &mut Buffer, area: Area) {
        widgets::fill(buffer, area);
        let (rest, status) = widgets::split_bottom(area, 1);
        let (tiles, toolbar) = widgets::split_bottom(rest, 1);
        self.draw_palette(buffer, tiles);
        let button = |(command, name): (Command, &'static str)| {
            let (key, name) = (KEYS.key_for(command).fg(WHITE), name.fg(GREY));
            (Line::from(vec![" ".into(), key, " ".into(), name, " ".into()]), command)
        };
        self.buttons.row(buffer, toolbar, TOOLBAR.map(button));

        let file = self.file_name();
        let star = if self.has_unsaved_work() || !self.file.exists() { "*" } else { "" };
        let mut line = Line::from(vec![
            format!("{file}{star}").fg(WHITE),
            format!(" {},{} ", self.cursor.0, self.cursor.1).fg(GREY),
        ]);
        let (message, color) = self.status_message();
        let room = usize::from(area.width).saturating_sub(line.width() + 2);
        line.push_span(fit(&message, room).fg(color));
        widgets::status_line(buffer, status, line, &[]);
    }

    /// Each tile's letter and name. A click on either selects the brush.
    fn draw_palette(&mut self, buffer: &mut Buffer, area: Area) {
        let columns = (area.width / COLUMN_WIDTH).max(1);
        for (index, (letters, name)) in (0..).zip(palette::groups()) {
            let (x, y) = (area.x + 1 + index % columns * COLUMN_WIDTH, area.y + index / columns);
            let key = |&letter: &char| {
                let label = palette::shown(letter).to_string().bold();
                let label = match letter == self.brush {
                    true => label.fg(BLACK).bg(GOLD).underlined(),
                    false => label.fg(CYAN),
                };
                (Line::from(label), Command::Brush(letter))
            };
            let name =
                format!(" {name}").fg(if letters.contains(&self.brush) { GOLD } else { GREY });
            let buttons =
                letters.iter().map(key).chain([(name.into(), Command::Brush(letters[0]))]);
            self.buttons.row(buffer, Area::new(x, y, COLUMN_WIDTH, 1).intersection(area), buttons);
        }
    }

    /// The most urgent message, for the status line.
    fn status_message(&self) -> (String, Color) {
        let handle = self.draft.handle_at(self.cursor);
        let object = handle.and_then(|at| Some((self.draft.object(at.object)?.kind, at.waypoint)));
        let error = self.draft.errors.first().map(|error| (&error.message, "error", RED));
        let warning = self.draft.warnings.first().map(|first| (&first.message, "warning", ORANGE));
        let has_missed = self.search.as_ref().is_some_and(|search| !search.missed.is_empty());
        match (self.search.as_ref().map(|search| &search.outcome), object, error.or(warning)) {
            _ if self.drag().is_some() => ("arrows move it; Tab puts it down".into(), GOLD),
            _ if self.anchor.is_some() => {
                ("a tile fills it; ^O adds a box; Tab moves; ^D copies".into(), CYAN)
            }
            (.., Some((problem, label, color))) if self.message.starts_with("saved") => {
                (format!("{}; {label}: {problem}", self.message), color)
            }
            (Some(Outcome::Found(_)), ..) if has_missed => {
                ("solved, but a death at a checkpoint in a red frame is a trap".into(), RED)
            }
            _ if !self.message.is_empty() => (self.message.clone(), GREEN),
            (.., Some((problem, _, RED))) => (problem.clone(), RED),
            (Some(Outcome::Searching), ..) => {
                ("searching; the dots show how far it has got".into(), PINK)
            }
            (Some(Outcome::NotFound), ..) if has_missed => {
                ("not found; the coins in red frames were not reached".into(), PINK)
            }
            (Some(Outcome::NotFound), ..) => {
                ("not found; the dots show what it could reach".into(), PINK)
            }
            (_, Some((kind, Some(_))), _) => {
                (format!("a stop of this {}: Tab moves, Del deletes", kind.name), CYAN)
            }
            (_, Some((kind, None)), _) => {
                let path = if kind.can_have_path { ", ^P elsewhere adds a stop" } else { "" };
                (format!("{}: Tab moves, ^E sets{path}", kind.name), CYAN)
            }
            (.., Some((problem, _, color))) => (problem.clone(), color),
            _ => ("type a tile to place it; ? for help".into(), GREY),
        }
    }
}

//! The rows under the map: the palette, the buttons and the status line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::Editor;
use super::commands::{Command, KEYS};
use super::palette::{self, COLUMN_WIDTH};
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
    /// How many rows they take on a screen so wide.
    pub(super) fn bar_rows(width: u16) -> u16 {
        (palette::groups().len() as u16).div_ceil((width / COLUMN_WIDTH).max(1)) + 2
    }

    pub(super) fn draw_bars(&mut self, buffer: &mut Buffer, area: Area) {
        widgets::fill(buffer, area);
        let (rest, status) = widgets::split_bottom(area, 1);
        let (tiles, toolbar) = widgets::split_bottom(rest, 1);
        self.draw_palette(buffer, tiles);
        let button = |(command, name): (Command, &'static str)| {
            (
                Line::from(vec![
                    " ".into(),
                    KEYS.key_for(command).fg(WHITE),
                    " ".into(),
                    name.fg(GREY),
                    " ".into(),
                ]),
                command,
            )
        };
        self.buttons.row(buffer, toolbar, TOOLBAR.map(button));

        let file = self.file_name();
        let mark = if self.is_unsaved() || !self.file.exists() { "*" } else { "" };
        let mut facts = Line::from(vec![
            format!("{file}{mark}").fg(WHITE),
            format!(" {},{} ", self.cursor.0, self.cursor.1).fg(GREY),
        ]);
        let (news, color) = self.news();
        facts.push_span(
            fit(&news, usize::from(area.width).saturating_sub(facts.width() + 2)).fg(color),
        );
        widgets::status_line(buffer, status, facts, &[]);
    }

    /// Each tile's letter, and after it its name. A click on either takes it in hand.
    fn draw_palette(&mut self, buffer: &mut Buffer, area: Area) {
        let across = (area.width / COLUMN_WIDTH).max(1);
        for (index, (letters, name)) in (0..).zip(palette::groups()) {
            let (x, y) = (area.x + 1 + index % across * COLUMN_WIDTH, area.y + index / across);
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

    /// The most pressing thing to say.
    fn news(&self) -> (String, Color) {
        let part = self
            .draft
            .part_at(self.cursor)
            .and_then(|part| Some((self.draft.object(part.object)?.kind, part.stop)));
        let trouble =
            [(&self.draft.errors, "error", RED), (&self.draft.warnings, "warning", ORANGE)]
                .into_iter()
                .find_map(|(problems, label, color)| {
                    Some((&problems.first()?.message, label, color))
                });
        match (self.search.as_ref().map(|search| &search.outcome), part, trouble) {
            _ if self.carried().is_some() => ("arrows move it; Tab puts it down".into(), GOLD),
            _ if self.anchor.is_some() => {
                ("a tile fills it; ^O adds a box; Tab moves; ^D copies".into(), CYAN)
            }
            (.., Some((problem, label, color))) if self.message.starts_with("saved") => {
                (format!("{}; {label}: {problem}", self.message), color)
            }
            _ if !self.message.is_empty() => (self.message.clone(), GREEN),
            (.., Some((problem, _, RED))) => (problem.clone(), RED),
            (Some(Outcome::Searching), ..) => {
                ("searching; the dots show how far it has got".into(), PINK)
            }
            (Some(Outcome::NotFound), ..)
                if self.search.as_ref().is_some_and(|it| !it.missed.is_empty()) =>
            {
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

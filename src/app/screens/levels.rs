//! The list of levels, with the best results on each.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::editor::Editor;
use super::play::Play;
use super::results::medal_span;
use crate::app::context::Context;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::library::summary;
use crate::app::store::library::{self, Entry};
use crate::app::store::save::Medal;
use crate::app::views::LevelView;
use crate::app::widgets::{self, KeyMap, Menu, clock, pad};
use crate::level::theme::{Depth, Role};
use crate::level::{Level, Tile};
use crate::scene::palette::*;
use crate::sim::World;
use crate::terminal::{Frame, Key};

const RESCAN: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Edit,
    Back,
}

const KEYS: KeyMap<Wish> = KeyMap(&[
    (&[("e", Wish::Edit)], "edit; a built-in level is copied first"),
    (&[("Esc", Wish::Back)], ""),
]);

pub struct Levels {
    entries: Vec<Entry>,
    rows: Vec<Line<'static>>,
    menu: Menu,
    /// The chosen level, to show behind the list.
    preview: Option<LevelView>,
    scanned: Instant,
}

fn everything(cx: &Context) -> Vec<Entry> {
    [library::campaign(&cx.home), library::others(&cx.home)].concat()
}

impl Levels {
    pub fn new(cx: &mut Context) -> Self {
        let mut levels = Self {
            entries: Vec::new(),
            rows: Vec::new(),
            menu: Menu::default(),
            preview: None,
            scanned: Instant::now(),
        };
        levels.resume(cx);
        levels
    }

    fn look_at_chosen(&mut self) {
        let level = self.entries.get(self.menu.chosen).and_then(|entry| entry.load().ok());
        self.preview = level.map(|level| LevelView::new(World::new(level)));
    }

    fn play(&self, cx: &mut Context) -> anyhow::Result<Next> {
        let rest = &self.entries[self.menu.chosen..];
        let count = rest.iter().take_while(|entry| entry.number().is_some()).count().max(1);
        Ok(Next::open(Play::new(rest[..count].to_vec(), cx)?))
    }
}

fn row(entry: &Entry, cx: &Context) -> Line<'static> {
    let number =
        entry.number().map_or_else(|| "    ".into(), |(world, level)| format!("{world}-{level} "));
    let level = match entry.load() {
        Ok(level) => level,
        Err(_) => {
            return Line::from(vec![
                number.into(),
                pad(&entry.stem(), 22).into(),
                "has an error".fg(RED),
            ]);
        }
    };
    let color = painted(level.theme.palette(Depth::Any).get(Role::Top));
    let mut line = Line::from(vec![number.fg(color), pad(level.name(), 22).into()]);
    line.extend(results(&level, cx));
    line
}

fn results(level: &Level, cx: &Context) -> Vec<ratatui::text::Span<'static>> {
    let Some(record) = cx.save.record(level) else {
        return vec![if level.has_goal() { "      ·" } else { "sandbox" }.fg(DIM)];
    };
    let time =
        record.ticks.or(record.assisted_ticks).map(|ticks| clock(ticks, 2)).unwrap_or_default();
    vec![
        pad(&time, 9).fg(WHITE),
        pad(&format!("●{}/{}", record.coins, level.map.count(Tile::Coin)), 7).fg(GOLD),
        pad(&record.deaths.to_string(), 7).fg(GREY),
        record.ticks.map_or("assisted".fg(CYAN), |ticks| medal_span(Medal::for_time(ticks, level))),
    ]
}

impl Screen for Levels {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let next = match (
            self.menu.key(key, &self.entries),
            KEYS.find(key),
            self.entries.get(self.menu.chosen),
        ) {
            (Some(_), ..) => self.play(cx),
            (_, Some(Wish::Edit), Some(entry)) => Editor::on(&cx.home, entry).map(Next::open),
            (_, Some(Wish::Back), _) => Ok(Next::Back),
            _ => Ok(Next::Stay),
        };
        self.look_at_chosen();
        next.unwrap_or_else(|error| {
            cx.notify(summary(&error));
            Next::Stay
        })
    }

    fn poll(&mut self, cx: &mut Context) {
        if self.scanned.elapsed() > RESCAN {
            self.scanned = Instant::now();
            if everything(cx) != self.entries {
                self.resume(cx);
            }
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.entries = everything(cx);
        self.rows = self.entries.iter().map(|entry| row(entry, cx)).collect();
        self.menu.chosen = self.menu.chosen.min(self.entries.len().saturating_sub(1));
        self.look_at_chosen();
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        cx.paint(buffer, area, |canvas, look, _| {
            if let Some(view) = &mut self.preview {
                view.scene.draw(canvas, &view.world, look, frame.blend);
            }
        });
        let mut lines = vec![Line::from(
            format!("{:28}{:9}{:7}{:7}{:11}", "", "best", "coins", "deaths", "medal").fg(GREY),
        )];
        lines.extend(
            self.menu.lines(self.rows.iter().cloned(), usize::from(area.height).saturating_sub(3)),
        );
        widgets::card(buffer, area, "Levels", &lines);
        let place =
            Line::from(format!("{} of {}", self.menu.chosen + 1, self.entries.len()).fg(GREY));
        widgets::status(
            buffer,
            status,
            place,
            &[("Enter", "play"), ("e", "edit"), ("Esc", "back"), ("?", "your own levels")],
        );
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let folder = cx
            .home
            .levels()
            .map(|folder| crate::text::fit(&folder.display().to_string(), 72))
            .unwrap_or_default();
        let remarks = widgets::pairs(&[("", "Your own levels are listed from"), ("", &folder)]);
        [remarks, Menu::help(), KEYS.help()].concat()
    }
}

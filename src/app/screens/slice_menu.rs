use std::time::{SystemTime, UNIX_EPOCH};

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::slice::Slice;
use crate::app::context::Context;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::widgets::{self, Menu, pad};
use crate::scene::palette::{GOLD, GREY};
use crate::sim::slicer::Mode;
use crate::terminal::{Frame, Key, KeyCode};

#[derive(Clone, Copy, PartialEq)]
enum Seed {
    Any,
    Daily,
}

const ROWS: [(&str, Mode, Seed, &str); 4] = [
    ("Classic", Mode::Classic, Seed::Any, "three misses or one bomb ends it"),
    ("Zen", Mode::Zen, Seed::Any, "90 seconds, no bombs"),
    ("Arcade", Mode::Arcade, Seed::Any, "60 seconds, with pickups"),
    ("Daily", Mode::Arcade, Seed::Daily, "arcade, the same for all today"),
];

#[derive(Default)]
pub struct SliceMenu {
    menu: Menu,
    backdrop: Demo,
}

/// The number of the day, in UTC.
pub fn daily_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400
}

impl Screen for SliceMenu {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn key(&mut self, key: Key, _cx: &mut Context) -> Next {
        match self.menu.key(key, &ROWS) {
            Some(&(_, mode, seed, _)) => {
                Next::open(Slice::new(mode, (seed == Seed::Daily).then(daily_seed)))
            }
            None if key.code == KeyCode::Esc => Next::Back,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.backdrop.draw_behind_menu(buffer, frame, cx, &[("Enter", "play"), ("Esc", "back")]);
        let rows = ROWS.map(|(name, mode, seed, about)| {
            let note = if seed == Seed::Daily {
                format!("seed {}", daily_seed())
            } else {
                format!("best {}", cx.save.best_score(mode))
            };
            Line::from(vec![pad(name, 9).into(), pad(about, 34).fg(GREY), note.fg(GOLD)])
        });
        widgets::card(buffer, buffer.area, "Slice fruit", &self.menu.lines(rows, ROWS.len()));
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        Menu::help()
    }
}

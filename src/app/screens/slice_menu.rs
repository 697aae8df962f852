use std::time::{SystemTime, UNIX_EPOCH};

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Slice;
use super::title::{Demo, menu_help};
use crate::app::shell::{Context, Needs, Next, Screen};
use crate::app::ui::{self, Menu, pad};
use crate::scene::palette::{GOLD, GREY};
use crate::sim::slicer::Mode;
use crate::terminal::{Frame, Key, KeyCode};

const ROWS: [(&str, Mode, &str); 4] = [
    ("Classic", Mode::Classic, "three misses or one bomb ends it"),
    ("Zen", Mode::Zen, "90 seconds, no bombs"),
    ("Arcade", Mode::Arcade, "60 seconds, with pickups"),
    ("Daily", Mode::Arcade, "arcade, the same for all today"),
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
        match self.menu.key(key.code, ROWS.len()).map(|row| ROWS[row]) {
            Some((name, mode, _)) => {
                Next::open(Slice::new(mode, (name == "Daily").then(daily_seed)))
            }
            None if key.code == KeyCode::Esc => Next::Back,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.backdrop.draw_behind_menu(buffer, frame, cx, &[("Enter", "play"), ("Esc", "back")]);
        let rows = ROWS.map(|(name, mode, about)| {
            let note = if name == "Daily" {
                format!("seed {}", daily_seed())
            } else {
                format!("best {}", cx.save.best_score(mode))
            };
            Line::from(vec![pad(name, 9).into(), pad(about, 34).fg(GREY), note.fg(GOLD)])
        });
        ui::card(buffer, buffer.area, "Slice fruit", &self.menu.lines(rows, ROWS.len()));
    }

    fn help(&self, _cx: &Context) -> Vec<(String, String)> {
        menu_help()
    }
}

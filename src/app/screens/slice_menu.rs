use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::slice::{SeedChoice, Slice};
use crate::app::context::Context;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::scores::{self, Leaderboard};
use crate::app::store::{Day, Unlocks};
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::scene::palette::*;
use crate::slicer::Mode;
use crate::terminal::{Frame, Key};

/// Each with whether it is the daily round.
const ROWS: [(&str, Mode, bool, &str); 4] = [
    ("Classic", Mode::Classic, false, "three misses or one bomb ends it"),
    ("Zen", Mode::Zen, false, "90 seconds, no bombs"),
    ("Arcade", Mode::Arcade, false, "60 seconds, with pickups"),
    ("Daily", Mode::Arcade, true, "arcade, the same for all today"),
];

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Blade { forward: bool },
    Back,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (
        &[
            ("← h a", Command::Blade { forward: false }),
            ("→ l d", Command::Blade { forward: true }),
        ],
        "choose a blade",
    ),
    (&[("Esc", Command::Back)], ""),
]);

#[derive(Default)]
pub struct SliceMenu {
    menu: Menu,
    backdrop: Demo,
}

impl Screen for SliceMenu {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions::default()
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        match (self.menu.key(key, &ROWS), KEYS.find(key)) {
            (Some(&(_, mode, daily, _)), _) => {
                let tosses = if daily { SeedChoice::Daily(Day::today()) } else { SeedChoice::Any };
                return Next::open(Slice::new(mode, tosses));
            }
            (_, Some(Command::Back)) => return Next::Back,
            (_, Some(Command::Blade { forward })) => {
                if let Err(error) = Unlocks::blades(&cx.save).cycle(&mut cx.settings, forward) {
                    cx.notify(format!("{error:#}"));
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.backdrop.draw_behind_menu(
            buffer,
            frame,
            cx,
            &[("Enter", "play"), ("←→", "blade"), ("Esc", "back")],
        );
        let rows = ROWS.map(|(name, mode, daily, about)| {
            let board = Leaderboard { day: daily.then(Day::today), ..Leaderboard::of(mode) };
            let note = match board.day.map(|day| scores::streak(&cx.save, day)) {
                Some(0) => None,
                Some(days) => Some(format!("day {days} in a row")),
                None => Leaderboard { rules: 1, ..board }
                    .best(&cx.save)
                    .map(|old| format!("old rules {old}")),
            };
            let best = format!("best {:<4} ", board.best(&cx.save).unwrap_or(0));
            Line::from(vec![
                pad(name, 9).into(),
                pad(about, 34).fg(GREY),
                best.fg(GOLD),
                note.unwrap_or_default().fg(GREY),
            ])
        });
        let mut lines = self.menu.lines(rows, ROWS.len());
        lines.push(Line::default());
        lines.push(super::unlocks::line(" Blade", &Unlocks::blades(&cx.save), cx));
        widgets::card(buffer, buffer.area, "Slice fruit", &lines);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        [Menu::help(), KEYS.help()].concat()
    }
}

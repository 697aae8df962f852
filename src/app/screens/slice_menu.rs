use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::slice::{SeedChoice, Slice};
use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::scores::{self, Leaderboard};
use crate::app::store::{Day, Unlocks};
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::scene::palette::*;
use crate::slicer::Mode;
use crate::terminal::{Frame, Key};
use crate::util::text::wrap;

/// A name, a mode, whether it is the daily round, and a description.
const ROWS: [(&str, Mode, bool, &str); 4] = [
    ("Classic", Mode::Classic, false, "three misses or one bomb ends it"),
    ("Zen", Mode::Zen, false, "90 seconds, no bombs"),
    ("Arcade", Mode::Arcade, false, "60 seconds, with pickups"),
    ("Daily", Mode::Arcade, true, "Arcade, the same for all today"),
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

/// The days in a row for Daily. For the others, the bests under earlier rules.
fn note(board: Leaderboard, is_wide: bool, cx: &Context) -> Option<String> {
    if let Some(day) = board.day {
        let days = scores::streak(&cx.save, day);
        return (days > 0).then(|| format!("day {days} in a row"));
    }
    let bests = board.all_rules().skip(1).filter_map(|old| old.best(&cx.save));
    let bests: Vec<_> = bests.map(|best| best.to_string()).collect();
    let label = if is_wide { "old rules" } else { "old" };
    (!bests.is_empty()).then(|| format!("{label} {}", bests.join(", ")))
}

impl Screen for SliceMenu {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions::default()
    }

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::shipped("title")
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        match (self.menu.key(key, &ROWS), KEYS.find(key)) {
            (Some(&(_, mode, daily, _)), _) => {
                let seed = if daily { SeedChoice::Daily(Day::today()) } else { SeedChoice::Any };
                return Next::open(Slice::new(mode, seed));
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
        let width = usize::from(buffer.area.width).saturating_sub(4).max(2);
        // In a narrow window, only the chosen mode is described, below the list.
        let is_wide = buffer.area.width >= 80;
        let rows = ROWS.map(|(name, mode, daily, about)| {
            let board = Leaderboard { day: daily.then(Day::today), ..Leaderboard::of(mode) };
            let best = format!("best {:<4} ", board.best(&cx.save).unwrap_or(0));
            Line::from(vec![
                pad(name, if is_wide { 9 } else { 8 }).into(),
                if is_wide { pad(about, 34) } else { String::new() }.fg(GREY),
                best.fg(GOLD),
                note(board, is_wide, cx).unwrap_or_default().fg(GREY),
            ])
        });
        let mut lines = self.menu.lines(rows, ROWS.len());
        let chosen = ROWS.get(self.menu.chosen).filter(|_| !is_wide);
        lines.extend(chosen.map(|row| pad(&format!("  {}", row.3), width.min(36)).fg(GREY).into()));
        let blades = Unlocks::blades(&cx.save);
        lines.extend([Line::default(), super::unlocks::equipped("Blade", &blades, cx)]);
        let goal = blades.next_goal().map(|goal| wrap(&goal, width));
        lines.extend(goal.into_iter().flatten().map(|row| row.fg(GREY).into()));
        widgets::card(buffer, buffer.area, "Slice fruit", &lines);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        [Menu::help(), KEYS.help()].concat()
    }
}

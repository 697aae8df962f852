//! What follows the last level of the campaign.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::library;
use crate::app::store::save::Medal;
use crate::app::views::LevelView;
use crate::app::widgets::{self, clock, fact};
use crate::geom::vec2;
use crate::level::{Level, Tile};
use crate::scene::Particles;
use crate::scene::palette::*;
use crate::sim::{Input, World};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

/// The way home, under the open sky again.
const HILL: &str = r"
                 /####\
@          /##############\       /##\
########################################
########################################";

pub struct Ending {
    view: LevelView,
    fireworks: Particles,
    totals: Vec<Line<'static>>,
}

impl Ending {
    pub fn new(cx: &Context) -> Self {
        let levels: Vec<_> =
            library::campaign(&cx.home).iter().filter_map(|entry| entry.load().ok()).collect();
        let records: Vec<_> =
            levels.iter().filter_map(|level| Some((level, cx.save.record(level)?))).collect();
        let time = records
            .iter()
            .filter_map(|(_, record)| record.ticks.or(record.assisted_ticks))
            .fold(0, u32::saturating_add);
        let assisted =
            if records.iter().any(|(_, record)| record.ticks.is_none()) { " assisted" } else { "" };
        let coins = records.iter().map(|(_, record)| record.coins).fold(0, u32::saturating_add);
        let all_coins: u32 = levels.iter().map(|level| level.map.count(Tile::Coin)).sum();
        let golds = records.iter().filter(|(level, record)| {
            record.ticks.is_some_and(|time| Medal::for_time(time, level) == Medal::Gold)
        });
        let totals = vec![
            "The furnace is cold, and the stars are out.".fg(TEXT).into(),
            fact("Levels", 12, format!("{} of {}", records.len(), levels.len()), WHITE),
            fact("Best times", 12, clock(time, 2) + assisted, WHITE),
            fact("Coins", 12, format!("{coins} of {all_coins}"), GOLD),
            fact("Gold", 12, format!("{} of {}", golds.count(), levels.len()), GOLD),
        ];
        Self {
            view: LevelView::new(World::new(Level::draft(HILL, "").0)),
            fireworks: Particles::default(),
            totals,
        }
    }
}

impl Screen for Ending {
    fn needs(&self) -> Needs {
        Needs { ticks: true, ..Needs::default() }
    }

    fn key(&mut self, key: Key, _cx: &mut Context) -> Next {
        if matches!(key.code, KeyCode::Enter | KeyCode::Esc) { Next::Back } else { Next::Stay }
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        let (tick, home) = (self.view.world.tick(), self.view.world.body().min.x > 76.0);
        self.view.step(match home {
            false => Input::RIGHT,
            true if tick % 120 < 2 => Input::JUMP,
            true => Input::NONE,
        });
        self.fireworks.advance();
        if tick % 20 == 0 {
            let random = &mut self.fireworks.random;
            let at = vec2(
                80.0 + random.between(50.0, 76.0) * [1.0, -1.0][tick as usize / 20 % 2],
                random.between(-60.0, -14.0),
            );
            let color = [GOLD, PINK, CYAN, GREEN, ORANGE][random.below(5)];
            self.fireworks.sparkle(at, 60, 48.0, color);
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        cx.paint(buffer, area, |canvas, look, _| {
            let mut pen = self.view.scene.draw(canvas, &self.view.world, look, frame.blend);
            self.fireworks.draw(&mut pen);
            pen.headline(
                vec2(80.0, pen.view().min.y + 12.0),
                "THE END",
                2.0,
                ink(GOLD, OVERLAY).blocky(),
            );
        });
        widgets::card(
            buffer,
            Rect { y: area.height / 4, height: area.height * 2 / 5 + 1, ..area }.intersection(area),
            "",
            &self.totals,
        );
        widgets::status(
            buffer,
            status,
            "Thank you for playing. Your ghosts are waiting.".fg(GREY).into(),
            &[("Enter", "menu")],
        );
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        widgets::Menu::help()
    }
}

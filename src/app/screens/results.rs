use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::save_run;
use crate::app::modes::GameMode;
use crate::app::session::Results;
use crate::app::store::save::Medal;
use crate::app::widgets::{self, format_time, labelled_value};
use crate::level::Tile;
use crate::scene::palette::*;
use crate::sim::{World, ticks};

/// Ticks from one star to the next. The coins are counted in as many.
const COUNT_TICKS: u32 = 14;

/// Stars, so that medals differ without colour too.
pub(super) fn medal_span(medal: Medal) -> Span<'static> {
    match medal {
        Medal::Gold => "★★★ gold".fg(GOLD),
        Medal::Silver => "★★  silver".fg(TEXT),
        Medal::Bronze => "★   bronze".fg(ORANGE),
    }
}

pub(super) fn draw_loss(buffer: &mut Buffer, mode: &dyn GameMode) {
    let keys = widgets::hints(&[("Enter", mode.next_hint()), ("Esc", "menu")], 60);
    let lines = [vec![Line::default()], mode.result_lines(), vec![Line::default(), keys]].concat();
    widgets::card(buffer, buffer.area, "Out of lives", &lines);
}

impl Results {
    /// How many stars have been counted after `age` ticks, if there is a medal to win.
    pub fn stars(&self, world: &World, age: u32) -> Option<u32> {
        let medal = Medal::for_time(world.state_since, world.level());
        world.level().par.filter(|_| !self.assisted).map(|_| (age / COUNT_TICKS).min(medal as u32))
    }

    pub fn draw(&self, buffer: &mut Buffer, world: &World, age: u32, mode: &dyn GameMode) {
        let (level, time) = (world.level(), world.state_since);
        let mut time_line = labelled_value("Time", 8, format_time(time, 2), WHITE);
        time_line.push_span(match self.best_before {
            _ if self.assisted => "  assisted".fg(CYAN),
            Some(best) if best <= time => format!("  best {}", format_time(best, 2)).fg(GREY),
            Some(best) => format!("  new best by {}", format_time(best - time, 2)).fg(GREEN),
            None => "".into(),
        });
        let mut lines = vec![Line::default(), time_line];
        if let Some(par) = level.par.filter(|_| !self.assisted) {
            let (medal, mut line) =
                (Medal::for_time(time, level), labelled_value("Medal", 8, "", WHITE));
            line.push_span(medal_span(medal));
            line.push_span(
                match medal {
                    Medal::Gold => String::new(),
                    Medal::Silver => format!("  gold at {}", format_time(ticks(par), 1)),
                    Medal::Bronze => format!("  silver at {}", format_time(ticks(par * 1.5), 1)),
                }
                .fg(GREY),
            );
            lines.push(line);
        }
        let coins = level.map.count(Tile::Coin);
        lines.extend((coins > 0).then(|| {
            labelled_value(
                "Coins",
                8,
                format!("{} of {coins}", world.coins() * age.min(COUNT_TICKS) / COUNT_TICKS),
                GOLD,
            )
        }));
        let secrets = level.map.secrets;
        lines.extend((secrets > 0).then(|| {
            labelled_value("Secrets", 8, format!("{} of {secrets}", world.secrets()), VIOLET)
        }));
        lines.extend([
            labelled_value("Deaths", 8, world.deaths().to_string(), WHITE),
            Line::default(),
        ]);
        let remarks = mode.result_lines();
        lines.extend(remarks.iter().cloned().chain(remarks.first().map(|_| Line::default())));
        lines.push(widgets::hints(
            &[("Enter", mode.next_hint()), ("r", "again"), ("Esc", "menu")],
            60,
        ));
        lines.push(widgets::hints(&save_run::HINTS, 60));
        // Below the stars, where there is room.
        let spare = buffer.area.height.saturating_sub(lines.len() as u16 + 2);
        let area =
            Rect { y: spare.min(4), height: buffer.area.height - spare.min(4), ..buffer.area };
        widgets::card(buffer, area, &format!("{} complete", level.name()), &lines);
    }
}

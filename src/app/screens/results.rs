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

/// Ticks from one star to the next, and the length of the coin count-up.
const COUNT_TICKS: u32 = 14;

/// Stars, so that medals differ without colour too.
pub(super) fn medal_span(medal: Medal) -> Span<'static> {
    match medal {
        Medal::Gold => "★★★ gold".fg(GOLD),
        Medal::Silver => "★★  silver".fg(TEXT),
        Medal::Bronze => "★   bronze".fg(ORANGE),
    }
}

/// The keys at the end of a level, for its card and the status line alike.
pub(super) fn keys(mode: &dyn GameMode) -> Vec<(&'static str, &'static str)> {
    let again = (!mode.is_game_over()).then_some(("r", "again"));
    [("Enter", mode.next_hint())].into_iter().chain(again).chain([("Esc", "menu")]).collect()
}

pub(super) fn draw_loss(buffer: &mut Buffer, mode: &dyn GameMode) {
    let keys = widgets::hints(&keys(mode), 60);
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
            let medal = Medal::for_time(time, level);
            let next_medal = match medal {
                Medal::Gold => String::new(),
                Medal::Silver => format!("  gold at {}", format_time(ticks(par), 1)),
                Medal::Bronze => format!("  silver at {}", format_time(ticks(par * 1.5), 1)),
            };
            let mut line = labelled_value("Medal", 8, "", WHITE);
            line.extend([medal_span(medal), next_medal.fg(GREY)]);
            lines.push(line);
        }
        let coins = world.coins() * age.min(COUNT_TICKS) / COUNT_TICKS;
        for (label, found, total, color) in [
            ("Coins", coins, level.map.count(Tile::Coin), GOLD),
            ("Secrets", world.secrets(), level.map.secrets, VIOLET),
        ] {
            lines.extend(
                (total > 0).then(|| labelled_value(label, 8, format!("{found} of {total}"), color)),
            );
        }
        lines.push(labelled_value("Deaths", 8, world.deaths().to_string(), WHITE));
        lines.push(Line::default());
        let extra = mode.result_lines();
        lines.extend(extra.iter().cloned().chain(extra.first().map(|_| Line::default())));
        lines.push(widgets::hints(&keys(mode), 60));
        lines.push(widgets::hints(&save_run::HINTS, 60));
        // Below the stars, where there is room.
        let height = buffer.area.height.saturating_sub(1);
        let y = height.saturating_sub(lines.len() as u16 + 2).min(4);
        let area = Rect { y, height: height - y, ..buffer.area };
        widgets::card(buffer, area, &format!("{} complete", level.name()), &lines);
    }
}

//! The card at the end of a round.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::screens::save_run;
use crate::app::widgets::{self, labelled_value};
use crate::scene::palette::*;
use crate::slicer::{Round, RoundStats};
use crate::util::text::wrap;

/// How much a row is needed. A small window leaves out the least needed first.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Spacing,
    Detail,
    Always,
}

/// `best` is the best score before this round, or `None` if the round was assisted.
pub fn draw(buffer: &mut Buffer, round: &Round, best: Option<u32>, share_line: Option<String>) {
    use Need::*;
    let width = usize::from(buffer.area.width).saturating_sub(4).max(2);
    let row =
        |label, value: &dyn ToString, color| labelled_value(label, 16, value.to_string(), color);
    let mut score = row("Score", &round.score, GOLD);
    score.push_span(match best {
        None => "  assisted".fg(CYAN),
        Some(best) if round.score > best => "  new best!".fg(GREEN),
        Some(best) => format!("  best {best}").fg(GREY),
    });
    let RoundStats { cut, missed, wasted, best_combo, criticals, .. } = round.stats;
    let accuracy = format!("{:.0}%  ({cut} of {})", 100.0 * round.stats.accuracy(), cut + missed);

    let space = || (Spacing, Line::default());
    let mut rows = vec![space(), (Always, score)];
    for (name, points) in round.bonuses() {
        rows.push((Always, labelled_value(&format!("  {name}"), 16, format!("+{points}"), GREEN)));
    }
    rows.push((Always, row("Accuracy", &accuracy, WHITE)));
    rows.push((Always, row("Best combo", &best_combo, WHITE)));
    rows.push((Detail, row("Critical cuts", &criticals, WHITE)));
    if round.rules.has_stamina {
        rows.push((Always, row("Wasted strokes", &wasted, WHITE)));
    }
    rows.extend([(Detail, row("Seed", &round.seed, GREY)), space()]);
    if let Some(text) = share_line {
        rows.extend(wrap(&text, width).into_iter().map(|line| (Always, line.fg(CYAN).into())));
        rows.push(space());
    }
    let keys = [("Enter", "again"), ("Esc", "menu"), ("q", "quit")];
    rows.extend([&keys[..], &save_run::HINTS].map(|keys| (Always, widgets::hints(keys, width))));
    for need in [Spacing, Detail] {
        if rows.len() + 2 > usize::from(buffer.area.height) {
            rows.retain(|row| row.0 != need);
        }
    }
    let title = match (round.ticks_left, round.lives) {
        (Some(_), _) => "Time!",
        (None, 0) => "Three missed",
        (None, _) => "That was a bomb",
    };
    let lines: Vec<_> = rows.into_iter().map(|row| row.1).collect();
    widgets::card(buffer, buffer.area, title, &lines);
}

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::Wardrobe;
use crate::scene::palette::{DIM, GREY};

/// A row of all that can be worn, and under it what the next one takes.
pub(super) fn lines(title: &str, wardrobe: &Wardrobe, cx: &Context) -> [Line<'static>; 2] {
    let (mut row, worn) =
        (Line::from(format!("  {title:8}").fg(GREY)), wardrobe.worn(&cx.settings).0);
    row.extend(wardrobe.all().map(|(name, prize)| match prize.is_earned {
        true if name == worn => format!("[{name}]").fg(prize.color),
        true => format!(" {name} ").fg(prize.color),
        false => " ··· ".fg(DIM),
    }));
    let next = wardrobe.all().find(|(_, prize)| !prize.is_earned);
    let task = next.map(|(name, prize)| format!("{:11}for {name}, {}", "", prize.task));
    [row, task.unwrap_or_default().fg(GREY).into()]
}

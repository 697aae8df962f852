use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::Unlocks;
use crate::scene::palette::GREY;

/// The earned unlocks, and the task for the next one.
pub(super) fn line(title: &str, unlocks: &Unlocks, cx: &Context) -> Line<'static> {
    let mut line = Line::from(format!(" {title} ").fg(GREY));
    let equipped = unlocks.equipped(&cx.settings).0;
    line.extend(unlocks.all().filter(|(_, unlock)| unlock.is_earned).map(|(name, unlock)| {
        if name == equipped { format!("[{name}]") } else { format!(" {name} ") }.fg(unlock.color)
    }));
    let next = unlocks.all().find(|(_, unlock)| !unlock.is_earned);
    line.extend(next.map(|(name, unlock)| format!("  for {name}, {}", unlock.task).fg(GREY)));
    line
}

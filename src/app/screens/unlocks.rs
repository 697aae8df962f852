use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::Unlocks;
use crate::scene::palette::GREY;

/// All that can be worn, and what the next one takes.
pub(super) fn line(title: &str, wardrobe: &Unlocks, cx: &Context) -> Line<'static> {
    let (mut line, worn) =
        (Line::from(format!(" {title} ").fg(GREY)), wardrobe.equipped(&cx.settings).0);
    line.extend(wardrobe.all().filter(|it| it.1.is_earned).map(|(name, prize)| {
        if name == worn { format!("[{name}]") } else { format!(" {name} ") }.fg(prize.color)
    }));
    let next = wardrobe.all().find(|(_, prize)| !prize.is_earned);
    line.extend(next.map(|(name, prize)| format!("  for {name}, {}", prize.task).fg(GREY)));
    line
}

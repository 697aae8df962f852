//! The words for blades and scarves.

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::Unlocks;
use crate::scene::palette::GREY;

/// The one in use, between arrows if there is a choice: `Blade: ◂ steel ▸`.
pub(super) fn equipped(title: &str, unlocks: &Unlocks, cx: &Context) -> Line<'static> {
    let (name, color) = unlocks.equipped(&cx.settings);
    let name = if unlocks.earned().count() > 1 { format!("◂ {name} ▸") } else { name.into() };
    Line::from(vec![format!("{title}: ").fg(GREY), name.fg(color)])
}

/// The one in use and what earns the next, on one line.
pub(super) fn line(title: &str, unlocks: &Unlocks, cx: &Context) -> Line<'static> {
    let mut line = equipped(&format!(" {title}"), unlocks, cx);
    line.extend(unlocks.next_goal().map(|goal| format!("   {goal}").fg(GREY)));
    line
}

//! The rows above and below the map: the packs, the world's totals and the chosen level's results.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{Levels, Tab};
use crate::app::context::Context;
use crate::app::screens::unlocks;
use crate::app::store::Unlocks;
use crate::app::widgets::{self, format_time, pad};
use crate::scene::palette::*;
use crate::util::text::{fit, wrap};

impl Levels {
    pub(super) fn draw_tabs(&self, buffer: &mut Buffer, area: Rect) {
        let tab = |(index, tab): (usize, &Tab)| match fit(&tab.title, 24) {
            title if index == self.tab => format!("[{title}]").fg(GOLD),
            title => format!(" {title} ").fg(GREY),
        };
        let tabs: Vec<_> = self.tabs.iter().enumerate().map(tab).collect();
        let room = usize::from(area.width).saturating_sub(4);
        let fits = |tabs: &[Span]| tabs.iter().map(Span::width).sum::<usize>() <= room;
        let first = (0..self.tab).rev().take_while(|&first| fits(&tabs[first..=self.tab])).last();
        let first = first.unwrap_or(self.tab);
        let last = (self.tab..tabs.len()).take_while(|&last| fits(&tabs[first..=last])).last();
        let last = last.unwrap_or(self.tab);
        let ellipsis = |has_more: bool| has_more.then(|| "…".fg(GREY));
        let shown = ellipsis(first > 0).into_iter().chain(tabs[first..=last].iter().cloned());
        let shown = shown.chain(ellipsis(last + 1 < tabs.len()));
        let author = self.pack.author.as_deref().map(|author| ("by", author));
        widgets::status_line(buffer, area, shown.collect(), author.as_slice());
    }

    pub(super) fn draw_world(&self, buffer: &mut Buffer, [top, below]: [Rect; 2], cx: &Context) {
        let (Some(page), Some(item)) = (self.pages.get(self.page), self.item()) else { return };
        let is_wide = top.width >= 76;
        let gap = if is_wide { "   " } else { " " };
        let heading =
            page.name.as_ref().map(|name| format!("World {}: {name}{gap}", self.page + 1));
        let mut summary = Line::from(heading.unwrap_or_default().fg(WHITE));
        let counts = [
            ("●", page.totals.coins, GOLD),
            ("?", page.totals.secrets, VIOLET),
            ("gold", page.totals.golds, GOLD),
        ];
        let counts = counts.into_iter().filter(|row| row.1.total > 0);
        summary.extend(counts.map(|(label, count, color)| {
            format!("{label} {}/{}{gap}", count.earned, count.total).fg(color)
        }));
        let best = self.best_run.map(|ticks| format_time(ticks, 2));
        let best = best.as_deref().map(|best| ("full run", best));
        widgets::status_line(buffer, top, summary, best.as_slice());

        // A narrow window has the name only in the list above.
        let name = pad(&item.name(), if is_wide { 20 } else { 0 });
        let mut results = Line::from(format!(" {name} ").fg(WHITE));
        results.extend(item.results());
        let mut lines = vec![results];
        if let Err(error) = &item.level {
            let width = usize::from(below.width).saturating_sub(2);
            let rows = wrap(&fit(error, (2 * width).saturating_sub(12)), width);
            lines.extend(rows.iter().map(|row| format!(" {row}").fg(RED).into()));
        } else {
            let tasks =
                [" ".repeat(if is_wide { 22 } else { 2 }).into()].into_iter().chain(item.tasks());
            lines.push(tasks.collect());
            let scarf = if is_wide { unlocks::line } else { unlocks::equipped };
            lines.extend((!self.is_one_pack).then(|| {
                scarf(if is_wide { "Scarf" } else { "  Scarf" }, &Unlocks::scarves(&cx.save), cx)
            }));
        }
        widgets::fill(buffer, below);
        widgets::lines(buffer, below, &lines);
    }
}

//! Messages that show for a few seconds over whatever screen is on top.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::widgets;
use crate::scene::palette::GOLD;
use crate::util::text::wrap;

const LIFETIME: Duration = Duration::from_secs(6);
const MAX_NOTICES: usize = 4;

/// What a notice is about. A new one replaces the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// The state of the file that is being played or listed.
    File,
    FileWarning,
    Sound,
    Sandbox,
}

struct Notice {
    topic: Option<Topic>,
    text: String,
    /// `None` stays until it is replaced or cleared.
    expires: Option<Instant>,
}

#[derive(Default)]
pub struct Notices {
    list: Vec<Notice>,
    has_changed: bool,
    /// For one frame: the picture, if that is not the whole screen, and the cells of the player in it.
    pub keep_clear: Option<(Rect, Rect)>,
}

impl Notices {
    pub fn show(&mut self, topic: Option<Topic>, text: String) {
        self.add(Notice { topic, text, expires: Some(Instant::now() + LIFETIME) });
    }

    /// Shows a notice for as long as it is true.
    pub fn pin(&mut self, topic: Topic, text: String) {
        self.add(Notice { topic: Some(topic), text, expires: None });
    }

    fn add(&mut self, new: Notice) {
        self.list
            .retain(|old| old.text != new.text && (old.topic.is_none() || old.topic != new.topic));
        if self.list.len() >= MAX_NOTICES
            && let Some(oldest) = self.list.iter().position(|old| old.expires.is_some())
        {
            self.list.remove(oldest);
        }
        self.list.push(new);
        self.has_changed = true;
    }

    pub fn clear(&mut self, topic: Topic) {
        self.list.retain(|notice| notice.topic != Some(topic));
        self.has_changed = true;
    }

    pub fn clear_all(&mut self) {
        self.list.clear();
    }

    /// Drops those whose time is up, and says whether any has come or gone since the last call.
    pub fn take_change(&mut self) -> bool {
        let count = self.list.len();
        self.list.retain(|notice| notice.expires.is_none_or(|at| at > Instant::now()));
        std::mem::take(&mut self.has_changed) || self.list.len() < count
    }

    /// Draws them along the top, or along the bottom if the player is in the way.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (area, player) =
            self.keep_clear.take().unwrap_or((buffer.area, Rect { y: u16::MAX, ..Rect::ZERO }));
        let width = usize::from(area.width).saturating_sub(2).max(2);
        let lines = Vec::from_iter(self.list.iter().flat_map(|notice| wrap(&notice.text, width)));
        let above = player.y.clamp(area.y, area.bottom()) - area.y;
        let below = area.bottom().saturating_sub(player.bottom().max(area.y));
        let height = above.max(below).min(lines.len().try_into().unwrap_or(u16::MAX));
        let y = if height <= above { area.y } else { area.bottom() - height };
        for (text, row) in lines.into_iter().zip(Rect { y, height, ..area }.rows()) {
            widgets::fill(buffer, row);
            Line::from(text.fg(GOLD)).render(row.inner(Margin::new(1, 0)), buffer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_keep_clear_of_the_player_and_a_twin_replaces_its_elder() {
        let rows_used = |player_row| {
            let (mut notices, mut buffer) =
                (Notices::default(), Buffer::empty(Rect::new(0, 0, 20, 10)));
            ["x", "y", "x"].into_iter().for_each(|text| notices.show(None, text.into()));
            notices.keep_clear = Some((Rect::new(0, 0, 20, 8), Rect::new(0, player_row, 20, 2)));
            notices.draw(&mut buffer);
            Vec::from_iter((0..10).filter(|&row| buffer[(1, row)].symbol() != " "))
        };
        assert_eq!([4, 1].map(rows_used), [[0, 1], [6, 7]]);
    }
}

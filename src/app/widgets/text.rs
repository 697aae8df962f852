//! Text on top of the canvas: status lines and cards.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::keymap::Help;
use crate::scene::palette::{DIM, GOLD, GREY, PANEL, TEXT, WHITE};
use crate::sim::TICK_RATE;
use crate::util::text::{fit, wrap};

/// Splits the last `rows` rows off `area`.
pub fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = area.height.saturating_sub(rows);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

pub fn fill(buffer: &mut Buffer, area: Rect) {
    Clear.render(area, buffer);
    buffer.set_style(area, Style::new().fg(TEXT).bg(PANEL));
}

/// Keys and what they do, as many as fit in `width`.
pub fn hints<'a>(keys: &[(&'a str, &'a str)], width: usize) -> Line<'a> {
    let mut line = Line::default();
    for &(key, action) in keys {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        if line.width() + gap.len() + key.width() + 1 + action.width() <= width {
            line.extend([gap.into(), key.fg(WHITE), " ".into(), action.fg(GREY)]);
        }
    }
    line
}

/// A row with `text` on the left, and on the right as many key hints as fit.
pub fn status_line(buffer: &mut Buffer, area: Rect, text: Line, keys: &[(&str, &str)]) {
    fill(buffer, area);
    let inner = area.inner(Margin::new(1, 0));
    let gap = if text.width() == 0 { 0 } else { text.width() + 2 };
    hints(keys, usize::from(inner.width).saturating_sub(gap)).right_aligned().render(inner, buffer);
    text.render(inner, buffer);
}

/// The status line, on the last row of the screen.
pub fn footer(buffer: &mut Buffer, text: Line, keys: &[(&str, &str)]) {
    status_line(buffer, split_bottom(buffer.area, 1).1, text, keys);
}

/// The same for a game in play: from 60 columns up it always ends in `b bounds`.
pub fn game_footer(buffer: &mut Buffer, text: Line, keys: &[(&str, &str)]) {
    const BOUNDS: &[(&str, &str)] = &[("b", "bounds")];
    let area = split_bottom(buffer.area, 1).1;
    let width = if area.width < 60 { 0 } else { hints(BOUNDS, usize::MAX).width() as u16 + 2 };
    status_line(buffer, Rect { width: area.width - width, ..area }, text, keys);
    status_line(buffer, Rect { x: area.right() - width, width, ..area }, Line::default(), BOUNDS);
}

/// Draws lines one under another, as many as fit.
pub fn lines(buffer: &mut Buffer, area: Rect, lines: &[Line]) {
    lines.iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// A framed box of lines in the middle of `area`. Where that is too low for them all, the blank lines
/// are left out. Returns where the lines are.
pub fn card(buffer: &mut Buffer, area: Rect, title: &str, body: &[Line]) -> Rect {
    let fits = body.len() + 2 <= area.height.into();
    let body = &Vec::from_iter(body.iter().filter(|line| fits || line.width() > 0).cloned());
    let width = body.iter().map(Line::width).chain([title.width() + 2]).max().unwrap_or(0) + 4;
    let width = width.min(area.width.into()) as u16;
    let height = (body.len() + 2).min(area.height.into()) as u16;
    let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
    let area = Rect::new(x, y, width, height);
    fill(buffer, area);
    let title = if title.is_empty() {
        String::new()
    } else {
        format!(" {} ", fit(title, usize::from(width).saturating_sub(4)))
    };
    let border = Block::bordered().border_type(BorderType::Rounded).border_style(DIM);
    border.title(Line::from(title.fg(GOLD)).centered()).render(area, buffer);
    let inside = area.inner(Margin::new(2, 1));
    lines(buffer, inside, body);
    inside
}

pub fn help_rows(keys: &[(&str, &str)]) -> Help {
    keys.iter().map(|&(key, action)| (key.into(), action.into())).collect()
}

/// Two rows of help: `text`, and under it a path.
pub fn path_note(text: &str, path: Option<impl AsRef<std::path::Path>>) -> Help {
    let path = path.map(|path| fit(&path.as_ref().display().to_string(), 72));
    help_rows(&[("", text), ("", &path.unwrap_or_default())])
}

/// Draws one page of a table of keys, and says whether there are more. A row with no key is a note.
pub fn help(buffer: &mut Buffer, keys: &[(String, String)], page: usize) -> bool {
    let room = usize::from(buffer.area.width).saturating_sub(4);
    let width = (keys.iter().map(|(key, _)| key.width() + 2).max().unwrap_or(0)).min(room / 2);
    let mut rows = Vec::new();
    for (key, action) in keys {
        if key.is_empty() {
            rows.extend(wrap(action, room).into_iter().map(|text| Line::from(text.fg(GOLD))));
            continue;
        }
        let (keys, actions) = (wrap(key, width.saturating_sub(1)), wrap(action, room - width));
        let cell = |texts: &[String], row| texts.get(row).cloned().unwrap_or_default();
        rows.extend((0..keys.len().max(actions.len())).map(|row| {
            Line::from(vec![pad(&cell(&keys, row), width).fg(WHITE), cell(&actions, row).fg(GREY)])
        }));
    }
    let pages =
        Vec::from_iter(rows.chunks(usize::from(buffer.area.height).saturating_sub(2).max(1)));
    let title = match pages.len() {
        ..=1 => "Keys".into(),
        count if page + 1 >= count => format!("Keys {count}/{count}"),
        count => format!("Keys {}/{count}: Space for more", page + 1),
    };
    card(buffer, buffer.area, &title, pages.get(page).or(pages.last()).unwrap_or(&&[][..]));
    page + 1 < pages.len()
}

/// `text`, cut or padded to exactly `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let text = fit(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

pub fn labelled_value<'a>(
    label: &str,
    columns: usize,
    value: impl Into<String>,
    color: Color,
) -> Line<'a> {
    Line::from(vec![pad(label, columns).fg(GREY), value.into().fg(color)])
}

/// Formats ticks like `1:02.35`.
pub fn format_time(ticks: u32, decimals: usize) -> String {
    let seconds = ticks / TICK_RATE;
    let fraction = ticks % TICK_RATE * 10_u32.pow(decimals as u32) / TICK_RATE;
    format!("{}:{:02}.{fraction:0decimals$}", seconds / 60, seconds % 60)
}

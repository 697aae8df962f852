//! Text on top of the canvas: status lines, cards and menus.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use crate::canvas::Glyphs;
use crate::scene::palette::{DIM, GOLD, GREY, NIGHT, PANEL, TEXT, WHITE};
use crate::sim::TICK_RATE;
use crate::terminal::{KeyCode, Mouse, Repertoire};
use crate::text::{fit, wrap};

/// The screen without its last `rows` rows, and those rows.
pub(super) fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = area.height.saturating_sub(rows);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

pub(super) fn fill(buffer: &mut Buffer, area: Rect) {
    Clear.render(area, buffer);
    buffer.set_style(area, Style::new().fg(TEXT).bg(PANEL));
}

/// Keys and what they do, as many as fit in `width`.
pub(super) fn hints<'a>(keys: &[(&'a str, &'a str)], width: usize) -> Line<'a> {
    let mut line = Line::default();
    for &(key, what) in keys {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        if line.width() + gap.len() + key.width() + 1 + what.width() <= width {
            line.extend([gap.into(), key.fg(WHITE), " ".into(), what.fg(GREY)]);
        }
    }
    line
}

/// A row with `facts` on the left, and on the right as many of the keys as fit.
pub(super) fn status(buffer: &mut Buffer, area: Rect, facts: Line, keys: &[(&str, &str)]) {
    fill(buffer, area);
    let inner = area.inner(Margin::new(1, 0));
    let gap = if facts.width() == 0 { 0 } else { facts.width() + 2 };
    hints(keys, usize::from(inner.width).saturating_sub(gap)).right_aligned().render(inner, buffer);
    facts.render(inner, buffer);
}

/// Draws lines one under another, as many as fit.
pub(super) fn lines(buffer: &mut Buffer, area: Rect, lines: &[Line]) {
    lines.iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// A framed box of lines in the middle of `area`. Returns where the lines are.
pub(super) fn card(buffer: &mut Buffer, area: Rect, title: &str, body: &[Line]) -> Rect {
    let width = body.iter().map(Line::width).chain([title.width() + 2]).max().unwrap_or(0) + 4;
    let (width, height) =
        (width.min(area.width.into()) as u16, (body.len() + 2).min(area.height.into()) as u16);
    let area = Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    );
    fill(buffer, area);
    let title = if title.is_empty() {
        String::new()
    } else {
        format!(" {} ", fit(title, usize::from(width).saturating_sub(4)))
    };
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(DIM)
        .title(Line::from(title.fg(GOLD)).centered())
        .render(area, buffer);
    let inside = area.inner(Margin::new(2, 1));
    lines(buffer, inside, body);
    inside
}

pub(super) fn pairs(keys: &[(&str, &str)]) -> Vec<(String, String)> {
    keys.iter().map(|&(key, what)| (key.into(), what.into())).collect()
}

/// A table of keys. One with no key is a remark.
pub(super) fn help(buffer: &mut Buffer, keys: &[(String, String)]) {
    let width = keys.iter().map(|(key, _)| key.width()).max().unwrap_or(0);
    let row = |(key, what): &(String, String)| match key.as_str() {
        "" => Line::from(what.clone().fg(GOLD)),
        _ => Line::from(vec![pad(key, width + 2).fg(WHITE), what.clone().fg(GREY)]),
    };
    card(buffer, buffer.area, "Keys", &keys.iter().map(row).collect::<Vec<_>>());
}

/// Messages across the top of the screen.
pub(super) fn notices<'a>(buffer: &mut Buffer, messages: impl Iterator<Item = &'a str>) {
    let width = usize::from(buffer.area.width).saturating_sub(2).max(2);
    for (text, row) in messages.flat_map(|message| wrap(message, width)).zip(buffer.area.rows()) {
        fill(buffer, row);
        Line::from(text.fg(GOLD)).render(row.inner(Margin::new(1, 0)), buffer);
    }
}

/// `text`, cut or padded to exactly `columns`.
pub(super) fn pad(text: &str, columns: usize) -> String {
    let text = fit(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// A label and its value.
pub(super) fn fact<'a>(
    label: &str,
    columns: usize,
    value: impl Into<String>,
    color: Color,
) -> Line<'a> {
    Line::from(vec![pad(label, columns).fg(GREY), value.into().fg(color)])
}

/// Ticks as `1:02.35`, with so many decimals.
pub(super) fn clock(ticks: u32, decimals: usize) -> String {
    let (seconds, part) =
        (ticks / TICK_RATE, ticks % TICK_RATE * 10_u32.pow(decimals as u32) / TICK_RATE);
    format!("{}:{:02}.{part:0decimals$}", seconds / 60, seconds % 60)
}

/// Which row of a list is chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Menu {
    pub chosen: usize,
}

impl Menu {
    /// Moves among `count` rows, and returns the row that Enter picks.
    pub fn key(&mut self, code: KeyCode, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        self.chosen = match code {
            KeyCode::Up | KeyCode::Char('k' | 'w') | KeyCode::BackTab => {
                (self.chosen + last) % count
            }
            KeyCode::Down | KeyCode::Char('j' | 's') | KeyCode::Tab => (self.chosen + 1) % count,
            KeyCode::PageUp => self.chosen.saturating_sub(10),
            KeyCode::PageDown => self.chosen + 10,
            KeyCode::Home => 0,
            KeyCode::End => last,
            _ => self.chosen,
        }
        .min(last);
        matches!(code, KeyCode::Enter | KeyCode::Char(' ')).then_some(self.chosen)
    }

    pub fn first_shown(&self, count: usize, height: usize) -> usize {
        self.chosen.saturating_sub(height / 2).min(count.saturating_sub(height))
    }

    /// The rows around the chosen one that fit in `height`. It has a pointer, for where there is
    /// no colour.
    pub fn lines<'a>(
        &self,
        rows: impl IntoIterator<Item = impl Into<Line<'a>>>,
        height: usize,
    ) -> Vec<Line<'a>> {
        let rows: Vec<Line> = rows.into_iter().map(Into::into).collect();
        let width = rows.iter().map(Line::width).max().unwrap_or(0);
        let first = self.first_shown(rows.len(), height);
        let mark = |(index, mut row): (usize, Line<'a>)| {
            row.push_span(" ".repeat(width - row.width() + 1));
            row.spans.insert(0, Span::raw(if index == self.chosen { "▸ " } else { "  " }));
            if index == self.chosen {
                row.spans.iter_mut().for_each(|span| span.style = Style::new().fg(NIGHT).bg(GOLD));
            }
            row
        };
        rows.into_iter().enumerate().skip(first).take(height).map(mark).collect()
    }
}

/// The places on the last frame that can be clicked, and what each stands for.
pub(super) struct Buttons<T>(Vec<(Rect, T)>);

impl<T> Default for Buttons<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Buttons<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, meaning: T) {
        self.0.push((area, meaning));
    }

    /// Draws buttons side by side, as many as fit.
    pub fn row<'a>(
        &mut self,
        buffer: &mut Buffer,
        mut area: Rect,
        buttons: impl IntoIterator<Item = (Line<'a>, T)>,
    ) {
        for (label, meaning) in buttons {
            let place = Rect { width: area.width.min(label.width() as u16), ..area };
            label.render(place, buffer);
            self.add(place, meaning);
            (area.x, area.width) = (place.right(), area.width - place.width);
        }
    }

    pub fn under(&self, mouse: Mouse) -> Option<T> {
        self.0
            .iter()
            .find(|button| button.0.contains((mouse.column, mouse.row).into()))
            .map(|button| button.1)
    }
}

/// Replaces the screens' own symbols where ASCII is wanted or the terminal may lack them, and in
/// an ASCII terminal everything else as well.
pub(super) fn fold(buffer: &mut Buffer, glyphs: Glyphs, repertoire: Repertoire) {
    const FOLDS: [(&str, &str); 12] = [
        ("╭╮╰╯", "+"),
        ("─", "-"),
        ("│", "|"),
        ("←◂", "<"),
        ("→▸", ">"),
        ("↑", "^"),
        ("↓", "v"),
        ("●", "o"),
        ("★", "*"),
        ("…·", "."),
        ("━", "="),
        ("²", "2"),
    ];
    if glyphs != Glyphs::Ascii && repertoire == Repertoire::Unicode {
        return;
    }
    let unknown = (glyphs == Glyphs::Ascii && repertoire == Repertoire::Ascii).then_some("?");
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
        let fold = FOLDS.iter().find(|(fancy, _)| fancy.contains(cell.symbol()));
        if let Some(plain) = fold.map(|fold| fold.1).or(unknown) {
            cell.set_symbol(plain);
        }
    }
}

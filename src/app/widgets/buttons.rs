use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::scene::palette::{BLACK, GOLD, GREY};
use crate::terminal::Mouse;

/// The clickable areas of the last frame, each with its command.
pub struct Buttons<T>(Vec<(Rect, T)>);

impl<T> Default for Buttons<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Buttons<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, command: T) {
        self.0.push((area, command));
    }

    /// Draws buttons side by side, as many as fit.
    pub fn row<'a>(
        &mut self,
        buffer: &mut Buffer,
        mut area: Rect,
        buttons: impl IntoIterator<Item = (Line<'a>, T)>,
    ) {
        for (label, command) in buttons {
            if label.width() > area.width.into() {
                break;
            }
            let button_area = Rect { width: label.width() as u16, ..area };
            label.render(button_area, buffer);
            self.add(button_area, command);
            (area.x, area.width) = (button_area.right(), area.width - button_area.width);
        }
    }

    /// Draws a row of names, with a mark on the chosen one.
    pub fn tabs(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        chosen: usize,
        tabs: impl IntoIterator<Item = (String, T)>,
    ) {
        super::text::fill(buffer, area);
        let tab = |(index, (name, command))| match index == chosen {
            true => (Line::from(format!("▸{name}").fg(BLACK).bg(GOLD)), command),
            false => (Line::from(format!(" {name}").fg(GREY)), command),
        };
        self.row(buffer, area, tabs.into_iter().enumerate().map(tab));
    }

    pub fn hit_test(&self, mouse: Mouse) -> Option<T> {
        let position = (mouse.column, mouse.row).into();
        self.0.iter().find(|button| button.0.contains(position)).map(|button| button.1)
    }
}

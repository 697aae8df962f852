use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::terminal::Mouse;

/// The places on the last frame that can be clicked, and what each stands for.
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

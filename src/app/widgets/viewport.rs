use ratatui::layout::Rect;

use crate::canvas::CELL;
use crate::geom::{Vec2, vec2};
use crate::scene::Pen;
use crate::terminal::Mouse;

/// Where on the screen a picture was drawn, and of which part of its world.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    area: Rect,
    pub origin: Vec2,
    pub zoom: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { area: Rect::ZERO, origin: Vec2::ZERO, zoom: 1.0 }
    }
}

impl Viewport {
    pub fn of(area: Rect, pen: &Pen) -> Self {
        Self { area, origin: pen.origin, zoom: pen.zoom }
    }

    pub fn contains(&self, mouse: Mouse) -> bool {
        self.area.contains((mouse.column, mouse.row).into())
    }

    /// The point of the world in the middle of the mouse's cell.
    pub fn under(&self, mouse: Mouse) -> Vec2 {
        let cell = vec2(mouse.column.into(), mouse.row.into())
            - vec2(self.area.x.into(), self.area.y.into());
        self.origin + (cell + 0.5) * CELL / self.zoom
    }
}

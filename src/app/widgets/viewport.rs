use ratatui::layout::Rect;

use crate::canvas::CELL;
use crate::geom::{Transform, Vec2, vec2};
use crate::terminal::Mouse;

/// The screen area that a scene was drawn in, and its camera.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    area: Rect,
    pub camera: Transform,
}

impl Viewport {
    pub fn new(area: Rect, camera: Transform) -> Self {
        Self { area, camera }
    }

    pub fn contains(&self, mouse: Mouse) -> bool {
        self.area.contains((mouse.column, mouse.row).into())
    }

    /// The point of the world in the middle of the mouse's cell.
    pub fn world_point(&self, mouse: Mouse) -> Vec2 {
        let cell = vec2(mouse.column.into(), mouse.row.into())
            - vec2(self.area.x.into(), self.area.y.into());
        self.camera.inverse().apply((cell + 0.5) * CELL)
    }
}

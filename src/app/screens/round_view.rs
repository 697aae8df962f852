use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::shell::Context;
use crate::app::ui;
use crate::canvas::CELL;
use crate::geom::{Vec2, vec2};
use crate::scene::SlicerScene;
use crate::scene::palette::*;
use crate::sim::slicer::{FIELD, Round};
use crate::sim::{Input, TICK_RATE};
use crate::terminal::{Frame, Mouse};

/// A round of slicing and its picture, whoever is steering.
pub(super) struct RoundView {
    pub round: Round,
    scene: SlicerScene,
    /// The origin and zoom of the last frame.
    camera: (Vec2, f32),
}

impl RoundView {
    pub fn new(round: Round) -> Self {
        Self { round, scene: SlicerScene::default(), camera: (Vec2::ZERO, 1.0) }
    }

    pub fn step(&mut self, input: Input) {
        let events = self.round.step(input);
        self.scene.observe(&self.round, &events);
    }

    /// Draws everything but the last row.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.camera = cx.paint(buffer, ui::split_bottom(buffer.area, 1).0, |canvas, look, _| {
            let pen = self.scene.draw(canvas, &self.round, look, frame.blend);
            (pen.origin, pen.zoom)
        });
    }

    /// The point of the field under the mouse.
    pub fn under(&self, mouse: Mouse) -> Vec2 {
        let dot = (vec2(mouse.column.into(), mouse.row.into()) + 0.5) * CELL;
        (self.camera.0 + dot / self.camera.1).clamp(Vec2::ZERO, FIELD)
    }

    pub fn facts(&self) -> Line<'static> {
        let round = &self.round;
        let left = match round.ticks_left {
            Some(ticks) => format!("{} s", ticks.div_ceil(TICK_RATE)),
            None => format!("Lives {}", round.lives),
        };
        Line::from(vec![
            format!("Score {}", round.score).fg(GOLD),
            format!("  {left}").into(),
            format!("  {}", round.mode.name()).fg(GREY),
        ])
    }
}

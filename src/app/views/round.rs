use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::Unlocks;
use crate::app::widgets::{self, Viewport};
use crate::geom::Vec2;
use crate::scene::SlicerScene;
use crate::scene::palette::*;
use crate::sim::{Input, TICK_RATE};
use crate::slicer::{Event, FIELD, Round};
use crate::terminal::{Frame, Mouse};

pub struct RoundView {
    pub round: Round,
    scene: SlicerScene,
    viewport: Viewport,
}

impl RoundView {
    pub fn new(round: Round) -> Self {
        Self { round, scene: SlicerScene::default(), viewport: Viewport::default() }
    }

    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let events = self.round.step(input);
        self.scene.observe(&self.round, &events);
        events
    }

    /// Shows a number over the field, or none.
    pub fn set_countdown(&mut self, count: Option<u32>) {
        self.scene.countdown = count;
    }

    /// Draws everything but the last row.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let area = widgets::split_bottom(buffer.area, 1).0;
        self.scene.blade = Some(Unlocks::blades(&cx.save).equipped(&cx.settings).1);
        self.viewport = cx.paint(buffer, area, |canvas, options, _| {
            Viewport::new(area, self.scene.draw(canvas, &self.round, options, frame.blend))
        });
    }

    /// The point of the field under the mouse.
    pub fn under(&self, mouse: Mouse) -> Vec2 {
        self.viewport.world_point(mouse).clamp(Vec2::ZERO, FIELD)
    }

    pub fn status_text(&self) -> Line<'static> {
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

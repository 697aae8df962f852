//! What plays behind the menus.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::library;
use crate::app::views::LevelView;
use crate::app::widgets;
use crate::canvas::Canvas;
use crate::replay::Run;
use crate::scene::RenderOptions;
use crate::sim::World;
use crate::terminal::Frame;

/// The step between demo levels, so that every world shows early.
const DEMO_STRIDE: usize = 7;

/// The proofs of the built-in levels, one after another.
pub(super) struct Demo {
    number: usize,
    playing: Option<(Run, LevelView)>,
}

impl Default for Demo {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Demo {
    fn new(number: usize) -> Self {
        let view = |run: &Run| Some(LevelView::new(World::new(run.level()?.clone())));
        let playing = library::demo(number).and_then(|run| view(&run).map(|view| (run, view)));
        Self { number, playing }
    }

    pub fn tick(&mut self) {
        let Some((run, view)) = &mut self.playing else { return };
        view.step(run.script().get(view.world.tick()).unwrap_or_default());
        if view.world.tick() > run.script().ticks() + 70 {
            *self = Self::new(self.number + DEMO_STRIDE);
        }
    }

    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        overlay: impl FnOnce(&mut Canvas, RenderOptions),
    ) {
        cx.paint(buffer, widgets::split_bottom(buffer.area, 1).0, |canvas, options, _| {
            if let Some((_, view)) = &mut self.playing {
                view.scene.draw(canvas, &view.world, options, frame.blend);
            }
            overlay(canvas, options);
        });
    }

    /// Draws the backdrop and the key hints for a menu.
    pub fn draw_behind_menu(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        keys: &[(&str, &str)],
    ) {
        self.draw(buffer, frame, cx, |_, _| {});
        widgets::footer(buffer, Line::default(), keys);
    }
}

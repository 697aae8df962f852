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

/// Skips about, so that all the worlds show early.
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
        let playing = library::demo(number).and_then(|run| {
            let view = LevelView::new(World::new(run.level()?.clone()));
            Some((run, view))
        });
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
        on_top: impl FnOnce(&mut Canvas, RenderOptions),
    ) {
        cx.paint(buffer, widgets::split_bottom(buffer.area, 1).0, |canvas, options, _| {
            if let Some((_, view)) = &mut self.playing {
                view.scene.draw(canvas, &view.world, options, frame.blend);
            }
            on_top(canvas, options);
        });
    }

    /// A still picture and a row of keys, for a menu to lie on.
    pub fn draw_behind_menu(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        keys: &[(&str, &str)],
    ) {
        self.draw(buffer, frame, cx, |_, _| {});
        widgets::status_line(
            buffer,
            widgets::split_bottom(buffer.area, 1).1,
            Line::default(),
            keys,
        );
    }
}

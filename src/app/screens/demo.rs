//! What plays behind the menus.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::store::{LevelEntry, library};
use crate::app::views::LevelView;
use crate::app::widgets;
use crate::canvas::Canvas;
use crate::replay::Run;
use crate::scene::RenderOptions;
use crate::sim::{Input, World};
use crate::terminal::Frame;

/// The step between demo levels, so that every world shows early.
const DEMO_STRIDE: usize = 7;
const IDLE_TICKS: usize = 600;

/// The proofs of a pack's levels, one after another. By default they are the built-in ones.
pub(super) struct Demo {
    own_levels: Vec<LevelEntry>,
    number: usize,
    playing: Option<(Run, LevelView)>,
}

impl Default for Demo {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl Demo {
    pub fn of(own_levels: Vec<LevelEntry>) -> Self {
        let mut demo = Self { own_levels, number: 0, playing: None };
        demo.start();
        demo
    }

    fn start(&mut self) {
        // In a level with no proof, the hero waits at the start.
        let own = |entry: &LevelEntry| {
            let level = entry.load().ok()?;
            let proof =
                entry.proof().and_then(Result::ok).filter(|proof| proof.proves(level.clone()));
            let waiting = || std::iter::repeat_n(Input::NONE, IDLE_TICKS).collect();
            Some(Run::record(level, proof.map_or_else(waiting, |proof| proof.script().clone())))
        };
        let run = match self.own_levels.len() {
            0 => library::demo(self.number * DEMO_STRIDE),
            count => own(&self.own_levels[self.number % count]),
        };
        let view = |run: &Run| Some(LevelView::new(World::new(run.level()?.clone())));
        self.playing = run.and_then(|run| view(&run).map(|view| (run, view)));
    }

    pub fn tick(&mut self) {
        let Some((run, view)) = &mut self.playing else { return };
        view.step(run.script().get(view.world.tick()).unwrap_or_default());
        if view.world.tick() > run.script().ticks() + 70 {
            self.number += 1;
            self.start();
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

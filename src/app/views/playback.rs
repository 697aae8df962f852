use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::level::LevelView;
use super::round::RoundView;
use crate::app::audio::{SoundEffect, Soundtrack};
use crate::app::context::Context;
use crate::replay::{Run, Sim};
use crate::sim::{Input, State};
use crate::terminal::Frame;

pub enum View {
    Level(LevelView),
    Round(RoundView),
}

/// A run, played again.
pub struct Playback {
    pub run: Run,
    pub view: View,
    pub tick: u32,
    /// From this tick on the rules disagree with the record, and the recorded path is shown.
    pub desync_tick: Option<u32>,
}

impl View {
    fn at_start(run: &Run) -> Self {
        match run.start.clone() {
            Sim::Platformer(world) => Self::Level(LevelView::new(world)),
            Sim::Slicer(round) => Self::Round(RoundView::new(round)),
        }
    }
}

impl Playback {
    pub fn new(run: Run) -> Self {
        let strays_at = run.verify().err().map(|difference| difference.tick);
        Self { view: View::at_start(&run), run, tick: 0, desync_tick: strays_at }
    }

    pub fn is_desynced(&self) -> bool {
        self.desync_tick.is_some_and(|tick| self.tick >= tick)
    }

    pub fn soundtrack(&self) -> Soundtrack {
        match &self.view {
            View::Level(view) => Soundtrack::of_world(&view.world),
            View::Round(_) => Soundtrack::shipped("slicer"),
        }
    }

    /// Goes on by a tick, and gives its sounds.
    pub fn advance(&mut self) -> Vec<SoundEffect> {
        let input = self.run.script().get(self.tick);
        self.tick += 1;
        let recorded = self.is_desynced().then(|| self.run.position(self.tick));
        match (&mut self.view, recorded) {
            (View::Level(view), Some(at)) => {
                view.world.follow_recording(at);
                view.scene.observe(&view.world, &[]);
                Vec::new()
            }
            // An unfinished run just stops; what would have come next is not part of it.
            (View::Level(view), None) if input.is_some() || view.world.state() == State::Won => {
                view.step(input.unwrap_or_default())
                    .iter()
                    .filter_map(SoundEffect::for_level_event)
                    .collect()
            }
            (View::Round(view), _) if input.is_some() || view.round.over => {
                let input = input.map(|input| recorded.map_or(input, |at| Input::DRAG.at(at)));
                view.step(input.unwrap_or_default())
                    .iter()
                    .map(SoundEffect::for_slicer_event)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Going back is playing again from the start, which takes a moment even for an hour's run.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.run.script().ticks());
        if tick < self.tick {
            (self.view, self.tick) = (View::at_start(&self.run), 0);
        }
        while self.tick < tick {
            self.advance();
        }
    }

    /// Draws everything but the last row, and gives the facts for that.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) -> Line<'static> {
        match &mut self.view {
            View::Level(view) => {
                view.draw(buffer, frame, cx);
                view.status_text(buffer.area.width * 3 / 4)
            }
            View::Round(view) => {
                view.draw(buffer, frame, cx);
                view.status_text()
            }
        }
    }
}

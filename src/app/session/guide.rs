//! "Show me": a search for the way to the next checkpoint, and a ghost that then goes that way.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::views::LevelView;
use crate::app::widgets;
use crate::canvas::Canvas;
use crate::geom::{Circle, Vec2};
use crate::replay::Run;
use crate::scene::palette::*;
use crate::sim::{Event, Input, Script, World};
use crate::solve::checkpoints::CheckpointSearch;
use crate::terminal::Frame;
use crate::util::job::Job;

/// The ghost goes at this share of the usual speed, so that its keys can be read.
pub const GUIDE_SPEED: f32 = 0.5;
/// For how many of its ticks it waits before it sets off.
const WAIT_TICKS: u32 = 20;

/// The way that was shown, which stays in the picture.
#[derive(Default)]
pub struct Trail {
    points: Vec<Vec2>,
    /// Where the ghost jumped or dashed, and which.
    presses: Vec<(Vec2, Action)>,
}

pub struct Guide {
    search: Job<Option<Script>>,
    /// The inputs that are left, last first, once the search has found them.
    inputs: Option<Vec<Input>>,
    wait: u32,
    view: LevelView,
    pub trail: Trail,
    /// The ticks for which the ghost waits before its first key.
    pub idle_start: usize,
}

pub enum Progress {
    Going,
    Done,
    NotFound,
}

impl Guide {
    /// Starts the search from `world`. A `proof` tells which checkpoint is the next.
    pub fn new(world: &World, proof: Option<Run>) -> std::io::Result<Self> {
        let mut from = world.clone();
        // The way has to be one that does not need the assist.
        from.change_level(|level| level.tuning.invincible = false);
        let (start, view) = (World::new(from.statics.level.clone()), LevelView::new(from.clone()));
        let search = Job::spawn(move |token| {
            CheckpointSearch::new(start, proof.as_ref(), || !token.is_cancelled()).way_on(&from)
        })?;
        Ok(Self {
            search,
            inputs: None,
            wait: WAIT_TICKS,
            view,
            trail: Trail::default(),
            idle_start: 0,
        })
    }

    pub fn tick(&mut self) -> Progress {
        match self.search.poll() {
            Some(None) => return Progress::NotFound,
            Some(Some(script)) => {
                self.idle_start = script.inputs().take_while(|&input| input == Input::NONE).count();
                self.inputs.insert(script.inputs().collect()).reverse();
            }
            None => {}
        }
        self.wait = self.wait.saturating_sub(1);
        let Some(inputs) = self.inputs.as_mut().filter(|_| self.wait == 0) else {
            self.view.idle();
            return Progress::Going;
        };
        let Some(input) = inputs.pop() else { return Progress::Done };
        let at = self.view.world.body().center();
        self.trail.points.push(at);
        self.trail.presses.extend(self.view.step(input).iter().find_map(|event| match event {
            Event::Jumped | Event::WallJumped => Some((at, Action::Jump)),
            Event::Dashed => Some((at, Action::Dash)),
            _ => None,
        }));
        Progress::Going
    }

    /// Draws the ghost's world, and in the status line each key, lit while the ghost holds it.
    pub fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let area = widgets::split_bottom(buffer.area, 1).0;
        self.view.scene.is_ghost = true;
        self.view.draw_in(buffer, area, frame, cx, |canvas, _| self.trail.draw(canvas));
        let mut line = Line::from(
            if self.inputs.is_some() { "Watch: " } else { "Looking for a way…" }.fg(CYAN),
        );
        let held = self.view.world.player().last_input;
        let actions =
            [Action::Left, Action::Up, Action::Down, Action::Right, Action::Jump, Action::Dash];
        for action in actions.into_iter().filter(|_| self.inputs.is_some()) {
            let label = cx.settings.bindings.label(action);
            line.push_span(match held.has(action.input()) {
                true => format!("[{label}]").fg(BLACK).bg(GOLD),
                false => format!(" {label} ").fg(DIM),
            });
        }
        widgets::footer(buffer, line, &[("Enter", "my turn")]);
    }
}

impl Trail {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Dots along the way, with a ring at each jump and a cross at each dash.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.points.iter().step_by(3).for_each(|&point| canvas.dot(point, strong(CYAN, PROP)));
        for &(at, action) in &self.presses {
            let ink = strong(GOLD, PROP);
            match action {
                Action::Jump => canvas.outline(Circle::new(at, 2.5), ink),
                _ => [Vec2::ONE, Vec2::ONE.perp()]
                    .into_iter()
                    .for_each(|arm| canvas.line(at - 2.0 * arm, at + 2.0 * arm, ink)),
            }
        }
    }
}

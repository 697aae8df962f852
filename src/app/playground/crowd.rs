//! Scene 6: the broad phase against brute force.

use std::time::Instant;

use ratatui::text::Line;

use super::bodies::Crowd;
use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{Circle, Rect, Vec2};
use crate::scene::palette::*;
use crate::sim::Random;

const COUNTS: [usize; 7] = [25, 75, 200, 500, 1000, 2500, 5000];

pub(super) struct CrowdExhibit {
    crowd: Crowd,
    size: usize,
    brute_force: bool,
    paddle: Circle,
    /// Milliseconds for a tick, smoothed.
    tick_millis: f32,
}

fn crowd(size: usize) -> Crowd {
    let mut random = Random::new(6, 0);
    Crowd::new(COUNTS[size], FIELD, || random.between(0.0, 1.0))
}

impl Default for CrowdExhibit {
    fn default() -> Self {
        let paddle = Circle::new(FIELD.center(), 8.0);
        Self { crowd: crowd(1), size: 1, brute_force: false, paddle, tick_millis: 0.0 }
    }
}

impl CrowdExhibit {
    fn possible(&self) -> usize {
        self.crowd.bodies.len() * (self.crowd.bodies.len() - 1) / 2
    }
}

impl Exhibit for CrowdExhibit {
    fn hint(&self) -> &'static str {
        "Go up to 5,000 bodies, then switch to brute force and watch the time."
    }

    fn lesson(&self, _selected: usize) -> Lesson {
        let (count, tested, all) = (self.crowd.bodies.len(), self.crowd.tested, self.possible());
        let every = format!("{count}·{} / 2 = {all}", count - 1);
        let share = format!("{tested} / {all} = {:.2}%", 100.0 * tested as f32 / all as f32);
        let (rule, name) = match self.brute_force {
            true => ("Brute force tests them all, however far apart they are.", "Brute force"),
            false => (
                "Bodies that share no cell of the grid cannot touch, and need no test.",
                "The grid",
            ),
        };
        vec![
            working("Any two of n bodies may collide. That is n(n-1)/2 = ", every),
            rule.into(),
            working(format!("{name} tests "), format!("{share} of the pairs.")),
        ]
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        named(["paddle"], [self.paddle.center])
    }

    fn drag(&mut self, _handle: usize, by: Vec2) {
        self.paddle = self.paddle.offset(by);
    }

    fn turn(&mut self, _handle: usize, radians: f32) {
        self.paddle.radius = (self.paddle.radius + radians.signum()).clamp(2.0, 24.0);
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        near.or(self.paddle.contains(at).then_some(0))
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[("+", "more bodies"), ("-", "fewer bodies"), ("g", "grid or brute force")]
    }

    fn on_key(&mut self, key: char, selected: usize) -> usize {
        let size = match key {
            '+' | '=' => (self.size + 1).min(COUNTS.len() - 1),
            '-' => self.size.saturating_sub(1),
            _ => self.size,
        };
        if size != self.size {
            (self.size, self.crowd) = (size, crowd(size));
        }
        self.brute_force ^= key == 'g';
        selected
    }

    fn is_moving(&self) -> bool {
        true
    }

    fn tick(&mut self) {
        let began = Instant::now();
        self.crowd.step(self.brute_force, self.paddle);
        self.tick_millis += (began.elapsed().as_secs_f32() * 1000.0 - self.tick_millis) / 10.0;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (crowd, tiny) = (&self.crowd, self.crowd.radius * canvas.zoom() < 1.0);
        if !self.brute_force {
            // Cells too small to outline are shaded by how full they are.
            crowd.grid.for_each_cell(FIELD, |cell, count| match cell.overlap(FIELD) {
                Some(cell) if tiny && count > 1 => {
                    let density = 0.1 * count.min(5) as f32;
                    canvas.fill(cell, ink(dimmed(BLUE), BACKDROP).halftone(density));
                }
                Some(cell) if !tiny => cell.corners()[1..]
                    .iter()
                    .step_by(2)
                    .for_each(|&end| canvas.dotted_line(cell.min, end, 2.0, ink(DIM, BACKDROP))),
                _ => {}
            });
        }
        for body in &crowd.bodies {
            let idle = ink(if body.round { CYAN } else { PINK }, WALL);
            let color = if body.hit { ink(GOLD, OBJECT) } else { idle };
            match (tiny, body.round) {
                (true, _) => canvas.dot(body.at, color),
                (_, true) => canvas.fill(Circle::new(body.at, crowd.radius), color),
                (_, false) => canvas.outline(crowd.bounds(body), color),
            }
        }
        canvas.outline(self.paddle, ink(WHITE, OBJECT));
    }

    fn bounds(&self) -> Vec<Rect> {
        let (crowd, tiny) = (&self.crowd, self.crowd.radius < 1.0);
        let bodies = crowd.bodies.iter().filter(|_| !tiny).map(|body| crowd.bounds(body).grow(1.0));
        bodies.chain([self.paddle.bounds()]).collect()
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let (crowd, count) = (&self.crowd, self.crowd.bodies.len());
        vec![
            if self.brute_force { heading("Brute force", RED) } else { heading("Grid", GREEN) },
            readout("bodies", count.to_string()),
            Line::default(),
            heading("Pairs", GOLD),
            readout("possible", self.possible().to_string()),
            readout("tested", crowd.tested.to_string()),
            readout("touching", crowd.touching.to_string()),
            Line::default(),
            heading("Time", GOLD),
            readout("a tick", format!("{:.2} ms", self.tick_millis)),
            readout("there is", "16.67 ms"),
        ]
    }
}

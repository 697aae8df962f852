//! Scene 5: joining points, meeting lines, and projecting.

use ratatui::text::Line as Text;

use super::exhibit::*;
use crate::canvas::{Canvas, Color};
use crate::geom::{Line, Meet, Rect, Segment, Vec2, cross, vec2};
use crate::scene::palette::*;

const NAMES: [&str; 5] = ["A", "B", "C", "D", "P"];
const COLORS: [Color; 3] = [CYAN, PINK, GREEN];

pub(super) struct Lines {
    points: [Vec2; 5],
}

impl Default for Lines {
    fn default() -> Self {
        Self {
            points: [
                vec2(8.0, 63.0),
                vec2(44.0, 45.0),
                vec2(78.0, 12.0),
                vec2(96.0, 72.0),
                vec2(46.0, 10.0),
            ],
        }
    }
}

impl Lines {
    fn ends(&self, line: usize) -> Segment {
        Segment::new(self.points[2 * line], self.points[2 * line + 1])
    }

    fn lines(&self) -> [Option<Line>; 2] {
        [0, 1].map(|line| Line::join(self.ends(line).start, self.ends(line).end))
    }

    fn meet(&self) -> Option<Meet> {
        Some(self.lines()[0]?.meet(self.lines()[1]?))
    }
}

impl Exhibit for Lines {
    fn advice(&self) -> &'static str {
        "Make the lines parallel: the cross product is 0, and the meet is no NaN."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        named(NAMES, self.points)
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        self.points[handle] += by;
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        let line = handle / 2 % 2;
        let turned = self.ends(line).rotate_about(self.ends(line).at(0.5), radians);
        (self.points[2 * line], self.points[2 * line + 1]) = (turned.start, turned.end);
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[("p", "make them parallel")]
    }

    fn act(&mut self, key: char, chosen: usize) -> usize {
        if key == 'p' {
            self.points[3] = self.points[2] - self.ends(0).delta();
        }
        chosen
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (index, line) in self.lines().into_iter().enumerate() {
            let (Some(line), middle) = (line, self.ends(index).at(0.5)) else { continue };
            canvas.line(
                middle - line.tangent() * 2000.0,
                middle + line.tangent() * 2000.0,
                ink(COLORS[index], WALL),
            );
            for (way, name) in [(line.tangent(), "t"), (line.normal(), "n")] {
                canvas.arrow(middle, middle + way * 11.0, ink(WHITE, OBJECT));
                label(
                    canvas,
                    middle + way * 9.0,
                    if name == "t" { -line.normal() } else { way },
                    name,
                    WHITE,
                );
            }
        }
        if let Some(line) = self.lines()[0] {
            let foot = line.project(self.points[4]);
            canvas.dotted_line(self.points[4], foot, 2.0, ink(GREEN, OBJECT));
            knob(canvas, foot, GREEN);
        }
        if let Some(Meet::Point(point)) = self
            .meet()
            .filter(|meet| matches!(meet, Meet::Point(point) if canvas.view().contains(*point)))
        {
            knob(canvas, point, GOLD);
            label(canvas, point, vec2(1.0, 0.6), "meet", GOLD);
        }
        for (index, (name, point)) in NAMES.into_iter().zip(self.points).enumerate() {
            knob(canvas, point, COLORS[index / 2]);
            label(canvas, point, Vec2::NEG_ONE, name, COLORS[index / 2]);
        }
    }

    fn bounds(&self) -> Vec<Rect> {
        [0, 1].map(|line| self.ends(line).bounds()).into()
    }

    fn readings(&self) -> Vec<Text<'static>> {
        let mut text = Vec::new();
        for (index, line) in self.lines().into_iter().enumerate() {
            text.push(heading(["Join of A and B", "Join of C and D"][index], COLORS[index]));
            let Some(line) = line else {
                text.push(reading("none:", "one point"));
                continue;
            };
            let [a, b, c] = line.coefficients().map(|value| value + 0.0);
            text.extend([
                format!("{a:.2}x {b:+.2}y {c:+.1} = 0").into(),
                reading("tangent", pair(line.tangent(), 2)),
                reading("normal", pair(line.normal(), 2)),
            ]);
        }
        let meet = match self.meet() {
            Some(Meet::Point(point)) => pair(point, 1),
            Some(Meet::Parallel) => "parallel".into(),
            Some(Meet::Same) => "the same line".into(),
            None => "none".into(),
        };
        let sine = cross(self.ends(0).tangent(), self.ends(1).tangent());
        text.extend([
            Text::default(),
            reading("meet", meet),
            reading("cross", number(sine, 3)),
            Text::default(),
        ]);
        if let Some(line) = self.lines()[0] {
            let point = self.points[4];
            let side = if line.contains(point) {
                "on the line".into()
            } else {
                number(line.signed_distance(point), 2)
            };
            text.extend([
                heading("P projected on AB", GREEN),
                reading("foot", pair(line.project(point), 1)),
                reading("distance", side),
            ]);
        }
        text
    }
}

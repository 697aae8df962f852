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
        let points = [(8.0, 63.0), (44.0, 45.0), (78.0, 12.0), (94.0, 66.0), (46.0, 10.0)];
        Self { points: points.map(Vec2::from) }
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
    fn hint(&self) -> &'static str {
        "Move P across AB: its distance changes sign. Then make the lines parallel."
    }

    fn lesson(&self, _selected: usize) -> Lesson {
        let (Some(line), Some(meet)) = (self.lines()[0], self.meet()) else {
            return vec!["Two points in one place join in no line. Move them apart.".into()];
        };
        let ([a, b, c], point) = (line.coefficients(), self.points[4]);
        let [x, y] = point.to_array().map(|value| factor(value, 1));
        let distance = number(line.signed_distance(point), 1);
        let distance =
            format!("{}·{x} {}·{y} {} = {distance}", number(a, 3), term(b, 3), term(c, 1));
        let [u, v] = [0, 1].map(|line| self.ends(line).tangent());
        let [ux, uy, vx, vy] = [u.x, u.y, v.x, v.y].map(|value| factor(value, 2));
        let outcome = match meet {
            Meet::Point(_) => "not 0: they meet",
            Meet::Parallel => "so parallel",
            Meet::Same => "so one line",
        };
        let sine = format!("{ux}·{vy} - {uy}·{vx} = {}, {outcome}", number(cross(u, v), 2));
        vec![
            "A line is the points where ax + by + c = 0. Elsewhere that sum is a distance:".into(),
            working("P from AB = a·x + b·y + c = ", distance),
            working("Tangents' cross = ", sine),
        ]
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

    fn on_key(&mut self, key: char, selected: usize) -> usize {
        if key == 'p' {
            self.points[3] = self.points[2] - self.ends(0).delta();
        }
        selected
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (index, line) in self.lines().into_iter().enumerate() {
            let (Some(line), center) = (line, self.ends(index).at(0.5)) else { continue };
            let reach = line.tangent() * 2000.0;
            canvas.line(center - reach, center + reach, ink(COLORS[index], WALL));
            for (direction, name) in [(line.tangent(), "t"), (line.normal(), "n")] {
                canvas.arrow(center, center + direction * 11.0, ink(WHITE, OBJECT));
                let away = if name == "t" { -line.normal() } else { direction };
                label(canvas, center + direction * 9.0, away, name, WHITE);
            }
        }
        if let Some(line) = self.lines()[0] {
            let foot = line.project(self.points[4]);
            canvas.dotted_line(self.points[4], foot, 2.0, ink(GREEN, OBJECT));
            knob(canvas, foot, GREEN);
        }
        if let Some(Meet::Point(point)) = self.meet()
            && canvas.view().contains(point)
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

    fn readouts(&self) -> Vec<Text<'static>> {
        let mut text = Vec::new();
        for (index, line) in self.lines().into_iter().enumerate() {
            text.push(heading(["Join of A and B", "Join of C and D"][index], COLORS[index]));
            let Some(line) = line else {
                text.push(readout("none:", "one point"));
                continue;
            };
            let [a, b, c] = line.coefficients().map(|value| value + 0.0);
            text.extend([
                format!("{a:.2}x {b:+.2}y {c:+.1} = 0").into(),
                readout("tangent", pair(line.tangent(), 2)),
                readout("normal", pair(line.normal(), 2)),
            ]);
        }
        let meet = match self.meet() {
            Some(Meet::Point(point)) if point.length() > 999.0 => "far away".into(),
            Some(Meet::Point(point)) => pair(point, 1),
            Some(Meet::Parallel) => "parallel".into(),
            Some(Meet::Same) => "the same line".into(),
            None => "none".into(),
        };
        let sine = cross(self.ends(0).tangent(), self.ends(1).tangent());
        let sine = readout("cross", number(sine, 3));
        text.extend([Text::default(), readout("meet", meet), sine, Text::default()]);
        if let Some(line) = self.lines()[0] {
            let point = self.points[4];
            let distance = number(line.signed_distance(point), 2);
            let side = if line.contains(point) { "on the line".into() } else { distance };
            text.push(heading("P projected on AB", GREEN));
            text.extend([readout("foot", pair(line.project(point), 1)), readout("distance", side)]);
        }
        text
    }
}

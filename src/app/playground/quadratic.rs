//! Scene 2: a segment against a circle, beside the parabola that decides it.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{Circle, Quadratic, Rect, Roots, Segment, Vec2, vec2};
use crate::scene::palette::*;

/// Where the parabola is plotted, and the values of t across it.
const PLOT: Rect = Rect { min: vec2(66.0, 8.0), max: vec2(106.0, 72.0) };
const SPAN: (f32, f32) = (-0.5, 1.5);

pub(super) struct Crossing {
    segment: Segment,
    circle: Circle,
}

impl Default for Crossing {
    fn default() -> Self {
        Self {
            segment: Segment::new(vec2(6.0, 62.0), vec2(56.0, 28.0)),
            circle: Circle::new(vec2(30.0, 38.0), 16.0),
        }
    }
}

impl Crossing {
    fn plot(&self, canvas: &mut Canvas, quadratic: &Quadratic) {
        let axis = PLOT.min.y + PLOT.size().y * 0.62;
        // Scaled so that the deepest dip, through the circle's middle, just fits.
        let scale = (PLOT.max.y - axis - 2.0) / self.circle.radius.powi(2).max(16.0);
        let place = |t: f32, value: f32| {
            vec2(
                PLOT.min.x + (t - SPAN.0) / (SPAN.1 - SPAN.0) * PLOT.size().x,
                axis - value * scale,
            )
        };
        let [from, to] = [0.0, 1.0].map(|t| place(t, 0.0).x);
        let on_segment = Rect { min: vec2(from, PLOT.min.y), max: vec2(to, PLOT.max.y) };
        canvas.fill(on_segment, ink(dimmed(CYAN), BACKDROP).halftone(0.0625));
        canvas.line(place(SPAN.0, 0.0), place(SPAN.1, 0.0), ink(GREY, FAINT));
        for (t, name) in [(0.0, "0"), (1.0, "1")] {
            let x = place(t, 0.0).x;
            canvas.dotted_line(vec2(x, PLOT.min.y), vec2(x, PLOT.max.y), 3.0, ink(DIM, TEXTURE));
            canvas.text(vec2(x, PLOT.max.y + 1.0), name, GREY);
        }
        canvas.text(vec2(PLOT.max.x - 2.0, axis + 4.0), "t", GREY);
        canvas.text(vec2(PLOT.center().x - 12.0 / canvas.zoom(), 1.0), "at² + bt + c", GREY);

        let t_at = |step: u8| SPAN.0 + (SPAN.1 - SPAN.0) * f32::from(step) / 160.0;
        for step in 0..160 {
            let [from, to] = [t_at(step), t_at(step + 1)].map(|t| place(t, quadratic.value(t)));
            if from.y.max(to.y) >= PLOT.min.y {
                let color = if (0.0..1.0).contains(&t_at(step)) { CYAN } else { DIM };
                canvas.line(PLOT.closest_point(from), PLOT.closest_point(to), ink(color, OBJECT));
            }
        }
        for t in roots(quadratic).into_iter().filter(|t| (SPAN.0..=SPAN.1).contains(t)) {
            let color =
                if quadratic.crossings().any(|crossing| crossing == t) { GOLD } else { GREY };
            knob(canvas, place(t, 0.0), color);
            knob(canvas, self.segment.at(t), color);
        }
    }
}

fn roots(quadratic: &Quadratic) -> Vec<f32> {
    match quadratic.roots() {
        Roots::Miss => vec![],
        Roots::Tangent(t) => vec![t],
        Roots::Two(first, second) => vec![first, second],
    }
}

impl Exhibit for Crossing {
    fn advice(&self) -> &'static str {
        "Slide the circle off and the roots merge. Put both ends inside: no crossing."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let Circle { center, radius } = self.circle;
        named(
            ["circle", "start, t = 0", "end, t = 1", "radius"],
            [center, self.segment.start, self.segment.end, center - Vec2::Y * radius],
        )
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        match handle {
            0 => self.circle.center += by,
            1 => self.segment.start += by,
            2 => self.segment.end += by,
            _ => self.circle.radius = (self.circle.radius - by.y + by.x).clamp(0.0, 40.0),
        }
    }

    fn turn(&mut self, _handle: usize, radians: f32) {
        self.segment = self.segment.rotate_about(self.segment.at(0.5), radians);
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        near.or(self.circle.contains(at).then_some(0))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let quadratic = Quadratic::segment(self.segment, self.circle);
        if quadratic.touches() {
            tint(canvas, self.circle, PINK);
        }
        canvas.outline(self.circle, ink(PINK, OBJECT));
        canvas.outline(self.segment, ink(CYAN, OBJECT));
        for (_, handle) in self.handles() {
            knob(canvas, handle, if self.segment.contains(handle) { CYAN } else { PINK });
        }
        label(canvas, self.segment.start, Vec2::Y, "t=0", CYAN);
        label(canvas, self.segment.end, Vec2::Y, "t=1", CYAN);
        if let Some(hit) = quadratic.hit() {
            canvas.arrow(hit.point, hit.point + hit.normal * 11.0, ink(GREEN, PICKUP));
        }
        self.plot(canvas, &quadratic);
    }

    fn bounds(&self) -> Vec<Rect> {
        vec![self.circle.bounds(), self.segment.bounds()]
    }

    fn readings(&self) -> Vec<Line<'static>> {
        let quadratic = Quadratic::segment(self.segment, self.circle);
        let [a, b, c] = quadratic.coefficients();
        let list = |values: Vec<f32>| match values[..] {
            [] => "none".into(),
            _ => values.iter().map(|&t| number(t, 2)).collect::<Vec<_>>().join(", "),
        };
        let line = ["The line misses", "The line is a tangent", "The line crosses twice"]
            [roots(&quadratic).len()];
        let verdict = match (quadratic.touches(), quadratic.hit()) {
            (true, None) => heading("Wholly inside: touches", GREEN),
            (true, _) => heading("The segment touches", GREEN),
            _ => heading("The segment is clear", GREY),
        };
        let mut lines = vec![
            heading(line, GOLD),
            reading("a", number(a, 0)),
            reading("b", number(b, 0)),
            reading("c", number(c, 0)),
            reading("b² - 4ac", number(quadratic.discriminant(), 0)),
            reading("roots", list(roots(&quadratic))),
            Line::default(),
            verdict,
            reading("in [0, 1]", list(quadratic.crossings().collect())),
        ];
        lines.extend(quadratic.hit().into_iter().flat_map(|hit| {
            [reading("first hit", pair(hit.point, 1)), reading("normal", pair(hit.normal, 2))]
        }));
        lines
    }
}

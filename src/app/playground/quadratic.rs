//! Scene 2: a segment against a circle, beside the parabola that decides it.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{Circle, Quadratic, Rect, Roots, Segment, Vec2, vec2};
use crate::scene::palette::*;

/// Where the parabola is plotted, and the values of t across it.
const PLOT: Rect = Rect { min: vec2(66.0, 8.0), max: vec2(106.0, 72.0) };
const SPAN: (f32, f32) = (-0.5, 1.5);

pub(super) struct SegmentCircle {
    segment: Segment,
    circle: Circle,
}

impl Default for SegmentCircle {
    fn default() -> Self {
        let segment = Segment::new(vec2(6.0, 62.0), vec2(56.0, 28.0));
        Self { segment, circle: Circle::new(vec2(30.0, 38.0), 16.0) }
    }
}

impl SegmentCircle {
    fn plot(&self, canvas: &mut Canvas, quadratic: &Quadratic) {
        let axis = PLOT.min.y + PLOT.size().y * 0.62;
        // Scaled so that the deepest dip, through the circle's middle, just fits.
        let scale = (PLOT.max.y - axis - 2.0) / self.circle.radius.powi(2).max(16.0);
        let to_plot = |t: f32, value: f32| {
            let x = PLOT.min.x + (t - SPAN.0) / (SPAN.1 - SPAN.0) * PLOT.size().x;
            vec2(x, axis - value * scale)
        };
        let [from, to] = [0.0, 1.0].map(|t| to_plot(t, 0.0).x);
        let on_segment = Rect { min: vec2(from, PLOT.min.y), max: vec2(to, PLOT.max.y) };
        canvas.fill(on_segment, ink(dimmed(CYAN), BACKDROP).halftone(0.0625));
        canvas.line(to_plot(SPAN.0, 0.0), to_plot(SPAN.1, 0.0), ink(GREY, FAINT));
        for (t, name) in [(0.0, "0"), (1.0, "1")] {
            let x = to_plot(t, 0.0).x;
            canvas.dotted_line(vec2(x, PLOT.min.y), vec2(x, PLOT.max.y), 3.0, ink(DIM, TEXTURE));
            canvas.text(vec2(x, PLOT.max.y + 1.0), name, GREY);
        }
        canvas.text(vec2(PLOT.max.x - 2.0, axis + 4.0), "t", GREY);
        canvas.text(vec2(PLOT.center().x - 12.0 / canvas.zoom(), 1.0), "at² + bt + c", GREY);

        let t_at = |step: u8| SPAN.0 + (SPAN.1 - SPAN.0) * f32::from(step) / 160.0;
        for step in 0..160 {
            let [from, to] = [t_at(step), t_at(step + 1)].map(|t| to_plot(t, quadratic.value(t)));
            if from.y.max(to.y) >= PLOT.min.y {
                let color = if (0.0..1.0).contains(&t_at(step)) { CYAN } else { DIM };
                canvas.line(PLOT.closest_point(from), PLOT.closest_point(to), ink(color, OBJECT));
            }
        }
        for t in roots(quadratic).into_iter().filter(|t| (SPAN.0..=SPAN.1).contains(t)) {
            let color = if quadratic.crossings().any(|it| it == t) { GOLD } else { GREY };
            knob(canvas, to_plot(t, 0.0), color);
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

impl Exhibit for SegmentCircle {
    fn hint(&self) -> &'static str {
        "Slide the circle off and the roots merge. Put both ends inside: no crossing."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let Circle { center, radius } = self.circle;
        let positions = [center, self.segment.start, self.segment.end, center - Vec2::Y * radius];
        named(["circle", "start, t = 0", "end, t = 1", "radius"], positions)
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

    fn readouts(&self) -> Vec<Line<'static>> {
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
            readout("a", number(a, 0)),
            readout("b", number(b, 0)),
            readout("c", number(c, 0)),
            readout("b² - 4ac", number(quadratic.discriminant(), 0)),
            readout("roots", list(roots(&quadratic))),
            Line::default(),
            verdict,
            readout("in [0, 1]", list(quadratic.crossings().collect())),
        ];
        lines.extend(quadratic.hit().into_iter().flat_map(|hit| {
            [readout("first hit", pair(hit.point, 1)), readout("normal", pair(hit.normal, 2))]
        }));
        lines
    }
}

//! The graph of scene 2, scaled so that the curve never leaves it.

use super::exhibit::*;
use crate::canvas::{CELL, Canvas};
use crate::geom::{Quadratic, Rect, Roots, Vec2, vec2};
use crate::scene::palette::*;

pub(super) const PLOT: Rect = Rect { min: vec2(66.0, 12.0), max: vec2(100.0, 64.0) };
/// The height at which the value is 0.
pub(super) const AXIS: f32 = 46.0;
const STEPS: u8 = 80;

pub(super) struct Parabola {
    quadratic: Quadratic,
    /// The values of t at the left and the right.
    span: [f32; 2],
    /// Dots for each unit of value.
    scale: f32,
}

pub(super) fn roots(quadratic: &Quadratic) -> Vec<f32> {
    match quadratic.roots() {
        Roots::Miss => vec![],
        Roots::Tangent(t) => vec![t],
        Roots::Two(first, second) => vec![first, second],
    }
}

impl Parabola {
    /// Takes in 0, 1, the roots and the lowest point.
    pub fn new(quadratic: Quadratic, radius: f32) -> Self {
        let [a, b, _] = quadratic.coefficients();
        let marks = roots(&quadratic).into_iter().chain((a > 0.0).then(|| -b / (2.0 * a)));
        let [from, to] = marks.fold([0.0, 1.0], |[from, to], t| [t.min(from), t.max(to)]);
        let span = [from - (to - from) * 0.08, to + (to - from) * 0.08];
        // It is highest at an end, and never lower than -r², which is its value at the centre.
        let highest = quadratic.value(span[0]).max(quadratic.value(span[1]));
        let room = vec2(AXIS - PLOT.min.y, PLOT.max.y - AXIS) - 1.0;
        let scale = (room / vec2(highest, radius * radius).max(Vec2::ONE)).min_element();
        Self { quadratic, span, scale }
    }

    pub fn point(&self, t: f32) -> Vec2 {
        let across = (t - self.span[0]) / (self.span[1] - self.span[0]);
        vec2(PLOT.min.x + across * PLOT.size().x, AXIS - self.quadratic.value(t) * self.scale)
    }

    /// The values of t that the curve is drawn through.
    pub fn samples(&self) -> impl Iterator<Item = f32> {
        let [from, to] = self.span;
        (0..=STEPS).map(move |step| from + (to - from) * f32::from(step) / f32::from(STEPS))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, cell) = (canvas.view(), CELL / canvas.zoom());
        canvas.clear_rect(Rect { min: vec2(PLOT.min.x - 3.0, view.min.y), ..view });
        let [a, b, c] = self.quadratic.coefficients();
        let formula = format!("{}t² {}t {}", number(a, 0), term(b, 0), term(c, 0));
        let middle = PLOT.center().x + 1.0;
        write(canvas, vec2(middle, 2.0), "(distance to C)² - r²", GREY);
        write(canvas, vec2(middle, 2.0 + cell.y), &formula, WHITE);
        write(canvas, vec2(middle, PLOT.min.y + 6.0), "outside", GREY);
        write(canvas, vec2(middle, PLOT.max.y), "inside", GREY);
        write(canvas, vec2(PLOT.max.x + 2.0 * cell.x, AXIS), "rim", PINK);
        write(canvas, vec2(PLOT.min.x - cell.x, AXIS), "0", PINK);
        canvas.line(vec2(PLOT.min.x, AXIS), vec2(PLOT.max.x, AXIS), ink(PINK, FAINT));

        let ends = [0.0, 1.0].map(|t| self.point(t));
        for end in ends {
            let [top, bottom] = [end.y.min(AXIS), PLOT.max.y + 2.0].map(|y| end.with_y(y));
            canvas.dotted_line(top, bottom, 3.0, ink(GREY, TEXTURE));
        }
        // The two names move apart when the segment is a small part of the span.
        let apart = (ends[1].x - ends[0].x).max(4.0 * cell.x);
        let center = ends[0].x.midpoint(ends[1].x);
        for (side, name) in [(-0.5, "t=0"), (0.5, "t=1")] {
            write(canvas, vec2(center + side * apart, PLOT.max.y + 6.0), name, CYAN);
        }

        for (from, to) in self.samples().zip(self.samples().skip(1)) {
            let color = if (0.0..=1.0).contains(&from.midpoint(to)) { CYAN } else { DIM };
            canvas.line(self.point(from), self.point(to), ink(color, OBJECT));
        }
        for t in roots(&self.quadratic) {
            knob(canvas, self.point(t), if (0.0..=1.0).contains(&t) { GOLD } else { GREY });
        }
    }
}

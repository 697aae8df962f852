//! Rasterises shapes. Lines light the dots that they pass through; fills light the dots whose
//! middles they cover, so that fills which share an edge never share a dot.

use std::f32::consts::TAU;
use std::ops::Range;

use super::{Canvas, Ink};
use crate::geom::{AnyShape, Circle, Rect, Shape, Vec2, sides};

/// The dots whose middles lie from `from` up to `to`.
#[inline]
pub(super) fn dot_range(from: f32, to: f32) -> Range<i32> {
    round_half_down(from)..round_half_down(to)
}

/// Rounding is a library call on baseline x86-64, and this is the hottest path in a frame. Adding a
/// large number rounds too, and leaves the whole number in the low bits.
#[inline]
fn round_half_down(value: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    // Far beyond any canvas. NaN counts as the least.
    let value = if value > -4e6 { value.min(4e6) } else { -4e6 };
    let sum = value + LARGE;
    sum.to_bits() as i32 - LARGE.to_bits() as i32 - i32::from(sum - LARGE - value == 0.5)
}

/// Paints these columns of a row.
pub(super) type SpanPainter<'a> = &'a dyn Fn(&mut Canvas, Range<i32>, i32);

impl Canvas {
    #[inline]
    pub(super) fn visible_rows(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(0)..rows.end.min(self.height())
    }

    /// Lights the dot that holds a point. Unlike [`set`](Self::set), it goes through the transform.
    #[inline]
    pub fn dot(&mut self, at: Vec2, ink: impl Into<Ink>) {
        let at = self.to_dots(at);
        if at.cmpge(Vec2::ZERO).all() {
            self.set(at.x as i32, at.y as i32, ink);
        }
    }

    /// Draws a line, both ends included.
    pub fn line(&mut self, from: Vec2, to: Vec2, ink: impl Into<Ink>) {
        let ink = ink.into();
        self.line_dots(from, to, |canvas, x, y| canvas.set(x, y, ink));
    }

    fn line_dots(&mut self, from: Vec2, to: Vec2, dot: impl Fn(&mut Self, i32, i32)) {
        let (from, to) = (self.to_dots(from), self.to_dots(to));
        if !(from.is_finite() && to.is_finite()) {
            return;
        }
        // Double precision keeps the visible part in place when the ends are far away.
        let [from, to] = [from, to].map(|end| end.floor().to_array().map(f64::from));
        let steep = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
        let (along, across, limit) =
            if steep { (1, 0, self.height()) } else { (0, 1, self.width()) };
        let (from, to) = if from[along] <= to[along] { (from, to) } else { (to, from) };
        let slope = (to[across] - from[across]) / (to[along] - from[along]).max(1.0);
        for step in (from[along] as i32).max(0)..=(to[along] as i32).min(limit - 1) {
            let side = from[across] + slope * (f64::from(step) - from[along]) + 0.5;
            if side >= 0.0 {
                let (x, y) = if steep { (side as i32, step) } else { (step, side as i32) };
                if y < self.height() {
                    dot(self, x, y);
                }
            }
        }
    }

    /// Draws the outline of any shape. A box's outline is the outermost dots of its fill.
    pub fn outline<'a>(&mut self, shape: impl Into<AnyShape<'a>>, ink: impl Into<Ink>) {
        let (shape, ink) = (shape.into(), ink.into());
        match (self.exact_shape(shape), shape) {
            (Some(Shape::Rect(rect)), _) => self.outline_rect(rect, ink),
            (Some(Shape::Circle(circle)), _) => self.outline_circle(circle, ink),
            (_, AnyShape::Shape(Shape::Circle(circle))) => {
                self.outline_ellipse(circle.center, Vec2::splat(circle.radius), ink);
            }
            _ => self.outline_polygon(shape.outline().points(), ink),
        }
    }

    /// Fills any shape. Points and segments are drawn as by [`outline`](Self::outline).
    #[inline]
    pub fn fill<'a>(&mut self, shape: impl Into<AnyShape<'a>>, ink: impl Into<Ink>) {
        let (shape, ink) = (shape.into(), ink.into());
        match self.exact_shape(shape) {
            Some(Shape::Rect(Rect { min, max })) => {
                self.fill_block(dot_range(min.x, max.x), dot_range(min.y, max.y), ink);
            }
            _ => self.fill_spans(shape, &|canvas, xs, y| canvas.fill_block(xs, y..y + 1, ink)),
        }
    }

    pub(super) fn fill_spans(&mut self, shape: AnyShape, span: SpanPainter) {
        match (self.exact_shape(shape), shape) {
            (Some(Shape::Rect(Rect { min, max })), _) => {
                let rows = self.visible_rows(dot_range(min.y, max.y));
                rows.for_each(|y| span(self, dot_range(min.x, max.x), y));
            }
            (Some(Shape::Circle(circle)), _) => {
                let Rect { min, max } = circle.bounds();
                let rows = self.visible_rows(dot_range(min.y, max.y));
                rows.for_each(|y| span(self, chord(circle, y), y));
            }
            (_, AnyShape::Shape(Shape::Circle(Circle { center, radius }))) => {
                let rim = self.ellipse_points(center, Vec2::splat(radius), 0.0..TAU);
                self.with_points(rim, |canvas, rim| canvas.polygon_spans(rim, span));
            }
            (_, AnyShape::Shape(Shape::Point(_) | Shape::Segment(_))) => {
                for side in sides(shape.outline().points()) {
                    self.line_dots(side.start, side.end, |canvas, x, y| {
                        span(canvas, x..x.saturating_add(1), y);
                    });
                }
            }
            _ => self.polygon_spans(shape.outline().points(), span),
        }
    }

    fn outline_rect(&mut self, rect: Rect, ink: Ink) {
        let (xs, ys) = (dot_range(rect.min.x, rect.max.x), dot_range(rect.min.y, rect.max.y));
        if !xs.is_empty() && !ys.is_empty() {
            self.fill_block(xs.clone(), ys.start..ys.start + 1, ink);
            self.fill_block(xs.clone(), ys.end - 1..ys.end, ink);
            self.fill_block(xs.start..xs.start + 1, ys.clone(), ink);
            self.fill_block(xs.end - 1..xs.end, ys, ink);
        }
    }

    /// The dots of a disc that have a neighbour outside it.
    fn outline_circle(&mut self, circle: Circle, ink: Ink) {
        let Rect { min, max } = circle.bounds();
        for y in self.visible_rows(dot_range(min.y, max.y)) {
            let [above, row, below] = [y - 1, y, y + 1].map(|y| chord(circle, y));
            let inner = above.start.max(below.start).max(row.start + 1)
                ..above.end.min(below.end).min(row.end - 1);
            if inner.is_empty() {
                self.fill_block(row, y..y + 1, ink);
            } else {
                self.fill_block(row.start..inner.start, y..y + 1, ink);
                self.fill_block(inner.end..row.end, y..y + 1, ink);
            }
        }
    }

    /// Joins the points with lines, and the last to the first.
    pub fn outline_polygon(&mut self, points: &[Vec2], ink: impl Into<Ink>) {
        let ink = ink.into();
        sides(points).for_each(|side| self.line(side.start, side.end, ink));
    }

    /// Fills a polygon, convex or not, by the even-odd rule.
    pub fn fill_polygon(&mut self, points: &[Vec2], ink: impl Into<Ink>) {
        let ink = ink.into();
        self.polygon_spans(points, &|canvas, xs, y| canvas.fill_block(xs, y..y + 1, ink));
    }

    pub(super) fn polygon_spans(&mut self, points: &[Vec2], span: SpanPainter) {
        let mut crossings = std::mem::take(&mut self.scratch.crossings);
        crossings.clear();
        let mut a = self.to_dots(points.last().copied().unwrap_or_default());
        for &point in points {
            let b = self.to_dots(point);
            let rows = if a.y < b.y { dot_range(a.y, b.y) } else { dot_range(b.y, a.y) };
            for y in self.visible_rows(rows) {
                let x = a.x + (y as f32 + 0.5 - a.y) / (b.y - a.y) * (b.x - a.x);
                crossings.push((y as u64) << 32 | round_half_down(x).max(0) as u64);
            }
            a = b;
        }
        crossings.sort_unstable();
        for ends in crossings.chunks_exact(2) {
            span(self, ends[0] as i32..ends[1] as i32, (ends[0] >> 32) as i32);
        }
        self.scratch.crossings = crossings;
    }
}

/// The dots of row `y` that a disc covers.
fn chord(circle: Circle, y: i32) -> Range<i32> {
    let rise = y as f32 + 0.5 - circle.center.y;
    let half = ((circle.radius - rise) * (circle.radius + rise)).max(0.0).sqrt();
    dot_range(circle.center.x - half, circle.center.x + half)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::{Color, Gradient, Sprite};
    use crate::geom::{Segment, Transform, Triangle, vec2};

    fn picture(draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
        let mut canvas = Canvas::new(3, 1);
        draw(&mut canvas);
        let dot = |x, y| if canvas.get(x, y).is_some() { '#' } else { '.' };
        (0..4).map(|y| (0..6).map(|x| dot(x, y)).collect()).collect()
    }

    #[test]
    fn a_line_with_both_ends_far_away_draws_its_visible_part() {
        let drawn = picture(|canvas| canvas.line(Vec2::splat(-1e9), Vec2::splat(1e9), Color::Red));
        assert_eq!(drawn, ["#.....", ".#....", "..#...", "...#.."]);
    }

    #[test]
    fn outlines_are_the_edges_of_fills() {
        let rect = Rect::new(1.0, 0.0, 4.0, 3.0);
        assert_eq!(picture(|c| c.fill(rect, Color::Red)), [".####.", ".####.", ".####.", "......"]);
        assert_eq!(picture(|c| c.outline(rect, Color::Red))[1], ".#..#.");
        let ring = picture(|c| c.outline(Circle::new(vec2(3.0, 2.0), 2.0), Color::Red));
        assert_eq!(ring, ["..##..", ".#..#.", ".#..#.", "..##.."]);
    }

    #[test]
    fn a_concave_polygon_keeps_its_notch() {
        let corners = [(0, 0), (2, 0), (2, 2), (4, 2), (4, 0), (6, 0), (6, 3), (0, 3)];
        let cup = corners.map(|(x, y)| vec2(x as f32, y as f32));
        let drawn = picture(|canvas| canvas.fill_polygon(&cup, Color::Red));
        assert_eq!(drawn, ["##..##", "##..##", "######", "......"]);
    }

    #[test]
    fn a_transform_turns_a_box_and_stretches_a_circle() {
        let upright = Transform::IDENTITY.turn(std::f32::consts::FRAC_PI_2).offset(vec2(3.0, 0.0));
        let bar = Rect::new(0.0, 0.0, 3.0, 1.0);
        let drawn = picture(|canvas| canvas.transformed(upright, |c| c.fill(bar, Color::Red)));
        assert_eq!(drawn, ["..#...", "..#...", "..#...", "......"]);
        let wide = Transform::IDENTITY.stretch(vec2(3.0, 1.0)).offset(vec2(3.0, 1.5));
        let disc = Circle::new(Vec2::ZERO, 1.2);
        let drawn = picture(|canvas| canvas.transformed(wide, |c| c.fill(disc, Color::Red)));
        assert_eq!(drawn, [".####.", "######", ".####.", "......"]);
    }

    #[test]
    fn wild_numbers_leave_the_canvas_usable() {
        let mut canvas = Canvas::new(3, 1);
        for wild in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -3e9] {
            let (a, b) = (vec2(wild, 1.0), vec2(2.0, wild));
            let shapes: [Shape; 4] = [
                Segment::new(a, b).into(),
                Circle::new(a, wild).into(),
                Rect { min: a, max: b }.into(),
                Triangle::new(a, b, Vec2::ZERO).into(),
            ];
            for shape in shapes {
                canvas.fill(shape, Color::Red);
                canvas.outline(shape, Color::Red);
                canvas.shade(shape.bounds(), Color::Blue);
                let warp = Transform::IDENTITY.stretch(a).turn(1.0);
                canvas.transformed(warp, |canvas| canvas.fill(shape, Color::Red));
            }
            canvas.fill_ellipse(a, b, Color::Red);
            canvas.arc(Circle::new(a, wild), wild..1.0, Color::Red);
            canvas.bezier(&[a, b, a], Color::Red);
            canvas.bezier(&[], Color::Red);
            canvas.thick_line(a, b, wild, Color::Red);
            canvas.dotted_line(a, b, wild, Color::Red);
            canvas.arrow(a, b, Color::Red);
            canvas.dot(a, Ink::new(Color::Red).halftone(wild));
            canvas.clear_around(Rect { min: a, max: b }, wild, 1);
            canvas.light(Circle::new(a, wild), &[Color::Red.into()], |_| Some(wild));
            let gradient = Gradient::linear(a, b, &[]);
            canvas.anchored(a, |canvas| canvas.fill_with(canvas.bounds(), |at| gradient.at(at)));
            canvas.flood(wild as i32, 0, Color::Red);
            canvas.draw(Sprite::from_art(&["#"]).at(a).scale(wild).turn(wild), None);
        }
        canvas.fill(Circle::new(Vec2::ZERO, 1e9), Color::Green);
        assert_eq!(canvas.get(5, 3), Some(Color::Green));
    }
}

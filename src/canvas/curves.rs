//! Curves and styled lines, which are drawn as many short segments.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use super::{Canvas, Ink};
use crate::geom::{Circle, Line, Vec2};

/// The most segments in a curve, however large it is.
const MAX_SEGMENTS: usize = 4096;

impl Canvas {
    /// Joins the points with lines, and leaves the ends open.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(4, 2);
    /// canvas.polyline(&[vec2(0.0, 0.0), vec2(7.0, 0.0), vec2(7.0, 7.0)], Color::Red);
    /// assert!(canvas.get(7, 3).is_some() && canvas.get(3, 3).is_none());
    /// ```
    pub fn polyline(&mut self, points: &[Vec2], ink: impl Into<Ink>) {
        let ink = ink.into();
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1], ink));
    }

    /// Draws a line with a width, and round ends.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(8, 2);
    /// canvas.thick_line(vec2(3.0, 4.0), vec2(13.0, 4.0), 4.0, Color::Red);
    /// assert_eq!((0..8).filter(|&y| canvas.get(8, y).is_some()).count(), 4);
    /// ```
    pub fn thick_line(&mut self, from: Vec2, to: Vec2, width: f32, ink: impl Into<Ink>) {
        let ink = ink.into();
        if width * self.zoom() <= 1.0 {
            return self.line(from, to, ink);
        }
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.fill_polygon(&[from + side, to + side, to - side, from - side], ink);
        self.fill(Circle::new(from, width / 2.0), ink);
        self.fill(Circle::new(to, width / 2.0), ink);
    }

    /// Lights a dot every `gap` dots of the canvas along a line, starting at `from`.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(4, 1);
    /// canvas.dotted_line(Vec2::ZERO, vec2(1e9, 0.0), 3.0, Color::Red);
    /// assert!((0..8).all(|x| canvas.get(x, 0).is_some() == (x % 3 == 0)));
    /// ```
    pub fn dotted_line(&mut self, from: Vec2, to: Vec2, gap: f32, ink: impl Into<Ink>) {
        let (from, ink, gap) = (self.to_dots(from), ink.into(), gap.max(1.0));
        let (way, length) = (self.to_dots(to) - from).normalize_and_length();
        // Only the steps that can lie on the canvas.
        let screen = self.bounds();
        let (middle, reach) = ((screen.center() - from).dot(way), screen.size().length() / 2.0);
        let steps = ((middle - reach) / gap) as u32..=((middle + reach).min(length) / gap) as u32;
        for step in steps.take(2 * reach as usize + 3) {
            let at = (from + way * (step as f32 * gap)).floor();
            self.set(at.x as i32, at.y as i32, ink);
        }
    }

    /// Draws a line with a head at `to`.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(5, 2);
    /// canvas.arrow(vec2(0.0, 4.0), vec2(9.0, 4.0), Color::Red);
    /// assert!(canvas.get(6, 2).is_some() && canvas.get(2, 2).is_none());
    /// ```
    pub fn arrow(&mut self, from: Vec2, to: Vec2, ink: impl Into<Ink>) {
        let (back, ink) = ((from - to).normalize_or_zero() * 3.0 / self.zoom().sqrt(), ink.into());
        self.line(from, to, ink);
        for side in [0.6, -0.6] {
            self.line(to, to + back + back.perp() * side, ink);
        }
    }

    /// Draws as much of an endless line as shows.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(4, 2);
    /// canvas.infinite_line(Line::join(vec2(900.0, 2.0), vec2(901.0, 2.0)).unwrap(), Color::Red);
    /// assert!((0..8).all(|x| canvas.get(x, 2).is_some()));
    /// ```
    pub fn infinite_line(&mut self, line: Line, ink: impl Into<Ink>) {
        let view = self.view();
        let (middle, reach) = (line.project(view.center()), line.tangent() * view.size().length());
        self.line(middle - reach, middle + reach, ink);
    }

    /// Draws the rim of an ellipse. To tilt it, use [`transformed`](Self::transformed).
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(10, 3);
    /// canvas.outline_ellipse(vec2(10.5, 6.5), vec2(8.0, 4.0), Color::Red);
    /// assert!(canvas.get(18, 6).is_some() && canvas.get(10, 6).is_none());
    /// ```
    pub fn outline_ellipse(&mut self, center: Vec2, radii: Vec2, ink: impl Into<Ink>) {
        let rim = self.ellipse_points(center, radii, 0.0..TAU);
        self.with_points(rim, |canvas, rim| canvas.polyline(rim, ink));
    }

    /// Fills an ellipse.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(10, 3);
    /// canvas.fill_ellipse(vec2(10.0, 6.0), vec2(8.0, 4.0), Color::Red);
    /// assert!(canvas.get(16, 6).is_some() && canvas.get(10, 11).is_none());
    /// ```
    pub fn fill_ellipse(&mut self, center: Vec2, radii: Vec2, ink: impl Into<Ink>) {
        let rim = self.ellipse_points(center, radii, 0.0..TAU);
        self.with_points(rim, |canvas, rim| canvas.fill_polygon(rim, ink));
    }

    /// Draws a part of a circle's rim. Angles go clockwise from pointing right.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(6, 3);
    /// canvas.arc(Circle::new(vec2(5.5, 5.5), 4.0), 0.0..std::f32::consts::PI, Color::Red);
    /// assert!(canvas.get(5, 9).is_some() && canvas.get(5, 1).is_none());
    /// ```
    pub fn arc(&mut self, circle: Circle, radians: Range<f32>, ink: impl Into<Ink>) {
        let rim = self.ellipse_points(circle.center, Vec2::splat(circle.radius), radians);
        self.with_points(rim, |canvas, rim| canvas.polyline(rim, ink));
    }

    /// Draws a Bézier curve from the first point to the last, bent toward those between: three
    /// points make a quadratic, four a cubic, and so on.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(10, 3);
    /// canvas.bezier(&[vec2(0.5, 0.5), vec2(8.5, 16.5), vec2(16.5, 0.5)], Color::Red);
    /// assert!(canvas.get(8, 8).is_some() && canvas.get(8, 0).is_none());
    /// ```
    pub fn bezier(&mut self, points: &[Vec2], ink: impl Into<Ink>) {
        let length: f32 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let segments = segment_count(2.0 * (length * self.zoom()).sqrt());
        let mut between = std::mem::take(&mut self.scratch.controls);
        let curve = (0..=segments).filter_map(|segment| {
            points.clone_into(&mut between);
            while between.len() > 1 {
                for index in 1..between.len() {
                    between[index - 1] =
                        between[index - 1].lerp(between[index], segment as f32 / segments as f32);
                }
                between.pop();
            }
            between.pop()
        });
        self.with_points(curve, |canvas, curve| canvas.polyline(curve, ink));
        self.scratch.controls = between;
    }

    /// Points along an ellipse, close enough that the chords stray by at most 1/16 dot.
    pub(super) fn ellipse_points(
        &self,
        center: Vec2,
        radii: Vec2,
        radians: Range<f32>,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let span = (radians.end - radians.start).clamp(-TAU, TAU);
        let whole = PI * (8.0 * radii.abs().max_element() * self.zoom()).sqrt();
        let segments = segment_count(whole * span.abs() / TAU);
        let angle = move |segment| radians.start + span * segment as f32 / segments as f32;
        (0..=segments).map(move |segment| center + radii * Vec2::from_angle(angle(segment)))
    }

    /// Gathers the points in scratch space, so that drawing allocates nothing.
    pub(super) fn with_points(
        &mut self,
        points: impl Iterator<Item = Vec2>,
        draw: impl FnOnce(&mut Self, &[Vec2]),
    ) {
        let mut curve = std::mem::take(&mut self.scratch.curve);
        curve.clear();
        curve.extend(points);
        draw(self, &curve);
        self.scratch.curve = curve;
    }
}

/// A multiple of four, so that an ellipse has a point at each end of its axes.
fn segment_count(wanted: f32) -> usize {
    (wanted as usize).clamp(4, MAX_SEGMENTS).next_multiple_of(4)
}

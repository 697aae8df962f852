//! Inks that change from dot to dot: gradients, light, and the margin round a figure.

use std::f32::consts::TAU;
use std::ops::Range;

use super::raster::dot_range;
use super::{Canvas, Color, Ink};
use crate::geom::{AnyShape, Circle, Ray, Rect, Vec2, vec2};

/// A light casts a ray for about every two dots of its rim, up to this many.
const MAX_RAYS: usize = 180;

/// Inks spread evenly from one place to another. Density is interpolated; the rest comes from the
/// nearest ink.
///
/// ```
/// # use dotdash::prelude::*;
/// let dusk = [Ink::new(Color::Blue).halftone(0.0), Ink::new(Color::Red)];
/// let sky = Gradient::linear(vec2(0.0, 0.0), vec2(0.0, 16.0), &dusk);
/// assert_eq!(sky.at(vec2(9.0, 4.0)), Ink::new(Color::Blue).halftone(0.25));
///
/// let mut canvas = Canvas::new(8, 5);
/// canvas.fill_with(canvas.bounds(), |point| sky.at(point));
/// assert_eq!((canvas.get(1, 0), canvas.get(1, 19)), (None, Some(Color::Red)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Gradient<'a> {
    inks: &'a [Ink],
    origin: Vec2,
    kind: GradientKind,
}

/// How much of the whole gradient a step of one unit crosses.
#[derive(Clone, Copy, Debug)]
enum GradientKind {
    Linear(Vec2),
    Radial(f32),
}

impl<'a> Gradient<'a> {
    /// The first ink at `from` and before it, and the last at `to` and beyond.
    pub fn linear(from: Vec2, to: Vec2, inks: &'a [Ink]) -> Self {
        let kind = GradientKind::Linear((to - from) / from.distance_squared(to));
        Self { inks, origin: from, kind }
    }

    /// The first ink at the circle's middle, and the last on its rim and beyond.
    pub fn radial(circle: Circle, inks: &'a [Ink]) -> Self {
        Self { inks, origin: circle.center, kind: GradientKind::Radial(circle.radius.recip()) }
    }

    /// The ink at a point. With no inks to choose from, it lights nothing.
    #[inline]
    pub fn at(&self, point: Vec2) -> Ink {
        let Some(last) = self.inks.len().checked_sub(1) else { return Ink::ERASER.halftone(0.0) };
        let share = match self.kind {
            GradientKind::Linear(step) => (point - self.origin).dot(step),
            GradientKind::Radial(step) => point.distance(self.origin) * step,
        };
        let place = share.clamp(0.0, 1.0) * last as f32;
        let index = place as usize;
        let (from, to) = (self.inks[index], self.inks[(index + 1).min(last)]);
        let (share, least, most) =
            (place - index as f32, f32::from(from.density), f32::from(to.density));
        let density = (least + (most - least) * share + 0.5) as u8;
        Ink { density, ..if share < 0.5 { from } else { to } }
    }
}

impl Canvas {
    /// Fills any shape with an ink for each dot, which `ink_at` picks by the dot's middle.
    /// [`Gradient`] has an example.
    pub fn fill_with<'a>(&mut self, shape: impl Into<AnyShape<'a>>, ink_at: impl Fn(Vec2) -> Ink) {
        let back = self.inverse_transform();
        self.fill_spans(shape.into(), &|canvas, xs, y| {
            for x in xs.start.max(0)..xs.end.min(canvas.width()) {
                canvas.set(x, y, ink_at(back.apply(vec2(x as f32, y as f32) + 0.5)));
            }
        });
    }

    /// Lights what can be seen from the middle of `circle`, with `inks` spread from there to its
    /// rim. `wall` says how far along a ray of unit length the view ends, if it does.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let (mut canvas, post) = (Canvas::new(20, 5), Rect::new(24.0, 8.0, 2.0, 4.0));
    /// let lamp = Circle::new(vec2(20.0, 10.0), 16.0);
    /// canvas.light(lamp, &[Color::Yellow.into()], |ray| Some(ray.cast(post)?.t));
    /// assert!(canvas.get(10, 10).is_some() && canvas.get(30, 10).is_none());
    /// ```
    pub fn light(&mut self, circle: Circle, inks: &[Ink], wall: impl Fn(Ray) -> Option<f32>) {
        let rays = ((circle.radius * self.zoom() * TAU / 2.0) as usize).clamp(8, MAX_RAYS);
        let ends = (0..rays).map(|index| {
            let ray = Ray::new(circle.center, Vec2::from_angle(index as f32 * TAU / rays as f32));
            ray.at(wall(ray).map_or(circle.radius, |reach| reach.min(circle.radius)))
        });
        // The lit region is marked first, so that the gradient is sampled per cell and not per dot.
        self.scratch.region.clear();
        self.scratch.region.resize(self.cells.len(), 0);
        self.with_points(ends, |canvas, lit| canvas.polygon_spans(lit, &Self::mark_span));
        let (lit, back) = (std::mem::take(&mut self.scratch.region), self.inverse_transform());
        let gradient = Gradient::radial(circle, inks);
        self.paint_region(&lit, |middle| gradient.at(back.apply(middle)));
        self.scratch.region = lit;
    }

    fn mark_span(&mut self, xs: Range<i32>, y: i32) {
        let start = y as usize / 4 * usize::from(self.columns);
        let (left, right) = (xs.start.max(0) as usize, xs.end.clamp(0, self.width()) as usize);
        for column in (left / 2..right.div_ceil(2)).filter(|_| left < right) {
            let pair = u8::from(2 * column >= left) | u8::from(2 * column + 1 < right) << 1;
            self.scratch.region[start + column] |= pair << (y % 4 * 2);
        }
    }

    /// Clears a margin with round corners around `rect`, and `rect` itself, of dots of up to this
    /// priority. A figure that is drawn there next is easy to find on a busy backdrop.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(10, 5);
    /// canvas.fill(canvas.bounds(), Ink::new(Color::Blue).priority(0));
    /// canvas.clear_around(Rect::new(8.0, 8.0, 4.0, 4.0), 3.0, 0);
    /// assert!(canvas.get(5, 9).is_none() && canvas.get(5, 5).is_some());
    /// ```
    pub fn clear_around(&mut self, rect: Rect, margin: f32, priority: u8) {
        let (Rect { min, max }, margin) = (self.bounds_in_dots(rect), margin * self.zoom());
        let (eraser, beside) = (Ink::ERASER.priority(priority), dot_range(min.y, max.y));
        self.fill_block(dot_range(min.x - margin, max.x + margin), beside.clone(), eraser);
        let all = dot_range(min.y - margin, max.y + margin);
        for rows in [all.start..beside.start, beside.end..all.end] {
            for y in self.visible_rows(rows) {
                let beyond = (min.y - (y as f32 + 0.5)).max(y as f32 + 0.5 - max.y);
                let reach = (margin * margin - beyond * beyond).max(0.0).sqrt();
                self.fill_block(dot_range(min.x - reach, max.x + reach), y..y + 1, eraser);
            }
        }
    }

    /// Gives each cell that has dots the ink that `change` makes of its colour: to dim a picture
    /// behind a menu, say.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(1, 1);
    /// canvas.set(0, 0, Color::LightRed);
    /// canvas.recolor(|_| Color::DarkGray.into());
    /// assert_eq!(canvas.get(0, 0), Some(Color::DarkGray));
    /// ```
    pub fn recolor(&mut self, change: impl Fn(Color) -> Ink) {
        let lit = self.cells.iter_mut().filter(|cell| cell.dots != 0);
        lit.for_each(|cell| cell.set_ink(change(cell.color.unpack())));
    }
}

//! Drawing through a transform.

use super::Canvas;
use crate::geom::{AnyShape, Circle, Rect, Shape, Transform, Vec2};

impl Canvas {
    /// Draws with `transform` applied to every shape, curve, sprite and text's place. Inside
    /// another, it is applied first: a ship's own, say, within a camera's.
    ///
    /// Whatever takes whole numbers, as `set`, `get` and `flood` do, stays in the canvas's dots.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(8, 4);
    /// let camera = Transform::camera(vec2(100.0, 100.0), 4.0, canvas.bounds());
    /// canvas.transformed(camera, |canvas| {
    ///     assert_eq!(canvas.view(), Rect::new(98.0, 98.0, 4.0, 4.0));
    ///     canvas.fill(Rect::new(100.0, 100.0, 1.0, 1.0), Color::Red);
    /// });
    /// assert!(canvas.get(11, 11).is_some() && canvas.get(12, 12).is_none());
    /// ```
    pub fn transformed<T>(&mut self, transform: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform;
        self.transform = Some(transform.then(outer.unwrap_or_default()));
        let result = draw(self);
        self.transform = outer;
        result
    }

    /// The box around what shows, before any transform. With none, it is [`bounds`](Self::bounds).
    pub fn view(&self) -> Rect {
        let bounds = self.bounds();
        self.transform.map_or(bounds, |transform| transform.inverse().bounds_of(bounds))
    }

    /// From the canvas's dots to the caller's coordinates.
    pub(super) fn inverse_transform(&self) -> Transform {
        self.transform.unwrap_or_default().inverse()
    }

    /// Where the transform puts a point, in the canvas's dots.
    #[inline]
    pub fn to_dots(&self, point: Vec2) -> Vec2 {
        self.transform.map_or(point, |transform| transform.apply(point))
    }

    #[inline]
    pub(super) fn bounds_in_dots(&self, rect: Rect) -> Rect {
        self.transform.map_or(rect, |transform| transform.bounds_of(rect))
    }

    /// How many dots a unit is long, along the axis that the transform stretches more.
    pub fn zoom(&self) -> f32 {
        self.transform.map_or(1.0, |transform| {
            let [x, y] = transform.axes();
            x.length().max(y.length())
        })
    }

    /// The shape in dots, if it is still an axis-aligned box or a circle. Those have exact
    /// routines.
    #[inline]
    pub(super) fn exact_shape(&self, shape: AnyShape) -> Option<Shape> {
        let AnyShape::Shape(shape) = shape else { return None };
        let Some(transform) = self.transform else { return Some(shape) };
        let [x, y] = transform.axes();
        match shape {
            Shape::Rect(rect) if x.y == 0.0 && y.x == 0.0 => Some(
                Rect::from_corners(transform.apply(rect.min), transform.apply(rect.max)).into(),
            ),
            Shape::Circle(Circle { center, radius }) if y == x.perp() || y == -x.perp() => {
                Some(Circle::new(transform.apply(center), radius * x.length()).into())
            }
            _ => None,
        }
    }
}

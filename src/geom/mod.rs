//! Flat shapes and the questions that games ask about them.
//!
//! Points and vectors are both [`Vec2`], with x to the right and y downward, so a positive angle
//! turns clockwise on the screen. Shapes are filled.
//!
//! # Touching
//!
//! **Touching is not overlapping.** A shape's edge belongs to it, so `contains` and `touches` are
//! true on the edge. `intersects`, `overlap`, `separation` and `depth` need more than an edge in
//! common: a box that rests on a floor does not intersect it.
//!
//! ```
//! use dotdash::geom::{Circle, Triangle, contact, vec2};
//!
//! let sail = Triangle::new(vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(0.0, 10.0));
//! let ball = Circle::new(vec2(15.0, 0.0), 2.0);
//! let gap = contact(sail, ball);
//! assert_eq!(gap.distance, 3.0);
//! assert_eq!(gap.direction, vec2(1.0, 0.0));
//! ```

mod cast;
mod circle;
mod contact;
mod faces;
mod grid;
mod line;
mod outline;
mod points;
mod polygon;
mod rect;
mod segment;
mod segment_circle;
mod separation;
mod shape;
mod sweep;
mod transform;
mod triangle;
mod turned_rect;

pub use cast::{first_hit, line_of_sight};
pub use circle::Circle;
pub use contact::{Contact, Feature, contact};
pub use glam::{Vec2, vec2};
pub use grid::Grid;
pub use line::{Line, Meet};
pub use outline::AnyShape;
#[cfg(feature = "app")]
pub(crate) use points::project;
pub(crate) use points::sides;
pub use polygon::{Polygon, PolygonError};
pub use rect::Rect;
pub use segment::{Hit, Ray, Segment};
pub use segment_circle::{Quadratic, Roots};
pub(crate) use separation::minimum_overlap;
pub use shape::Shape;
pub use sweep::sweep;
pub use transform::Transform;
pub use triangle::Triangle;
pub use turned_rect::TurnedRect;

/// How far a point may be from a segment or a line and still lie on it.
///
/// Shapes without area need this: few of their points can be written exactly as `f32`.
pub const SLOP: f32 = 1e-3;

/// The planar cross product: twice the signed area of the triangle that `a` and `b` span.
///
/// ```
/// use dotdash::geom::{cross, vec2};
/// assert_eq!(cross(vec2(2.0, 0.0), vec2(0.0, 3.0)), 6.0);
/// ```
#[inline]
pub fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// Turns `point` about `pivot` by `radians`.
pub(crate) fn turn(point: Vec2, pivot: Vec2, radians: f32) -> Vec2 {
    pivot + Vec2::from_angle(radians).rotate(point - pivot)
}
